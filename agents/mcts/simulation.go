package mcts

import (
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// knob has the constants that are still being tuned.
var knob = [16]float64{0: 5, 1: 6, 2: 10, 3: 0.35, 4: 0, 5: 0.2, 6: 2, 7: 1, 8: 1}

// simulation is one imagined game. It ends at the horizon, at a death or when
// the board is clear.
type simulation struct {
	options Options
	model   pacman.Model
	rules   pacman.Rules
	atlas   *atlas

	// These hold for all the simulations of one move.
	pointValue  float64 // of a point from a ghost or a fruit
	powerPrice  float64
	frightSteps int
	lastStep    int

	world  pacman.World
	seed   uint64
	over   bool
	target mazes.Cell // the pellet that the rollout is making for
}

// prepare sets the prices for a search from a world, in which Pac-Man has gone
// hungry for some steps.
func (s *simulation) prepare(w *pacman.World, hungry int) {
	if s.atlas == nil || s.atlas.maze != w.Maze() {
		s.atlas = newAtlas(w.Maze())
	}
	s.lastStep = w.Steps() + s.options.Horizon
	pace := s.rules.Paces[min(w.Level(), len(s.rules.Paces)-1)]
	if s.frightSteps = pace.Fright; s.rules.Fright.Unit == pacman.Ticks {
		s.frightSteps /= pace.Pacman
	}
	huntPoints := 0
	for i := 0; i < w.Ghosts() && len(s.rules.Scores.Ghosts) > 0; i++ {
		huntPoints += s.rules.Scores.Ghosts[min(i, len(s.rules.Scores.Ghosts)-1)]
	}
	s.pointValue, s.powerPrice = 0, 0
	if huntPoints > 0 && pace.Fright > 0 {
		patience := max(0, 1-float64(hungry)/float64(s.options.Patience))
		s.pointValue = s.options.HuntValue / float64(huntPoints)
		s.powerPrice = s.options.HuntValue * s.options.Thrift * patience
	}
}

// begin starts a simulation from a sampled world, with new dice.
func (s *simulation) begin(sample sampler, random *rand.Rand) {
	sample(&s.world, random)
	s.seed, s.over, s.target = random.Uint64(), false, mazes.NoCell
}

func (s *simulation) ended() bool { return s.over || s.world.Steps() >= s.lastStep }

// step makes one of Pac-Man's moves and the ghosts' replies, and returns the reward.
func (s *simulation) step(move mazes.Move) (reward float64) {
	w := &s.world
	score, powerPellets := w.Score(), w.PowerPelletsLeft()
	s.model.Advance(w, move, s.seed)
	events := w.Events()
	if events.Died {
		s.over = true
		return -s.options.DeathCost
	}
	switch events.Ate {
	case mazes.Pellet:
		reward = 1
		score += s.rules.Scores.Pellet
	case mazes.PowerPellet:
		reward = 1 - s.powerPrice
		score += s.rules.Scores.PowerPellet
		powerPellets--
	}
	if events.Cleared {
		s.over = true
		reward += knob[2] - float64(s.powerPrice*float64(powerPellets))
		score += s.rules.Scores.Clear
	}
	reward -= knob[9]
	if events.GhostsEaten != 0 || events.AteFruit {
		reward += float64(s.pointValue * float64(w.Score()-score-s.rules.Scores.Step))
	}
	return reward
}

// travel is an edge of the tree: it makes a move, and follows the corridor until
// there is something to decide. It returns the discounted rewards on the way,
// and the discount for what comes after.
func (s *simulation) travel(move mazes.Move) (reward, discount float64) {
	for discount = 1; ; {
		reward += float64(discount * s.step(move))
		discount *= s.options.Discount
		if s.ended() || move == mazes.Stop {
			return reward, discount
		}
		here := &s.atlas.places[s.world.Pacman()]
		onward := here.exits.Without(move.Reverse())
		if move = onward.First(); onward.Len() != 1 || s.eventful(here.next[move]) {
			return reward, discount
		}
	}
}

// eventful reports whether Pac-Man should think again before he walks on to the next cell.
func (s *simulation) eventful(next mazes.Cell) bool {
	w := &s.world
	if events := w.Events(); events.Ate == mazes.PowerPellet || events.GhostsEaten != 0 || w.Item(next) == mazes.PowerPellet {
		return true
	}
	if w.PelletsLeft() == 1 && w.Item(next) == mazes.Pellet {
		return true
	}
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Dangerous() {
			if d := s.atlas.from(g.Cell); d[next] <= uint16(knob[6]) && d[next] < d[w.Pacman()] && s.sees(g.Cell) {
				return true
			}
		}
	}
	return false
}

// choices returns the moves of a node below the root.
func (s *simulation) choices() mazes.Moves {
	here := &s.atlas.places[s.world.Pacman()]
	moves := here.exits
	for i := range s.world.Ghosts() {
		if g := s.world.Ghost(i); g.Dangerous() && s.sees(g.Cell) {
			d := s.atlas.from(g.Cell)
			for move := range here.exits.All() {
				if d[here.next[move]] <= 1 && s.world.Item(here.next[move]) != mazes.PowerPellet {
					moves = moves.Without(move)
				}
			}
		}
	}
	if moves == 0 {
		return here.exits
	}
	return moves
}

// observation is a hash of Pac-Man's cell and the ghosts that he sees nearby.
// Leaving out the far ones lets simulations share nodes, so the tree grows deeper.
func (s *simulation) observation() uint64 {
	here := s.world.Pacman()
	hash := uint64(here)
	for i := range s.world.Ghosts() {
		if g := s.world.Ghost(i); g.Cell != mazes.NoCell && s.atlas.from(g.Cell)[here] <= uint16(knob[1]) && s.sees(g.Cell) {
			hash = dice.Stream(hash).At(uint64(g.Cell)<<8 | uint64(i)<<4 | uint64(g.Heading))
		}
	}
	return hash
}

func (s *simulation) sees(cell mazes.Cell) bool {
	return s.rules.Pacman.Sight.Sees(s.atlas.maze, s.world.Pacman(), cell)
}
