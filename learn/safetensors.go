package learn

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/pacrl/pacrl/internal/safetensors"
	"github.com/pacrl/pacrl/pacman"
)

// Neural is a learner whose knowledge is a network. It is stored as a safetensors file, which other libraries read.
type Neural interface {
	// MarshalTensors and UnmarshalTensors are as MarshalKnowledge and UnmarshalKnowledge, in that format.
	MarshalTensors() ([]byte, error)
	UnmarshalTensors(data []byte, trainedOn Game, model pacman.Model) error
	// StartsFrom reports whether it can use a network that another kind of learner trained.
	StartsFrom(kind string) bool
}

const (
	maxNetworkFile = 128 << 20
	checksumKey    = "sha256"
	sideKey        = "side"
)

// IsNetwork reports whether the file is that of a [Neural] learner.
func (f File) IsNetwork() bool { return safetensors.Begins(f.Knowledge) }

// texts and values return the header's fields by their keys in a file's
// metadata. That holds only strings, so the values are written as JSON.
func (h *Header) texts() map[string]*string {
	return map[string]*string{"agent": &h.Agent, sideKey: &h.Side, "evaluated_on": &h.EvaluatedOn}
}

func (h *Header) values() map[string]any {
	return map[string]any{"format": &h.Format, "options": &h.Options, "trained_on": &h.TrainedOn, "progress": &h.Progress}
}

// writeTensors writes the knowledge, with the header and a checksum added to its metadata.
func (f File) writeTensors(w io.Writer) error {
	file, err := safetensors.Unmarshal(f.Knowledge)
	if err != nil {
		return err
	}
	metadata := map[string]string{}
	maps.Copy(metadata, file.Metadata)
	file.Metadata, metadata[checksumKey] = metadata, checksum(file)
	for key, text := range f.texts() {
		metadata[key] = *text
	}
	if f.Side == "" {
		delete(metadata, sideKey)
	}
	for key, value := range f.values() {
		text, err := json.Marshal(value)
		if err != nil {
			return err
		}
		metadata[key] = string(text)
	}
	data, err := file.Marshal()
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

func checksum(file safetensors.File) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(file.Tensors)) {
		hash.Write(file.Tensors[name].Data)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func readTensors(r io.Reader) (f File, err error) {
	if f.Knowledge, err = io.ReadAll(io.LimitReader(r, maxNetworkFile+1)); err != nil {
		return File{}, err
	}
	if len(f.Knowledge) > maxNetworkFile {
		return File{}, fmt.Errorf("the network's file is over the limit of %d MiB", maxNetworkFile>>20)
	}
	file, err := safetensors.Unmarshal(f.Knowledge)
	if err != nil {
		return File{}, fmt.Errorf("not a trained network: %w", err)
	}
	for key, text := range f.texts() {
		*text = file.Metadata[key]
	}
	values := f.values()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if text := file.Metadata[key]; text != "" && text != "null" && err == nil {
			if err = json.Unmarshal([]byte(text), values[key]); err != nil {
				err = fmt.Errorf("not a trained network: its metadata's %s: %w", key, err)
			}
		}
	}
	switch sum := file.Metadata[checksumKey]; {
	case f.Format != 0 && f.check() != nil: // a later format may not even decode
		return File{}, f.check()
	case err != nil:
		return File{}, err
	case f.Format == 0 || f.Agent == "":
		return File{}, errors.New(`not a trained network: its metadata needs the keys "format" and "agent"`)
	case sum != "" && sum != checksum(file):
		return File{}, fmt.Errorf("the network's weights are damaged: if you changed them on purpose, remove %q from the metadata", checksumKey)
	}
	return f, nil
}
