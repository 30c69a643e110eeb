package dqn

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/pacrl/pacrl/learn/nn"
)

// WriteCheckpoint writes the optimiser, the games in flight, the replay buffer and the target network.
func (l *Learner) WriteCheckpoint(w io.Writer) error {
	if l.target == nil {
		return errors.New("training has not begun")
	}
	target, err := l.target.Marshal(nil)
	if err != nil {
		return err
	}
	values := []any{target, l.updates}
	for i := range l.replay { // one at a time, since each is encoded in memory
		values = append(values, &l.replay[i])
	}
	return l.trainer.WriteCheckpoint(w, values...)
}

// ReadCheckpoint reads what WriteCheckpoint wrote.
func (l *Learner) ReadCheckpoint(r io.Reader) error {
	var data []byte
	replay := make([]replayBuffer, l.options.Games)
	values := []any{&data, &l.updates}
	for i := range replay {
		values = append(values, &replay[i])
	}
	if err := l.trainer.ReadCheckpoint(r, values...); err != nil {
		return err
	}
	target, _, err := nn.Unmarshal(data)
	if err != nil {
		return err
	}
	if l.Network() == nil || !slices.Equal(target.Sizes(), l.Network().Sizes()) || slices.ContainsFunc(replay, l.misfits) {
		return errors.New("the checkpoint does not fit this learner's network and options")
	}
	l.target, l.replay = target, replay
	return nil
}

// misfits reports whether play could not have made the buffer.
func (l *Learner) misfits(r replayBuffer) bool {
	if len(r.Entries) != l.options.Replay/l.options.Games || r.Added < 1 || r.Added > math.MaxInt/2 {
		return true
	}
	inputs := l.Network().Sizes()[0]
	for i := max(0, r.Added+1-len(r.Entries)); i <= r.Added; i++ {
		e := r.at(i)
		if rows := e.State.Rows(); rows < 1 || rows > 5 || e.Action < noAction || e.Action >= rows || e.State.Check(inputs) != nil {
			return true
		}
	}
	return false
}
