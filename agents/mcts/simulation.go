package mcts

import (
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Distances from a ghost, in steps.
const (
	// nearby ghosts could get to a stretch before Pac-Man is through it.
	nearby = 2 * maxStretch
	// telling ghosts tell one node from another.
	telling = 8
	// alarming ghosts end an edge, if Pac-Man is walking towards them.
	alarming = 2
)

// sampler overwrites w with a world that Pac-Man may be in.
type sampler func(w *pacman.World, random *rand.Rand)

// simulation is one imagined game. It ends at the horizon, at a death or when
// the board is clear.
type simulation struct {
	options Options
	model   pacman.Model
	rules   pacman.Rules

	// These hold for all the simulations of one search.
	sample      sampler
	searchSeed  uint64
	atlas       *atlas
	prices      prices
	frightSteps int
	lastStep    int

	source rand.PCG
	random *rand.Rand // reads source

	world pacman.World
	seed  uint64 // of the ghosts' dice and the rollout's ties
	over  bool
	// near has the ghosts that are nearby after the last step.
	near []nearGhost
	// escapes are the moves that look safest after the last step.
	escapes mazes.Moves
	// target is the pellet that the rollout is making for.
	target mazes.Cell
}

// nearGhost is a ghost that is nearby.
type nearGhost struct {
	pacman.GhostState
	index int
	// distanceTo is indexed by cell.
	distanceTo []uint16
}

// prepare sets up a search from a world in which Pac-Man has gone hungry for some steps.
func (s *simulation) prepare(w *pacman.World, sample sampler, seed uint64, hungry int) {
	s.sample, s.searchSeed, s.random = sample, seed, rand.New(&s.source)
	if s.atlas == nil || s.atlas.maze != w.Maze() {
		s.atlas = newAtlas(w.Maze())
	}
	s.prices = newPrices(&s.options, &s.rules, w, hungry)
	s.frightSteps, s.lastStep = frightSteps(&s.rules, w.Level()), w.Steps()+s.options.Horizon
}

// begin starts a simulation. The scenario's number decides the world and the dice.
func (s *simulation) begin(scenario int) {
	s.source.Seed(s.searchSeed, dice.Stream(s.searchSeed).At(uint64(scenario)))
	s.sample(&s.world, s.random)
	s.seed, s.over, s.target = s.random.Uint64(), false, mazes.NoCell
}

func (s *simulation) ended() bool { return s.over || s.world.Steps() >= s.lastStep }

func (s *simulation) here() *place { return &s.atlas.places[s.world.Pacman()] }

// step makes one of Pac-Man's moves and the ghosts' replies, and returns the reward.
func (s *simulation) step(move mazes.Move) float64 {
	w := &s.world
	score, hunts := w.Score(), huntsLeft(w)
	s.model.Advance(w, move, s.seed)
	s.over = w.Events().Died || w.Events().Cleared
	reward := s.prices.reward(w, score, hunts)
	if !s.over {
		s.lookAround()
		var safe bool
		if s.escapes, safe = s.safestMoves(); !safe {
			reward -= s.prices.cornered
		}
	}
	return reward
}

// lookAround finds the ghosts that are nearby.
func (s *simulation) lookAround() {
	w := &s.world
	s.near = s.near[:0]
	for i := range w.Ghosts() {
		if cell := w.Ghost(i).Cell; cell != mazes.NoCell {
			if d := s.atlas.from(cell); d[w.Pacman()] <= nearby {
				s.near = append(s.near, nearGhost{w.Ghost(i), i, d})
			}
		}
	}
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
		onward := s.here().exits.Without(move.Reverse())
		if move = onward.First(); onward.Len() != 1 || s.thinksAgain(s.here().next[move]) {
			return reward, discount
		}
	}
}

// thinksAgain reports whether Pac-Man has reason not to walk on to the next cell of a corridor.
func (s *simulation) thinksAgain(next mazes.Cell) bool {
	w := &s.world
	events, ahead := w.Events(), w.Item(next)
	pelletsEnd := events.Ate == mazes.Pellet && ahead == mazes.Empty
	if pelletsEnd || events.Ate == mazes.PowerPellet || events.GhostsEaten != 0 || s.precious(ahead) {
		return true
	}
	for i := range s.near {
		g := &s.near[i]
		if gap := g.distanceTo[next]; gap <= alarming && gap < g.distanceTo[w.Pacman()] && g.Dangerous() && s.sees(g.Cell) {
			return true
		}
	}
	return false
}

// precious reports whether eating the item may cost a hunt: it is a power
// pellet, or the last ordinary one.
func (s *simulation) precious(item mazes.Item) bool {
	return item == mazes.PowerPellet || item == mazes.Pellet && s.world.PelletsLeft() == 1
}

// choices returns the moves of a node below the root. It leaves out Stop, and
// steps to within reach of a ghost in sight unless there is no other.
func (s *simulation) choices() mazes.Moves {
	w, here := &s.world, s.here()
	moves := here.exits
	for i := range s.near {
		if g := &s.near[i]; g.Dangerous() && s.sees(g.Cell) {
			for move := range moves.All() {
				if next := here.next[move]; g.distanceTo[next] <= 1 && !s.precious(w.Item(next)) {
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

// observation is a hash of Pac-Man's cell and the ghosts that he sees close by.
// Leaving out the far ones lets simulations share nodes, so the tree grows deeper.
func (s *simulation) observation() uint64 {
	w := &s.world
	hash := uint64(w.Pacman())
	for i := range s.near {
		if g := &s.near[i]; g.distanceTo[w.Pacman()] <= telling && s.sees(g.Cell) {
			hash = dice.Stream(hash).At(uint64(g.Cell)<<8 | uint64(g.index)<<4 | uint64(g.Heading))
		}
	}
	return hash
}

func (s *simulation) sees(cell mazes.Cell) bool {
	return s.rules.Pacman.Sight.Sees(s.atlas.maze, s.world.Pacman(), cell)
}
