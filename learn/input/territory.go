package input

import (
	"math"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// territoryDepth is how many of Pac-Man's steps a territory looks ahead.
const territoryDepth = 16

// territory is the part of the maze that Pac-Man can reach before any ghost can catch him there.
type territory struct {
	cells, junctions int
	// depth is the most steps that he can run in it. Below territoryDepth he is cut off.
	depth       int
	powerPellet bool
}

// racer is a ghost that is assumed to take the shortest path to whichever cell is asked about. Times are in ticks from Pac-Man's next move.
type racer struct {
	cell mazes.Cell
	// since is when it entered the cell, and harmless is when its fright ends.
	since, period, harmless int
}

func (v *View) racer(ghost int) racer {
	state := &v.Ghosts[ghost][0].GhostState
	r := racer{cell: state.Cell, period: v.World.GhostPeriod(ghost), harmless: math.MinInt}
	if r.since = int(state.Wait) - r.period; state.Scared > 0 {
		r.harmless = v.frightSteps(state) * v.World.PacmanPeriod()
	}
	return r
}

// moved returns the racer after its next move.
func (r racer) moved(to mazes.Cell) racer {
	r.cell, r.since = to, r.since+r.period
	return r
}

// arrival returns the first time at which the ghost can kill in a cell.
func (r *racer) arrival(maze *mazes.Maze, cell mazes.Cell) int {
	return max(r.harmless, r.since+min(maze.Distance(r.cell, cell), unreached)*r.period)
}

// tooFar reports whether the ghost is too far from the cell for its move to change Pac-Man's territory there.
func (r *racer) tooFar(v *View, cell mazes.Cell) bool {
	steps := min(v.World.Maze().Distance(r.cell, cell), unreached) - territoryDepth
	return steps > 1 && r.since+steps*r.period >= territoryDepth*v.World.PacmanPeriod()
}

// race finds territories by breadth-first search.
type race struct {
	teammates []racer
	// first has the teammates' earliest arrival at each cell, once it has been asked for.
	first   []int32
	visited []bool
	queue   []mazes.Cell
}

const notAsked = math.MinInt32

func (r *race) start(v *View) {
	r.teammates = r.teammates[:0]
	for i, states := range v.Ghosts {
		if i != v.Actor.Index() && len(states) > 0 && states[0].Status == pacman.Roaming {
			r.teammates = append(r.teammates, v.racer(i))
		}
	}
	cells := v.World.Maze().Cells()
	r.first, r.visited = resized(r.first, cells), resized(r.visited, cells)
	for cell := range r.first {
		r.first[cell] = notAsked
	}
}

// guarded returns the first time at which a teammate can kill in a cell.
func (r *race) guarded(maze *mazes.Maze, cell mazes.Cell) int {
	if r.first[cell] == notAsked {
		first := math.MaxInt32
		for i := range r.teammates {
			first = min(first, r.teammates[i].arrival(maze, cell))
		}
		r.first[cell] = int32(first)
	}
	return int(r.first[cell])
}

// territory returns Pac-Man's territory if he is in the cell from, given the teammates and the ghost itself.
func (r *race) territory(v *View, from mazes.Cell, self racer) (t territory) {
	maze, period, items := v.World.Maze(), v.World.PacmanPeriod(), v.Pacman.Items()
	if self.cell == from && self.harmless < 0 {
		return t
	}
	r.queue, r.visited[from] = append(r.queue[:0], from), true
	for head := 0; head < len(r.queue) && t.depth < territoryDepth; {
		end, leaves := len(r.queue), (t.depth+1)*period
		for ; head < end; head++ {
			for move := range maze.Exits(r.queue[head]).All() {
				cell := maze.Next(r.queue[head], move)
				if r.visited[cell] || r.guarded(maze, cell) < leaves || self.arrival(maze, cell) < leaves {
					continue
				}
				if r.queue, r.visited[cell] = append(r.queue, cell), true; maze.Exits(cell).Len() > 2 {
					t.junctions++
				}
				t.powerPellet = t.powerPellet || items[cell] > 0.5 && maze.Item(cell) == mazes.PowerPellet
			}
		}
		if len(r.queue) > end {
			t.depth++
		}
	}
	for _, cell := range r.queue {
		r.visited[cell] = false
	}
	t.cells = len(r.queue)
	return t
}
