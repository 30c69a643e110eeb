package batch

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman/variation"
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

// Shaping has the weights of a step's reward.
type Shaping = variation.Shaping

// Options describe a [Batch].
type Options struct {
	Games     int       `json:"games"`
	Layout    Layout    `json:"observation"`
	AutoReset AutoReset `json:"autoreset"`
	Shaping   Shaping   `json:"shaping"`
	// Variation gives sticky actions, random starts or a set of mazes. With either
	// of the last two, a [Vector] has a number for each place in the grid, not for each pellet.
	Variation variation.Options `json:"variation"`
	// Workers is the most cores to use. 0 means all. A small batch uses fewer.
	Workers int `json:"workers"`
	// Incremental is a promise that nobody else writes to [Output.Observations]
	// between calls. A step that is handed the same slice as the last call then
	// patches a [Vector] or [Planes] in place, which for planes is many times as fast.
	Incremental bool `json:"-"`
	// IncrementalFinals makes the same promise for [Output.FinalObservations].
	// It counts only beside Incremental.
	IncrementalFinals bool `json:"-"`
}

// DefaultOptions returns 256 games with vector observations, which reset in
// the same step and whose reward is the change in score.
func DefaultOptions() Options {
	return Options{Games: 256, Layout: Vector, AutoReset: SameStep, Shaping: Shaping{Points: 1}}
}

func (o *Options) validate() error {
	return cmp.Or(
		check.Range("the number of games", o.Games, 1, MaxGames),
		o.Layout.Validate(),
		suggest.OneOf("autoreset", o.AutoReset, SameStep, NextStep, Never),
		o.Shaping.Validate(),
		check.AtLeast("workers", o.Workers, 0),
	)
}
