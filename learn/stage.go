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
	// Against, if set, replaces the opponents of the options.
	Against []Opponent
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

// inTurn returns the opponent of an episode, or nil if there are none, and how many times it was met before.
func inTurn(against []Opponent, number int) (*Opponent, int) {
	if len(against) == 0 {
		return nil, number
	}
	return &against[number%len(against)], number / len(against)
}

// setup is all that decides an episode.
type setup struct {
	env      *pacman.Env
	seed     uint64
	sticky   float64
	opponent *Opponent
}

// draw replaces the setup's game by one of the opponent's games, or else of those given, if there are any.
// maze is an index into their set of mazes, or -1 to let the seed choose.
func (s setup) draw(games *variation.Games, maze int) setup {
	if s.opponent != nil && s.opponent.Games != nil {
		games = s.opponent.Games
	}
	if games == nil {
		return s
	}
	options := games.Options()
	if s.sticky = options.Sticky; maze >= 0 && options.Mazes != nil {
		s.env = games.EnvOn(maze%options.Mazes.Len(), s.seed)
	} else {
		s.env = games.Env(s.seed)
	}
	return s
}
