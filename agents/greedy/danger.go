package greedy

import (
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
)

const (
	// safeLead is the lead, in Pac-Man's steps, beyond which a ghost is no risk.
	safeLead = 6
	// escapeDepth is how far Pac-Man must be able to run for a move to be no trap.
	escapeDepth = 12
	// trapRisk is the risk of a trap with no room to run. It is below that of walking into
	// a ghost, since the ghosts may yet lose Pac-Man.
	trapRisk = 0.5
	// threatProbability is how likely a ghost must be in a place to count as closing a trap.
	threatProbability = 0.3
)

// threat is a place where a ghost is, or likely is, near enough to close a trap.
type threat struct {
	ghost int
	cell  mazes.Cell
}

// firstDanger returns the first of the directions N, E, S and W in which a
// dangerous ghost stands in the corridor, or Stop if there is none.
func (a *Agent) firstDanger() mazes.Move {
	first := mazes.Stop
	for i := range a.ghosts {
		if g := a.obs.Ghost(i); g.Dangerous() && a.maze.InLine(a.here, g.Cell) {
			first = min(first, a.direction(g.Cell))
		}
	}
	return first
}

// direction returns the corridor in which a cell lies, or Stop if it is in
// none. Through a tunnel it may lie in two, and the nearer counts.
func (a *Agent) direction(to mazes.Cell) mazes.Move {
	direction, nearest := mazes.Stop, mazes.Unreachable
	for move := range mazes.Directions.All() {
		distance := 1
		for cell := a.maze.Neighbour(a.here, move); cell != mazes.NoCell && cell != a.here && distance < nearest; cell = a.maze.Neighbour(cell, move) {
			if cell == to {
				direction, nearest = move, distance
			}
			distance++
		}
	}
	return direction
}

// ghostCosts returns each move's expected cost: Σ ghost's cost × probability × risk
// over the hypotheses, plus any trap cost.
func (a *Agent) ghostCosts(moves mazes.Moves) (costs byMove) {
	a.threats = a.threats[:0]
	for i := range a.ghosts {
		g := &a.ghosts[i]
		for _, h := range g.hypotheses {
			if a.lead(g, bfs.FewestSteps(a.maze, a.here, h.cell)-escapeDepth) >= escapeDepth {
				continue // in a large maze, its true distance would take a long search
			}
			distance := a.maze.Distance(h.cell, a.here)
			if h.probability >= threatProbability && a.lead(g, distance-escapeDepth) < escapeDepth {
				a.threats = append(a.threats, threat{i, h.cell})
			}
			if a.lead(g, distance-1) > safeLead {
				continue
			}
			for move := range moves.All() {
				lead := a.lead(g, a.maze.Distance(h.cell, a.maze.Next(a.here, move)))
				costs[move] += float64(a.options.ghostCost(i) * h.probability * risk(lead))
			}
		}
	}
	if a.options.WeighGhosts && len(a.threats) > 0 {
		for move := range moves.All() {
			costs[move] += a.trapCost(move)
		}
	}
	return costs
}

// lead returns how many more steps Pac-Man gets, after the one that he is choosing,
// before the ghost can kill in a cell at this distance from it.
func (a *Agent) lead(g *ghost, distance int) int {
	earliestKill := g.frightEnds
	if distance > 0 {
		earliestKill = max(g.frightEnds, g.nextMove+(distance-1)*g.period)
	}
	return max(0, earliestKill-a.obs.Tick()) / a.obs.PacmanPeriod()
}

// risk is 1 / (1 + lead)², which is 1 where the ghost can kill at once.
func risk(lead int) float64 {
	if lead > safeLead {
		return 0
	}
	return 1 / float64((1+lead)*(1+lead))
}

// trapCost searches breadth first the cells beyond a move that Pac-Man can pass before
// any ghost gets there. If they reach neither escapeDepth nor a power pellet, the move
// is a trap. The shallower it is, the more it costs.
func (a *Agent) trapCost(move mazes.Move) float64 {
	depth, maxCost := 0, 0.0
	a.searchAlong(mazes.Only(move))
	for at, ok := a.search.Next(); ok; at, ok = a.search.Next() {
		if cost, cutOff := a.cutOff(at); cutOff {
			maxCost = max(maxCost, cost)
			continue
		}
		if depth = at.Steps; depth == escapeDepth || a.item(at.Cell) == mazes.PowerPellet {
			return 0
		}
		a.search.Spread(at, mazes.Directions)
	}
	if maxCost == 0 { // a dead end is a trap if Pac-Man cannot be back out in time
		maxCost, _ = a.cutOff(bfs.Place{Cell: a.here, Steps: 2 * depth})
	}
	return maxCost * trapRisk * float64(escapeDepth-depth) / escapeDepth
}

// cutOff reports whether a ghost can kill Pac-Man at a place, and the highest cost
// among those that can.
func (a *Agent) cutOff(at bfs.Place) (cost float64, cutOff bool) {
	for _, t := range a.threats {
		if a.lead(&a.ghosts[t.ghost], a.maze.Distance(t.cell, at.Cell)) < at.Steps {
			cost, cutOff = max(cost, a.options.ghostCost(t.ghost)), true
		}
	}
	return cost, cutOff
}
