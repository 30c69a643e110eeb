// Package npz writes NumPy's .npz files, which are zip archives of .npy arrays.
package npz

import (
	"archive/zip"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// NumPy's names for the types of elements. Numbers are little-endian.
const (
	Bool    = "|b1"
	Int64   = "<i8"
	Float32 = "<f4"
)

// Writer writes compressed arrays one after another.
type Writer struct{ archive *zip.Writer }

// NewWriter starts a file, which [Writer.Close] ends.
func NewWriter(w io.Writer) Writer {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	return Writer{archive}
}

// Array starts an array. Write all its elements, in row-major order, before starting the next.
func (w Writer) Array(name, elementType string, shape ...int) (io.Writer, error) {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	lengths := ""
	for _, length := range shape {
		lengths += fmt.Sprintf("%d,", length)
	}
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s)}", elementType, lengths)
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	array, err := w.archive.Create(name + ".npy")
	if err == nil {
		_, err = array.Write(append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...))
	}
	return array, err
}

// Int writes an array that is one number.
func (w Writer) Int(name string, n int64) error {
	array, err := w.Array(name, Int64)
	if err != nil {
		return err
	}
	return binary.Write(array, binary.LittleEndian, n)
}

// Text writes an array that is one string, which must not be empty.
func (w Writer) Text(name, text string) error {
	array, err := w.Array(name, fmt.Sprintf("<U%d", utf8.RuneCountInString(text)))
	if err != nil {
		return err
	}
	return binary.Write(array, binary.LittleEndian, []rune(text))
}

// Close ends the file, and leaves the underlying writer open.
func (w Writer) Close() error { return w.archive.Close() }
