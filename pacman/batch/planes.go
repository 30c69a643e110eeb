package batch

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	wallPlane = iota
	sightPlane
	pelletPlane
	powerPelletPlane
	fruitPlane
	pacmanPlane
	behindPacmanPlane
	ghostPlane
	scaredPlane
	eatenPlane
	behindGhostPlane
	planeCount
)

var planeLabels = [planeCount]string{
	"walls", "in sight", "pellets", "power pellets", "fruit", "pacman", "behind pacman",
	"dangerous ghosts", "scared ghosts", "eaten ghosts", "behind ghosts",
}

// doorValue sets a door, which Pac-Man cannot pass, apart from a wall.
const doorValue = 0.5

// background is what never changes in the planes of a maze.
type background struct {
	// planes are the walls, and the cells in sight under full sight.
	planes []float32
	// offsets has each cell's index within a plane.
	offsets []int32
	// wrapsX and wrapsY say that a tunnel leads across or down.
	wrapsX, wrapsY bool
}

func newBackground(maze *mazes.Maze, width, height int) *background {
	b := &background{planes: make([]float32, 2*width*height), offsets: make([]int32, maze.Cells())}
	walls, floor := b.planes[:width*height], b.planes[width*height:]
	for i := range walls {
		walls[i] = 1
	}
	for cell := range mazes.Cell(maze.Cells()) {
		at := maze.Point(cell)
		offset := at.Y*width + at.X
		b.offsets[cell], walls[offset], floor[offset] = int32(offset), doorValue*flag(maze.IsDoor(cell)), 1
	}
	b.wrapsX, b.wrapsY = tunnels(maze)
	return b
}

// canvas is the planes being written.
type canvas struct {
	numbers []float32
	area    int
	level   *levelTables
}

func (c *canvas) at(plane int, cell mazes.Cell) *float32 {
	return &c.numbers[plane*c.area+int(c.level.background.offsets[cell])]
}

// markBehind shows an actor's heading by marking the cell behind it.
func (c *canvas) markBehind(plane int, cell mazes.Cell, heading mazes.Move) {
	if behind := cellBehind(c.level.maze, cell, heading); behind != mazes.NoCell {
		*c.at(plane, behind) = 1
	}
}

func cellBehind(maze *mazes.Maze, cell mazes.Cell, heading mazes.Move) mazes.Cell {
	if heading == mazes.Stop {
		return mazes.NoCell
	}
	return maze.Neighbour(cell, heading.Reverse())
}

func planeOf(item mazes.Item) int {
	if item == mazes.Pellet {
		return pelletPlane
	}
	return powerPelletPlane
}

// showFright writes the share of a ghost's fright that is left. Of two ghosts in
// a cell, it shows the one that turns dangerous first.
func showFright(value *float32, left float32) {
	if *value == 0 || left < *value {
		*value = left
	}
}

func (e *Encoder) writePlanes(dst []float32, obs *pacman.Observation, l *levelTables) {
	c := canvas{numbers: dst, area: e.width * e.height, level: l}
	if obs.Sight() == pacman.FullSight {
		clear(dst[copy(dst, l.background.planes):])
	} else {
		clear(dst[copy(dst, l.background.planes[:c.area]):])
		for cell := range obs.Sight().Cells(l.maze, obs.Pacman()) {
			*c.at(sightPlane, cell) = 1
		}
	}
	for cell, item := range obs.Items() {
		*c.at(planeOf(item), cell) = 1
	}
	if obs.Fruit() > 0 {
		*c.at(fruitPlane, l.maze.FruitCell()) = 1
	}
	*c.at(pacmanPlane, obs.Pacman()) = 1
	c.markBehind(behindPacmanPlane, obs.Pacman(), obs.Heading())
	for i := range l.ghosts {
		c.drawGhost(obs.Ghost(i))
	}
}

func (c *canvas) drawGhost(ghost pacman.GhostState) {
	switch {
	case ghost.Status == pacman.Absent:
		return
	case ghost.Status == pacman.Returning:
		*c.at(eatenPlane, ghost.Cell) = 1
	case ghost.Dangerous():
		*c.at(ghostPlane, ghost.Cell) = 1
	default:
		showFright(c.at(scaredPlane, ghost.Cell), c.level.scared.of(int(ghost.Scared)))
	}
	c.markBehind(behindGhostPlane, ghost.Cell, ghost.Heading)
}
