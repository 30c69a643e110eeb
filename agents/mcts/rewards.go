package mcts

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// clearReward is for clearing the board, in pellets.
	clearReward = 10
	// trapCostShare is the trap cost as a share of the death cost.
	trapCostShare = 0.005
)

// shaping is the search's shaped reward, counted in pellets:
//
//	r = -deathCost                                             on a death
//	r = pellets eaten + clearReward if the board is cleared
//	    + pointValue × other points - huntCost × hunts used up  otherwise
//
// The game's own score would mislead a search with a short horizon: under most rules a
// death costs no points, and under none does a wasted power pellet. A hunt is the
// chase after one power pellet.
type shaping struct {
	scores    *pacman.Scores
	deathCost float64
	// trapCost is for a step after which no exit is safe. Ghosts close such traps too
	// seldom for a few hundred simulations to sample the death.
	trapCost float64
	// pointValue is the value of one point from a ghost or a fruit.
	pointValue float64
	// huntCost = HuntValue × Thrift × max(0, 1 - steps since the last pellet / Patience).
	huntCost float64
}

// newShaping returns the shaping for a search from w.
func newShaping(o *Options, rules *pacman.Rules, w *pacman.World, stepsSinceMeal int) shaping {
	s := shaping{scores: &rules.Scores, deathCost: o.DeathCost, trapCost: trapCostShare * o.DeathCost}
	chain, allGhosts := rules.Scores.Ghosts, 0
	for i := 0; i < w.Ghosts() && len(chain) > 0; i++ {
		allGhosts += chain[min(i, len(chain)-1)]
	}
	if allGhosts > 0 && frightSteps(rules, w.Level()) > 0 {
		patienceLeft := max(0, 1-float64(stepsSinceMeal)/float64(o.Patience))
		s.pointValue, s.huntCost = o.HuntValue/float64(allGhosts), o.HuntValue*o.Thrift*patienceLeft
	}
	return s
}

// reward returns the worth of the step that led to w, given the score and the
// hunts that were left before it.
func (s *shaping) reward(w *pacman.World, score, hunts int) (reward float64) {
	events := w.Events()
	if events.Died {
		return -s.deathCost
	}
	points := w.Score() - score - s.scores.Step
	switch events.Ate {
	case mazes.Pellet:
		reward, points = 1, points-s.scores.Pellet
	case mazes.PowerPellet:
		reward, points = 1, points-s.scores.PowerPellet
	}
	if events.Cleared {
		reward, points = reward+clearReward, points-s.scores.Clear
	} else {
		hunts -= huntsLeft(w)
	}
	return reward + float64(s.pointValue*float64(points)) - float64(s.huntCost*float64(hunts))
}

// huntsLeft returns how many more hunts the board allows. A power pellet that
// is the last thing eaten clears the board, and so brings none.
func huntsLeft(w *pacman.World) int {
	if w.PelletsLeft() == 0 {
		return w.PowerPelletsLeft() - 1
	}
	return w.PowerPelletsLeft()
}

// frightSteps returns about how many steps a power pellet lasts.
func frightSteps(rules *pacman.Rules, level int) int {
	pace := rules.Pace(level)
	if rules.Fright.Unit == pacman.GhostMoves {
		return pace.Fright
	}
	return pace.Fright / pace.Pacman
}
