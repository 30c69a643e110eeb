package greedy

import (
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
)

const (
	// safeLead is the lead, in his own steps, beyond which a ghost is no risk.
	safeLead = 6
	// escapeDepth is how far he must be able to run for a move to be no trap.
	escapeDepth = 12
	// trapRisk is the risk of a trap with no room in it. It stays below that of
	// walking into a ghost, since the ghosts may yet lose him.
	trapRisk = 0.5
	// likely is the chance from which a guess can close a trap.
	likely = 0.3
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

// ghostCosts returns what the ghosts that he knows of make each move cost.
func (a *Agent) ghostCosts(moves mazes.Moves) (costs byMove) {
	a.threats = a.threats[:0]
	for i := range a.ghosts {
		g := &a.ghosts[i]
		for _, maybe := range g.guesses {
			if a.lead(g, bfs.FewestSteps(a.maze, a.here, maybe.cell)-escapeDepth) >= escapeDepth {
				continue // in a large maze, its true distance would take a long search
			}
			distance := a.maze.Distance(maybe.cell, a.here)
			if maybe.chance >= likely && a.lead(g, distance-escapeDepth) < escapeDepth {
				a.threats = append(a.threats, threat{i, maybe.cell})
			}
			if a.lead(g, distance-1) > safeLead {
				continue
			}
			for move := range moves.All() {
				lead := a.lead(g, a.maze.Distance(maybe.cell, a.maze.Next(a.here, move)))
				costs[move] += float64(a.options.ghostCost(i) * maybe.chance * risk(lead))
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

// lead returns how many more steps he gets, after the one that he is choosing,
// before the ghost can kill in a cell at this distance from it.
func (a *Agent) lead(g *ghost, distance int) int {
	strikes := g.calm
	if distance > 0 {
		strikes = max(g.calm, g.due+(distance-1)*g.period)
	}
	return max(0, strikes-a.obs.Tick()) / a.obs.PacmanPeriod()
}

// risk is 1 for a step that the ghost can punish at once, and falls with the lead.
func risk(lead int) float64 {
	if lead > safeLead {
		return 0
	}
	return 1 / float64((1+lead)*(1+lead))
}

// trapCost searches the cells beyond a move that he can pass before any ghost
// gets there. If they reach neither far enough nor to a power pellet, the move
// is a trap, and the less room it has, the more it costs.
func (a *Agent) trapCost(move mazes.Move) float64 {
	room, dearest := 0, 0.0
	a.searchAlong(mazes.Only(move))
	for at, ok := a.search.Next(); ok; at, ok = a.search.Next() {
		if cost, cutOff := a.cutOff(at); cutOff {
			dearest = max(dearest, cost)
			continue
		}
		if room = at.Steps; room == escapeDepth || a.item(at.Cell) == mazes.PowerPellet {
			return 0
		}
		a.search.Spread(at, mazes.Directions)
	}
	if dearest == 0 { // a dead end is a trap if he cannot be back out in time
		dearest, _ = a.cutOff(bfs.Place{Cell: a.here, Steps: 2 * room})
	}
	return dearest * trapRisk * float64(escapeDepth-room) / escapeDepth
}

// cutOff reports whether a ghost can kill him at a place, and the cost of the dearest that can.
func (a *Agent) cutOff(at bfs.Place) (cost float64, cutOff bool) {
	for _, t := range a.threats {
		if a.lead(&a.ghosts[t.ghost], a.maze.Distance(t.cell, at.Cell)) < at.Steps {
			cost, cutOff = max(cost, a.options.ghostCost(t.ghost)), true
		}
	}
	return cost, cutOff
}
