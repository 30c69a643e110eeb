// Package pretrained has a trained network that plays any maze at once, under any rules and sight.
//
// Its weights never change: a better network gets a new name. `go generate`
// in this folder trains it again, to the same bytes.
package pretrained

import (
	_ "embed"

	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
)

//go:generate go run ./internal/train pretrained.safetensors

//go:embed pretrained.safetensors
var weights []byte

// New returns an agent that plays the network.
func New() (*deep.Agent, error) {
	net, _, err := nn.Unmarshal(weights)
	if err != nil {
		return nil, err
	}
	return deep.NewAgent(input.Moves(), net), nil
}
