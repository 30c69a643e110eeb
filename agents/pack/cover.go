package pack

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// cover has the earliest time at which a ghost could be in each cell, in ticks from Pac-Man's next move.
type cover struct {
	reverses bool
	world    *pacman.World
	search   bfs.Search
	// byTeammates leaves out the ghost that is choosing, and byAll has it after its move.
	byTeammates, byAll []int
	// steps has the distances from the ghost that was last added, which is the one choosing.
	steps []int
}

func (c *cover) reset(w *pacman.World) {
	cells := w.Maze().Cells()
	c.world, c.steps = w, slices.Grow(c.steps[:0], cells)[:cells]
	c.byTeammates = slices.Grow(c.byTeammates[:0], cells)[:cells]
	for cell := range c.byTeammates {
		c.byTeammates[cell] = math.MaxInt
	}
}

func (c *cover) addTeammate(i int, ghost pacman.GhostState) { c.add(c.byTeammates, i, ghost) }

func (c *cover) setMover(i int, ghost pacman.GhostState) {
	c.byAll = append(c.byAll[:0], c.byTeammates...)
	c.add(c.byAll, i, ghost)
}

// add lowers each cell's arrival time to that of ghost i. A scared ghost guards nothing until the fright ends.
func (c *cover) add(arrival []int, i int, ghost pacman.GhostState) {
	maze, period, earliest := c.world.Maze(), c.world.GhostPeriod(i), math.MinInt
	if ghost.Scared > 0 {
		earliest = c.world.Power()
	}
	for cell := range c.steps {
		c.steps[cell] = len(c.steps) // for cells that it could reach only by turning back
	}
	moves := maze.Exits(ghost.Cell)
	if ahead := moves.Without(ghost.Heading.Reverse()); ahead != 0 && !c.reverses {
		moves = ahead
	}
	c.search.Start(maze, ghost.Cell)
	for at, ok := c.search.Next(); ok; at, ok = c.search.Next() {
		c.steps[at.Cell] = at.Steps
		arrival[at.Cell] = min(arrival[at.Cell], max(earliest, int(ghost.Wait)+(at.Steps-1)*period))
		c.search.Spread(at, moves)
		moves = mazes.Directions
	}
}

// room counts the cells that Pac-Man could walk to from a cell, and leave again, before any ghost arrives.
func (c *cover) room(from mazes.Cell, items []float64, powerPelletRoom float64) (room float64) {
	maze, period := c.world.Maze(), c.world.PacmanPeriod()
	c.search.Start(maze, from)
	for at, ok := c.search.Next(); ok; at, ok = c.search.Next() {
		if c.byAll[at.Cell] < at.Steps*period {
			continue
		}
		if room++; maze.Item(at.Cell) == mazes.PowerPellet {
			room += float64(powerPelletRoom * items[at.Cell])
		}
		c.search.Spread(at, mazes.Directions)
	}
	return room
}
