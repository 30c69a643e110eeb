package batch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/internal/suggest"
)

// The limits of a [Batch].
const (
	MaxGames = 1 << 20
	// MaxNumbers bounds the games times the size of an observation, to 1 GiB of float32.
	MaxNumbers = 1 << 28
)

// AutoReset says when a game whose episode has ended starts the next.
type AutoReset string

const (
	// SameStep starts it at once. The step gives the new episode's first
	// observation, and the old one's last in [Output.FinalObservations].
	SameStep AutoReset = "same-step"
	// NextStep lets the ending step give the last observation. The step after
	// it ignores its move, starts the new episode and has no reward.
	NextStep AutoReset = "next-step"
	// Never leaves a finished game as it is until the batch is reset.
	Never AutoReset = "never"
)

// Options describe a [Batch].
type Options struct {
	Games     int       `json:"games"`
	Layout    Layout    `json:"observation"`
	AutoReset AutoReset `json:"autoreset"`
	Shaping   Shaping   `json:"shaping"`
	// Workers is the most cores to use. 0 means all. A small batch uses fewer.
	Workers int `json:"workers"`
	// Incremental is a promise that nobody else writes to [Output.Observations]
	// between calls. A step that is handed the same slice as the last call then
	// rewrites only the pellets of a [Vector] that have changed, which is faster.
	Incremental bool `json:"-"`
}

// DefaultOptions returns 256 games with vector observations, which reset in
// the same step and whose reward is the change in score.
func DefaultOptions() Options {
	return Options{Games: 256, Layout: Vector, AutoReset: SameStep, Shaping: Shaping{Points: 1}}
}

func (o *Options) validate() error {
	switch modes := []string{string(SameStep), string(NextStep), string(Never)}; {
	case o.Games < 1 || o.Games > MaxGames:
		return fmt.Errorf("the number of games is %d, but must be from 1 to %d", o.Games, MaxGames)
	case o.Workers < 0:
		return fmt.Errorf("workers is %d, but must be at least 1, or 0 for all cores", o.Workers)
	case !slices.Contains(modes, string(o.AutoReset)):
		return suggest.Unknown("autoreset", string(o.AutoReset), modes)
	}
	return cmp.Or(o.Layout.Validate(), o.Shaping.validate())
}
