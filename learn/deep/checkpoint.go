package deep

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/pacrl/pacrl/learn/internal/checkpoints"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
)

const checkpointFormat = 1

// checkpoint has a trainer's state. A game in flight is stored as its moves,
// and playing them again restores the belief too.
type checkpoint struct {
	Format int
	Adam   nn.Adam
	Games  []history
}

// WriteCheckpoint writes the optimiser, the games in flight, and any more values of the algorithm's own.
func (t *Trainer) WriteCheckpoint(w io.Writer, more ...any) error {
	saved := checkpoint{Format: checkpointFormat, Adam: t.adam}
	for _, g := range t.games {
		saved.Games = append(saved.Games, g.history)
	}
	encoder := gob.NewEncoder(w)
	for _, value := range append([]any{saved}, more...) {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return nil
}

// ReadCheckpoint reads what WriteCheckpoint wrote, given pointers to the same values. It refuses over 4 GiB.
func (t *Trainer) ReadCheckpoint(r io.Reader, more ...any) error {
	var saved checkpoint
	decoder := checkpoints.NewDecoder(r)
	for _, value := range append([]any{&saved}, more...) {
		if err := decoder.Decode(value); err != nil {
			return err
		}
		if err := checkpoints.CheckFormat(saved.Format, checkpointFormat); err != nil {
			return err
		}
	}
	if len(saved.Games) != t.learner.options.Games {
		return fmt.Errorf("the checkpoint has %d games, but the option games is %d", len(saved.Games), t.learner.options.Games)
	}
	if slices.ContainsFunc(saved.Games, history.isDamaged) {
		return errors.New("the checkpoint is damaged: a game has an unknown move")
	}
	t.adam, t.games = saved.Adam, nil
	for i, history := range saved.Games {
		t.games = append(t.games, &Game{Index: i, trainer: t, history: history})
	}
	return nil
}

func (h history) isDamaged() bool { return len(h.Moves) > 0 && slices.Max(h.Moves) > mazes.Stop }
