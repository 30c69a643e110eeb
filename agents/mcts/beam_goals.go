package mcts

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// What the beam search values, in pellets.
const (
	fruitReward = 15
	// gapCost is for splitting a run of pellets in two. Stray pellets would
	// have to be fetched at the end, when the ghosts are fastest.
	gapCost = 2
	// spreadCost is for each step of the ghosts' mean distance, while hunts are left. It lures them into a pack.
	spreadCost = 1
	// distanceCost is for each step from the end of a line to the nearest pellet.
	distanceCost = 0.05
	// tourCost replaces it once at most tourPellets are left, and is for each step of a tour of them.
	tourCost = 0.3
)

const (
	// maxWidth bounds the memory of a search.
	maxWidth    = 10_000
	tourPellets = 50
	// pelletsPerHunt is about how many Pac-Man eats on his way through a hunt.
	pelletsPerHunt = 20
	// The huntsTried hunts with the nearest ghosts get huntRollouts rollouts each.
	huntsTried   = 12
	huntRollouts = 16
)

// beamGoals says how good a line of the beam search is.
type beamGoals struct {
	sim *simulation
	// luring means that hunts are left, and worth waiting for.
	luring bool
	// reserve is how many pellets to leave uneaten while luring, so that the hunts come before the ghosts speed up.
	reserve int
	// leastPeriod is the ghosts' shortest period that a line may bring about, unless it clears the board.
	leastPeriod int
}

func newBeamGoals(sim *simulation, w *pacman.World, luring bool) *beamGoals {
	g := &beamGoals{sim: sim, luring: luring && w.PowerPelletsLeft() > 0}
	if g.luring {
		g.reserve = slices.Max(append([]int{0}, sim.rules.Lockstep.AngerAt...)) + pelletsPerHunt*w.PowerPelletsLeft()
	}
	return g
}

// speedsUp reports whether the ghosts have become faster than leastPeriod allows.
func (g *beamGoals) speedsUp(w *pacman.World) bool { return w.GhostPeriod(0) < g.leastPeriod }

// width returns how many nodes a layer keeps. Steps in which the ghosts move more often cost more, and get fewer.
func (g *beamGoals) width(w *pacman.World) int {
	ghost := w.GhostPeriod(0)
	return min(max(2, g.sim.options.Simulations*ghost/(2*ghost+w.PacmanPeriod())), maxWidth)
}

// reward returns the worth of the step that led to w.
func (g *beamGoals) reward(w *pacman.World) (reward float64) {
	if w.Events().AteFruit {
		reward = fruitReward
	}
	if w.Events().Ate == mazes.Empty {
		return reward
	}
	if w.PelletsLeft()+w.PowerPelletsLeft() <= g.reserve {
		return reward - 1
	}
	// Eating a pellet with n others beside it makes n - 1 more runs.
	here, runs := &g.sim.tables.cells[w.Pacman()], -1
	for move := range here.exits.All() {
		if w.Item(here.next[move]) != mazes.Empty {
			runs++
		}
	}
	return reward + 1 - float64(gapCost*float64(runs))
}

// spread returns the mean distance from the ghosts to Pac-Man.
func (g *beamGoals) spread(w *pacman.World) float64 {
	total := 0
	for i := range w.Ghosts() {
		if cell := w.Ghost(i).Cell; cell != mazes.NoCell {
			total += min(int(g.sim.tables.from(cell).to(w.Pacman())), beamDepth)
		}
	}
	return float64(total) / float64(max(1, w.Ghosts()))
}

// score ranks the nodes of one depth.
func (g *beamGoals) score(n *beamNode) float64 {
	if g.luring {
		return n.value - float64(spreadCost*n.spread)
	}
	return n.value
}

// bestLeaf returns the best node of the last layer, and one that speeds the ghosts up only if all do.
func (g *beamGoals) bestLeaf(layer []beamNode) (best *beamNode) {
	anySlow := slices.ContainsFunc(layer, func(n beamNode) bool { return !g.speedsUp(&n.world) })
	highest := math.Inf(-1)
	for i := range layer {
		if n := &layer[i]; !anySlow || !g.speedsUp(&n.world) {
			if score := g.score(n) - g.costToGo(&n.world); score > highest {
				best, highest = n, score
			}
		}
	}
	return best
}

// costToGo charges for the way to the nearest pellet or, when few are left, for a
// nearest-neighbour tour of them all.
func (g *beamGoals) costToGo(w *pacman.World) float64 {
	tables, at := g.sim.tables, w.Pacman()
	if max(w.PelletsLeft(), w.PowerPelletsLeft()) > tourPellets || tables.window != nil {
		wanted := mazes.Pellet
		if w.PelletsLeft() == 0 {
			wanted = mazes.PowerPellet
		}
		return float64(distanceCost * float64(tables.from(at).to(tables.nearest(w, wanted))))
	}
	left, steps := make([]mazes.Cell, 0, 2*tourPellets), 0
	for cell := range w.Items() {
		left = append(left, cell)
	}
	for len(left) > 0 {
		row, nearest := tables.from(at), 0
		for i, cell := range left {
			if row.to(cell) < row.to(left[nearest]) {
				nearest = i
			}
		}
		at, steps = left[nearest], steps+int(row.to(left[nearest]))
		left = slices.Delete(left, nearest, nearest+1)
	}
	return float64(tourCost * float64(steps))
}

// bestHunt returns the hunt that brings most in rollouts, or nil, and its mean worth.
func (g *beamGoals) bestHunt(hunts []beamNode) (best *beamNode, worth float64) {
	order := make([]*beamNode, len(hunts))
	for i := range hunts {
		order[i] = &hunts[i]
	}
	slices.SortStableFunc(order, func(x, y *beamNode) int { return cmp.Compare(x.spread, y.spread) })
	var tried []uint64
	for _, hunt := range order {
		if key := position(&hunt.world); len(tried) < huntsTried && !slices.Contains(tried, key) {
			tried = append(tried, key)
			total := 0.0
			for k := range huntRollouts {
				total += g.sim.rollOutHunt(&hunt.world, k)
			}
			if mean := total / float64(huntRollouts); best == nil || mean > worth {
				best, worth = hunt, mean
			}
		}
	}
	return best, worth
}
