package batch

import (
	"errors"

	"github.com/pacrl/pacrl/pacman"
)

// Output is where a batch writes. It belongs to the caller, who may point any
// field at other memory of the same length, such as a row of a rollout buffer.
// Each field has the games in order.
type Output struct {
	// Observations has [Encoder.Size] numbers a game, and Masks has [Actions]
	// flags a game. They are what the next moves are chosen from.
	Observations []float32
	Masks        []bool

	// These tell of the step just made, also where it ended an episode.
	Rewards    []float64
	Terminated []bool
	Truncated  []bool
	Scores     []int64
	Outcomes   []pacman.Outcome

	// FinalObservations and FinalMasks are for [SameStep] alone, and are laid
	// out like Observations and Masks. A step writes only the rows of the games
	// that it terminates or truncates.
	FinalObservations []float32
	FinalMasks        []bool
}

// NewOutput returns an output of the right size for the batch.
func (b *Batch) NewOutput() *Output {
	games, size := len(b.games), b.encoder.size
	out := &Output{
		Observations: newNumbers(games * size),
		Masks:        make([]bool, games*Actions),
		Rewards:      make([]float64, games),
		Terminated:   make([]bool, games),
		Truncated:    make([]bool, games),
		Scores:       make([]int64, games),
		Outcomes:     make([]pacman.Outcome, games),
	}
	if b.autoReset == SameStep {
		out.FinalObservations, out.FinalMasks = newNumbers(games*size), make([]bool, games*Actions)
	}
	return out
}

func (b *Batch) checkOutput(out *Output) error {
	games, size := len(b.games), b.encoder.size
	fits := out != nil && len(out.Observations) == games*size && len(out.Masks) == games*Actions &&
		len(out.Rewards) == games && len(out.Terminated) == games && len(out.Truncated) == games &&
		len(out.Scores) == games && len(out.Outcomes) == games
	if fits && b.autoReset == SameStep {
		fits = len(out.FinalObservations) == games*size && len(out.FinalMasks) == games*Actions
	}
	if !fits {
		return errors.New("the output does not fit the batch: each field must be as long as NewOutput makes it")
	}
	return nil
}
