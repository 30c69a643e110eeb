package mcts

import (
	"cmp"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Distances from a ghost, in steps.
const (
	// Within nearRange, a ghost could cut off a corridor before Pac-Man is through it.
	nearRange = 2 * maxLookahead
	// Within observationRange, a ghost is part of a node's observation.
	observationRange = 8
	// Within alarmRange, a ghost that Pac-Man is walking towards ends an edge.
	alarmRange = 2
)

// sampler overwrites w with a world that Pac-Man may be in.
type sampler func(w *pacman.World, random *rand.Rand)

// simulation is the generative model: one game played forward from the root. It ends
// at the horizon, at a death or when the board is clear.
type simulation struct {
	options Options
	model   pacman.Model
	rules   pacman.Rules
	// knowsSpeeds means that [Options.Speeds] is in force.
	knowsSpeeds bool

	// These hold for all the simulations of one search.
	sample      sampler
	searchSeed  uint64
	tables      *mazeTables
	shaping     shaping
	frightSteps int
	lastStep    int

	source rand.PCG
	random *rand.Rand // reads source

	world pacman.World
	seed  uint64 // for the ghosts' moves and the rollout's ties
	over  bool
	// near has the ghosts within nearRange after the last step.
	near []nearGhost
	// safeMoves are the moves that look safest after the last step.
	safeMoves mazes.Moves
	// target is the pellet that the rollout is making for.
	target mazes.Cell
}

// nearGhost is a ghost within nearRange.
type nearGhost struct {
	pacman.GhostState
	index     int
	distances *distanceRow
}

// prepare sets up a search from w.
func (s *simulation) prepare(w *pacman.World, sample sampler, seed uint64, stepsSinceMeal int) {
	s.sample, s.searchSeed, s.random = sample, seed, rand.New(&s.source)
	if s.tables == nil || s.tables.maze != w.Maze() {
		s.tables = newMazeTables(w.Maze())
	}
	if s.tables.window != nil {
		s.tables.window.follow(w)
	}
	s.shaping = newShaping(&s.options, &s.rules, w, stepsSinceMeal)
	s.frightSteps, s.lastStep = frightSteps(&s.rules, w.Level()), w.Steps()+s.options.Horizon
	if s.knowsSpeeds && s.rules.Fright.Unit == pacman.GhostMoves && s.frightSteps > 0 {
		s.frightSteps = max(1, s.frightSteps*cmp.Or(s.rules.Pace(w.Level()).Scared, w.GhostPeriod(0))/w.PacmanPeriod())
	}
}

// begin starts a simulation. Equal indexes give the same world and the same random numbers.
func (s *simulation) begin(sampleIndex int) {
	s.source.Seed(s.searchSeed, dice.Stream(s.searchSeed).At(uint64(sampleIndex)))
	s.sample(&s.world, s.random)
	s.seed, s.over, s.target = s.random.Uint64(), false, mazes.NoCell
}

func (s *simulation) ended() bool { return s.over || s.world.Steps() >= s.lastStep }

func (s *simulation) here() *cellInfo { return &s.tables.cells[s.world.Pacman()] }

// step makes one of Pac-Man's moves and the ghosts' replies, and returns the reward.
func (s *simulation) step(move mazes.Move) float64 {
	w := &s.world
	score, hunts := w.Score(), huntsLeft(w)
	s.model.Advance(w, move, s.seed)
	s.over = w.Events().Died || w.Events().Cleared
	reward := s.shaping.reward(w, score, hunts)
	if !s.over && !s.lookAround() {
		reward -= s.shaping.trapCost
	}
	return reward
}

// lookAround sets near and safeMoves, and reports whether any move is safe.
func (s *simulation) lookAround() (safe bool) {
	s.findNearGhosts()
	s.safeMoves, safe = s.safestMoves()
	return safe
}

func (s *simulation) findNearGhosts() {
	w := &s.world
	s.near = s.near[:0]
	for i := range w.Ghosts() {
		if cell := w.Ghost(i).Cell; cell != mazes.NoCell && !s.tables.surelyFar(cell, w.Pacman()) {
			if d := s.tables.from(cell); d.to(w.Pacman()) <= nearRange {
				s.near = append(s.near, nearGhost{w.Ghost(i), i, d})
			}
		}
	}
}

// playEdge plays a macro-action: it makes a move, and follows the corridor to the next
// decision point. After k steps it returns Σ γ^i r_i, and the discount γ^k for what
// follows.
func (s *simulation) playEdge(move mazes.Move) (reward, discount float64) {
	for discount = 1; ; {
		reward += float64(discount * s.step(move))
		discount *= s.options.Discount
		if s.ended() {
			return reward, discount
		}
		var goesOn bool
		if move, goesOn = s.onward(move); !goesOn {
			return reward, discount
		}
	}
}

// onward returns the move with which an edge goes on after this one, if it does.
func (s *simulation) onward(move mazes.Move) (next mazes.Move, goesOn bool) {
	exits := s.here().exits.Without(move.Reverse())
	next = exits.First()
	return next, move != mazes.Stop && exits.Len() == 1 && !s.isDecisionPoint(s.here().next[next])
}

// isDecisionPoint reports whether an edge should end before the next cell of a corridor.
func (s *simulation) isDecisionPoint(next mazes.Cell) bool {
	w := &s.world
	events, ahead := w.Events(), w.Item(next)
	pelletsEnd := events.Ate == mazes.Pellet && ahead == mazes.Empty
	if pelletsEnd || events.Ate == mazes.PowerPellet || events.GhostsEaten != 0 || s.mayCostHunt(ahead) {
		return true
	}
	for i := range s.near {
		g := &s.near[i]
		if gap := g.distances.to(next); gap <= alarmRange && gap < g.distances.to(w.Pacman()) && g.Dangerous() && s.sees(g.Cell) {
			return true
		}
	}
	return false
}

// mayCostHunt reports whether eating the item may cost a hunt: it is a power
// pellet, or the last ordinary one.
func (s *simulation) mayCostHunt(item mazes.Item) bool {
	return item == mazes.PowerPellet || item == mazes.Pellet && s.world.PelletsLeft() == 1
}

// treeMoves returns the moves of a node below the root. It prunes Stop and, unless
// nothing else is left, moves that end within a step of a ghost in sight.
func (s *simulation) treeMoves() mazes.Moves {
	w, here := &s.world, s.here()
	moves := here.exits
	for i := range s.near {
		if g := &s.near[i]; g.Dangerous() && s.sees(g.Cell) {
			for move := range moves.All() {
				if next := here.next[move]; g.distances.to(next) <= 1 && !s.mayCostHunt(w.Item(next)) {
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
		if g := &s.near[i]; g.distances.to(w.Pacman()) <= observationRange && s.sees(g.Cell) {
			hash = dice.Stream(hash).At(uint64(g.Cell)<<8 | uint64(g.index)<<4 | uint64(g.Heading))
		}
	}
	return hash
}

func (s *simulation) sees(cell mazes.Cell) bool {
	return s.rules.Pacman.Sight.Sees(s.tables.maze, s.world.Pacman(), cell)
}
