// Package tfevents encodes TensorBoard's event files. Such a file is a series of
// TFRecords, each of which holds an Event of TensorFlow's event.proto.
package tfevents

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"strings"
	"time"
)

// The keys of the protocol buffers' fields: the field's number, then its wire type.
const (
	eventWallTime    = 1<<3 | 1 // double
	eventStep        = 2 << 3   // varint, whose type is 0
	eventFileVersion = 3<<3 | 2 // string
	eventSummary     = 5<<3 | 2 // message
	summaryValue     = 1<<3 | 2 // message, repeated
	valueTag         = 1<<3 | 2 // string
	valueSimple      = 2<<3 | 5 // float
)

// A record is the event's length, its checksum, the event and its checksum.
// An event starts with its time and its step.
const (
	lengthSize, checksumSize = 8, 4
	stepOffset               = 1 + 8 + 1
)

// Scalar is a point on the chart that Tag names.
type Scalar struct {
	Tag   string
	Value float64
}

// Header returns the record that starts a file.
func Header(now time.Time) []byte {
	return appendRecord(nil, appendField(newEvent(now, 0), eventFileVersion, []byte("brain.Event:2")))
}

// Append appends a record with the scalars of one step. Its size does not depend on the time or the values.
func Append(file []byte, now time.Time, step int, scalars []Scalar) []byte {
	var summary []byte
	for _, s := range scalars {
		value := append(appendField(nil, valueTag, []byte(strings.ToValidUTF8(s.Tag, "?"))), valueSimple)
		summary = appendField(summary, summaryValue, binary.LittleEndian.AppendUint32(value, math.Float32bits(float32(s.Value))))
	}
	return appendRecord(file, appendField(newEvent(now, step), eventSummary, summary))
}

// UpTo cuts a file that this package wrote before its first record that is
// damaged or comes after the step. It also returns the step of the last scalars
// that it kept, or -1.
func UpTo(file []byte, step int) (kept []byte, last int) {
	end, last := 0, -1
	for {
		event, ok := firstEvent(file[end:])
		if !ok {
			return file[:end], last
		}
		at, size := binary.Uvarint(event[stepOffset:])
		if size <= 0 || at > uint64(step) {
			return file[:end], last
		}
		if end > 0 {
			last = int(at)
		}
		end += lengthSize + len(event) + 2*checksumSize
	}
}

func firstEvent(file []byte) (event []byte, ok bool) {
	const start = lengthSize + checksumSize
	if len(file) < start+checksumSize {
		return nil, false
	}
	length := binary.LittleEndian.Uint64(file)
	if length <= stepOffset || length > uint64(len(file)-start-checksumSize) {
		return nil, false
	}
	event = file[start : start+length]
	return event, binary.LittleEndian.Uint32(file[lengthSize:]) == checksum(file[:lengthSize]) &&
		binary.LittleEndian.Uint32(file[start+length:]) == checksum(event)
}

func newEvent(now time.Time, step int) []byte {
	event := binary.LittleEndian.AppendUint64([]byte{eventWallTime}, math.Float64bits(float64(now.UnixMicro())/1e6))
	return binary.AppendUvarint(append(event, eventStep), uint64(step))
}

func appendField(message []byte, key byte, value []byte) []byte {
	return append(binary.AppendUvarint(append(message, key), uint64(len(value))), value...)
}

func appendRecord(file, event []byte) []byte {
	for _, part := range [][]byte{binary.LittleEndian.AppendUint64(nil, uint64(len(event))), event} {
		file = binary.LittleEndian.AppendUint32(append(file, part...), checksum(part))
	}
	return file
}

// checksum is TFRecord's masked CRC-32C.
func checksum(data []byte) uint32 {
	crc := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
	return (crc>>15 | crc<<17) + 0xa282ead8
}
