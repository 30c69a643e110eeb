package deep

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/pacman"
)

// The keys that a network adds to its file's metadata.
const (
	inputKey = "input"
	stepsKey = "steps"
)

// MarshalTensors returns the network as a safetensors file.
func (l *Learner) MarshalTensors() ([]byte, error) {
	if l.net == nil {
		return nil, errors.New("the network has not been trained")
	}
	return l.net.Marshal(map[string]string{inputKey: l.encoding.Name, stepsKey: strconv.Itoa(l.steps)})
}

// UnmarshalTensors replaces the network. It refuses one that does not fit the options or the game.
func (l *Learner) UnmarshalTensors(data []byte, trainedOn learn.Game, model pacman.Model) error {
	net, metadata, err := nn.Unmarshal(data)
	if err != nil {
		return err
	}
	sizes := net.Sizes()
	steps, err := strconv.Atoi(metadata[stepsKey])
	switch {
	case err != nil || steps < 0:
		return fmt.Errorf("the network's metadata has %q for %s, which is not a count", metadata[stepsKey], stepsKey)
	case metadata[inputKey] != l.encoding.Name:
		return fmt.Errorf("the network reads input %q, but the option input is %q", metadata[inputKey], l.encoding.Name)
	case sizes[len(sizes)-1] != numOutputs:
		return fmt.Errorf("the network has %d outputs, and must have %d", sizes[len(sizes)-1], numOutputs)
	case !slices.Equal(sizes, l.sizes(sizes[0])):
		return fmt.Errorf("the network has hidden layers %v, but the option hidden is %v", sizes[1:len(sizes)-1], l.options.Hidden)
	}
	if err := fits(l.encoding, sizes[0], model); err != nil {
		return fmt.Errorf("trained on %v, %w", trainedOn, err)
	}
	l.net, l.steps = net, steps
	return nil
}

// MarshalKnowledge returns the safetensors file as a JSON string, in base64.
func (l *Learner) MarshalKnowledge() ([]byte, error) {
	data, err := l.MarshalTensors()
	if err != nil {
		return nil, err
	}
	return json.Marshal(data)
}

// UnmarshalKnowledge reads what MarshalKnowledge wrote.
func (l *Learner) UnmarshalKnowledge(text []byte, trainedOn learn.Game, model pacman.Model) error {
	var data []byte
	if err := json.Unmarshal(text, &data); err != nil {
		return fmt.Errorf("not a network: %w", err)
	}
	return l.UnmarshalTensors(data, trainedOn, model)
}
