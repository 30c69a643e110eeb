// Package safetensors reads and writes float32 tensors in the safetensors
// format: the header's length in 8 bytes, a JSON header, and then the data.
package safetensors

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

const (
	metadataKey = "__metadata__"
	maxHeader   = 16 << 20
)

// File is the content of a safetensors file.
type File struct {
	Metadata map[string]string
	Tensors  map[string]Tensor
}

// Tensor has its elements as little-endian float32, with the last axis running fastest.
type Tensor struct {
	Shape []int
	Data  []byte
}

type entry struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

// Marshal encodes the file. Equal files give equal bytes.
func (f File) Marshal() ([]byte, error) {
	header := map[string]any{}
	if len(f.Metadata) > 0 {
		header[metadataKey] = f.Metadata
	}
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(f.Tensors)) {
		tensor := f.Tensors[name]
		header[name] = entry{"F32", tensor.Shape, [2]int{len(data), len(data) + len(tensor.Data)}}
		data = append(data, tensor.Data...)
	}
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	text = append(text, bytes.Repeat([]byte{' '}, -len(text)&7)...) // aligns the data
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data), nil
}

// Begins reports whether data starts as a safetensors file does. No text does,
// since the header's length has zero bytes.
func Begins(data []byte) bool {
	return len(data) > 8 && binary.LittleEndian.Uint64(data) <= maxHeader && data[8] == '{'
}

// Unmarshal decodes a file. Its tensors share the memory of data.
func Unmarshal(data []byte) (File, error) {
	if !Begins(data) {
		return File{}, errors.New("not a safetensors file")
	}
	end := 8 + int(binary.LittleEndian.Uint64(data))
	if end > len(data) {
		return File{}, errors.New("the file is cut short in its header")
	}
	var header map[string]json.RawMessage
	if err := json.Unmarshal(data[8:end], &header); err != nil {
		return File{}, fmt.Errorf("the file's header is damaged: %w", err)
	}
	f, size := File{Tensors: map[string]Tensor{}}, int64(0)
	for _, name := range slices.Sorted(maps.Keys(header)) {
		var err error
		if name == metadataKey {
			err = json.Unmarshal(header[name], &f.Metadata)
		} else {
			f.Tensors[name], err = readTensor(header[name], data[end:])
		}
		if err != nil {
			return File{}, fmt.Errorf("%s: %w", name, err)
		}
		size += int64(len(f.Tensors[name].Data))
	}
	// Tensors that overlap could make a small file stand for terabytes.
	if size != int64(len(data)-end) {
		return File{}, fmt.Errorf("the file is damaged: its tensors take %d bytes, and it has %d for them", size, len(data)-end)
	}
	return f, nil
}

func readTensor(header json.RawMessage, data []byte) (Tensor, error) {
	var e entry
	if err := json.Unmarshal(header, &e); err != nil {
		return Tensor{}, err
	}
	start, end := e.Offsets[0], e.Offsets[1]
	size := 4.0 // a float cannot overflow
	for _, length := range e.Shape {
		size *= float64(max(length, 0))
	}
	switch {
	case e.Type != "F32":
		return Tensor{}, fmt.Errorf("its type is %q, and only F32 can be read", e.Type)
	case start < 0 || end < start || float64(end-start) != size:
		return Tensor{}, fmt.Errorf("the offsets %v do not fit the shape %v", e.Offsets, e.Shape)
	case end > len(data):
		return Tensor{}, errors.New("the file is cut short")
	}
	return Tensor{e.Shape, data[start:end]}, nil
}
