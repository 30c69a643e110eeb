package mcts

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// clearReward is for clearing the board, in pellets.
	clearReward = 10
	// corneredShare is the share of a death that a step with no safe way out costs.
	corneredShare = 0.005
)

// prices turn what happens in a simulation into rewards. The game's own score
// would mislead a search that looks only a little way ahead: under most rules
// a death costs no points, and under none does a wasted power pellet.
type prices struct {
	scores *pacman.Scores
	death  float64
	// cornered warns of a trap that the ghosts close too seldom for a few
	// hundred simulations to show it.
	cornered float64
	// point is the worth of a point from a ghost or a fruit.
	point float64
	// hunt is the price of using up a chance to hunt.
	hunt float64
}

// newPrices returns the prices in a world where Pac-Man has gone hungry for some steps.
func newPrices(o *Options, rules *pacman.Rules, w *pacman.World, hungry int) prices {
	p := prices{scores: &rules.Scores, death: o.DeathCost, cornered: corneredShare * o.DeathCost}
	chain, allGhosts := rules.Scores.Ghosts, 0
	for i := 0; i < w.Ghosts() && len(chain) > 0; i++ {
		allGhosts += chain[min(i, len(chain)-1)]
	}
	if allGhosts > 0 && frightSteps(rules, w.Level()) > 0 {
		patience := max(0, 1-float64(hungry)/float64(o.Patience))
		p.point, p.hunt = o.HuntValue/float64(allGhosts), o.HuntValue*o.Thrift*patience
	}
	return p
}

// reward returns the worth of the step that led to w, given the score and the
// hunts that were left before it.
func (p *prices) reward(w *pacman.World, score, hunts int) (reward float64) {
	events := w.Events()
	if events.Died {
		return -p.death
	}
	points := w.Score() - score - p.scores.Step
	switch events.Ate {
	case mazes.Pellet:
		reward, points = 1, points-p.scores.Pellet
	case mazes.PowerPellet:
		reward, points = 1, points-p.scores.PowerPellet
	}
	if events.Cleared {
		reward, points = reward+clearReward, points-p.scores.Clear
	} else {
		hunts -= huntsLeft(w)
	}
	return reward + float64(p.point*float64(points)) - float64(p.hunt*float64(hunts))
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
