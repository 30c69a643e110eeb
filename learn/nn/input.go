package nn

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Feature is one entry of a sparse vector.
type Feature struct {
	Index int32
	Value float32
}

// Input is a few sparse vectors, its rows, that have some features in common.
// A network gives a row of outputs for each, and works on the shared features
// only once. Add those first, and then begin each row with NewRow. The zero
// value is empty.
type Input struct {
	features []Feature
	starts   []int32 // of each row in features
	size     uint    // the largest index + 1
}

// Reset empties the input and keeps its memory.
func (in *Input) Reset() { in.features, in.starts, in.size = in.features[:0], in.starts[:0], 0 }

// NewRow begins a row.
func (in *Input) NewRow() { in.starts = append(in.starts, int32(len(in.features))) }

// Add adds a value to a feature of the latest row, or of all rows if there is none yet.
func (in *Input) Add(index int, value float32) {
	in.features = append(in.features, Feature{int32(index), value})
	in.size = max(in.size, min(uint(index), maxWeights)+1)
}

// Rows returns the number of rows.
func (in *Input) Rows() int { return len(in.starts) }

// Shared returns the features that every row has.
func (in *Input) Shared() []Feature {
	if len(in.starts) == 0 {
		return in.features
	}
	return in.features[:in.starts[0]]
}

// Row returns the features that row i has besides the shared ones.
func (in *Input) Row(i int) []Feature {
	if i+1 == len(in.starts) {
		return in.features[in.starts[i]:]
	}
	return in.features[in.starts[i]:in.starts[i+1]]
}

// Check returns an error unless every index is from 0 to size-1.
func (in *Input) Check(size int) error {
	if in.size <= uint(size) {
		return nil
	}
	return fmt.Errorf("a feature's index is not from 0 to %d", size-1)
}

// MarshalBinary encodes the input, for checkpoints.
func (in *Input) MarshalBinary() (data []byte, err error) {
	data = binary.AppendUvarint(data, uint64(len(in.starts)))
	if data, err = binary.Append(data, binary.LittleEndian, in.starts); err != nil {
		return nil, err
	}
	for _, f := range in.features {
		data = appendFloat(binary.LittleEndian.AppendUint32(data, uint32(f.Index)), f.Value)
	}
	return data, nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (in *Input) UnmarshalBinary(data []byte) error {
	damaged := errors.New("a stored input is damaged")
	rows, n := binary.Uvarint(data)
	if n <= 0 || rows > uint64(len(data)-n)/4 {
		return damaged
	}
	starts, features := data[n:][:4*rows], data[n:][4*rows:]
	in.Reset()
	for ; len(features) >= 8; features = features[8:] {
		in.Add(int(binary.LittleEndian.Uint32(features)), readFloat(features[4:]))
	}
	for previous := uint32(0); len(starts) > 0; starts = starts[4:] {
		start := binary.LittleEndian.Uint32(starts)
		if start < previous || start > uint32(len(in.features)) {
			return damaged
		}
		in.starts, previous = append(in.starts, int32(start)), start
	}
	return nil
}
