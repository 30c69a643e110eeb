package nn

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pacrl/pacrl/internal/safetensors"
)

// Marshal encodes the network as a safetensors file with the given metadata.
// Layer i has the float32 tensors "layers.i.weight", of shape [inputs, outputs],
// and "layers.i.bias".
func (n *Network) Marshal(metadata map[string]string) ([]byte, error) {
	file := safetensors.File{Metadata: metadata, Tensors: map[string]safetensors.Tensor{}}
	for i, l := range n.layers {
		file.Tensors[weightName(i)] = safetensors.Tensor{Shape: []int{l.weights.rows, l.weights.columns}, Data: l.weights.bytes()}
		file.Tensors[biasName(i)] = safetensors.Tensor{Shape: []int{l.bias.columns}, Data: l.bias.bytes()}
	}
	return file.Marshal()
}

// Unmarshal reads what [Network.Marshal] wrote. It refuses a file that is
// damaged, has other tensors, or has a weight that is not finite.
func Unmarshal(data []byte) (n *Network, metadata map[string]string, err error) {
	file, err := safetensors.Unmarshal(data)
	if err != nil {
		return nil, nil, err
	}
	if len(file.Tensors) == 0 {
		return nil, nil, errors.New("the file has no tensors")
	}
	var sizes []int
	for i := 0; 2*i < len(file.Tensors); i++ {
		shape := file.Tensors[weightName(i)].Shape
		if len(shape) != 2 {
			return nil, nil, fmt.Errorf("the file has %d tensors, but no matrix %s", len(file.Tensors), weightName(i))
		}
		if i == 0 {
			sizes = append(sizes, shape[0])
		}
		if bias := file.Tensors[biasName(i)].Shape; shape[0] != sizes[i] || !slices.Equal(bias, shape[1:]) {
			return nil, nil, fmt.Errorf("layer %d has %d inputs, which weights of shape %v and a bias of shape %v do not fit", i, sizes[i], shape, bias)
		}
		sizes = append(sizes, shape[1])
	}
	if n, err = New(sizes...); err != nil {
		return nil, nil, err
	}
	for i, l := range n.layers {
		if !l.weights.setBytes(file.Tensors[weightName(i)].Data) || !l.bias.setBytes(file.Tensors[biasName(i)].Data) {
			return nil, nil, fmt.Errorf("layer %d has a weight that is not a finite number", i)
		}
	}
	return n, file.Metadata, nil
}

func weightName(layer int) string { return fmt.Sprintf("layers.%d.weight", layer) }
func biasName(layer int) string   { return fmt.Sprintf("layers.%d.bias", layer) }

func (m Matrix) bytes() (data []byte) {
	for i := range m.rows {
		for _, x := range m.Row(i) {
			data = appendFloat(data, x)
		}
	}
	return data
}

func (m Matrix) setBytes(data []byte) (finite bool) {
	for i := range m.rows {
		row := m.Row(i)
		for j := range row {
			if row[j], data = readFloat(data), data[4:]; !(math.Abs(float64(row[j])) <= math.MaxFloat32) {
				return false
			}
		}
	}
	return true
}

func appendFloat(data []byte, x float32) []byte {
	return binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
}

func readFloat(data []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data)) }
