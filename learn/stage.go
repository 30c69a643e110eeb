package learn

import (
	"cmp"
	"fmt"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Stage is a part of a training, with games and rewards of its own. An episode
// belongs to the stage in which it began. The learner is evaluated as each stage ends.
type Stage struct {
	// Length is its part of the budget, in episodes or in steps. The last stage takes what is left.
	Length int
	// Games, if set, are played in place of the main game and of TrainOn.
	Games *variation.Games
	// InTurn plays the mazes of their set one after another, in place of drawing them.
	InTurn bool
	// Shaping, if set, gives the rewards. Its Death and Clear, unless 0, replace
	// a built-in learner's own cost of a death and bonus for a clear.
	Shaping *variation.Shaping
	// EvalEvery, unless 0, replaces that of the options.
	EvalEvery int
}

func validateStages(stages []Stage) error {
	for i, s := range stages {
		err := cmp.Or(check.AtLeast("Length", s.Length, min(1, len(stages)-1-i)), check.AtLeast("EvalEvery", s.EvalEvery, 0))
		if err == nil && s.Shaping != nil {
			err = s.Shaping.Validate()
		}
		if err != nil {
			return fmt.Errorf("stage %d: %w", i, err)
		}
	}
	return nil
}

// stageAt returns the index of the stage that follows so much of the budget.
func (o *Options) stageAt(spent int) (i int) {
	for ; i < len(o.Stages)-1 && spent >= o.Stages[i].Length; i++ {
		spent -= o.Stages[i].Length
	}
	return i
}

func (s *Stage) env(number int, seed uint64) *pacman.Env {
	if set := s.Games.Options().Mazes; s.InTurn && set != nil {
		return s.Games.EnvOn(number%set.Len(), seed)
	}
	return s.Games.Env(seed)
}

func sticky(games *variation.Games) float64 {
	if games == nil {
		return 0
	}
	return games.Options().Sticky
}
