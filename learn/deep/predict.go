package deep

import (
	"cmp"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/pacman"
)

// Predictor runs a network on one view at a time. It is for one goroutine.
type Predictor struct {
	encoding input.Encoding
	size     int
	encoder  input.Encoder
	pass     *nn.Pass
}

// NewPredictor returns a predictor that follows changes to the network's weights.
func NewPredictor(encoding input.Encoding, net *nn.Network) *Predictor {
	return &Predictor{encoding, net.Sizes()[0], encoding.New(), net.NewPass()}
}

// CanPlay returns an error unless the episode is Pac-Man's, in mazes that the network's input fits.
func (p *Predictor) CanPlay(episode agents.Episode) error {
	return cmp.Or(episode.NeedPacman("a network"), fits(p.encoding, p.size, episode.Model))
}

// Predict overwrites the input with the view's encoding, and returns the network's output for it.
func (p *Predictor) Predict(view *input.View, in *nn.Input) (Output, error) {
	in.Reset()
	p.encoder.Encode(view, in)
	if in.Rows() != view.Moves.Len() {
		return Output{}, fmt.Errorf("input %q wrote %d rows for %d moves", p.encoding.Name, in.Rows(), view.Moves.Len())
	}
	if err := in.Check(p.size); err != nil {
		return Output{}, fmt.Errorf("input %q in maze %q: %w", p.encoding.Name, view.World.Maze().Name(), err)
	}
	return readOutput(p.pass.Forward(in), 0, in.Rows()), nil
}

// fits returns an error unless the encoding has that size in every maze of the game.
func fits(encoding input.Encoding, size int, model pacman.Model) error {
	for level := range model.Levels() {
		maze := model.Maze(level)
		if needed := encoding.Size(maze); needed != size {
			return fmt.Errorf("the network has %d inputs, but input %q has %d in the %dx%d maze %q",
				size, encoding.Name, needed, maze.Width(), maze.Height(), maze.Name())
		}
	}
	return nil
}
