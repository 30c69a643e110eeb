package batch

import (
	"fmt"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The parts of a vector, in the order in which writeVector and writeGhosts fill them.
var (
	pacmanLabels = [...]string{
		"x", "y", "heading N", "heading E", "heading S", "heading W", "open N", "open E", "open S", "open W",
		"power", "lives", "pellets left", "level", "fruit", "scattering",
	}
	ghostLabels = [...]string{
		"seen", "dx", "dy", "heading N", "heading E", "heading S", "heading W", "scared", "eaten", "wait",
	}
)

const (
	pacmanNumbers = len(pacmanLabels)
	ghostNumbers  = len(ghostLabels)
)

// position is a cell's position as shares of the maze's width and height, and its exits.
type position struct {
	x, y  float32
	exits mazes.Moves
}

func newPositions(maze *mazes.Maze) []position {
	positions := make([]position, maze.Cells())
	for cell := range positions {
		at := maze.Point(mazes.Cell(cell))
		positions[cell] = positionAt(maze, float64(at.X), float64(at.Y))
		positions[cell].exits = maze.Exits(mazes.Cell(cell))
	}
	return positions
}

func positionAt(maze *mazes.Maze, x, y float64) position {
	return position{x: float32(x / float64(maze.Width())), y: float32(y / float64(maze.Height()))}
}

// headings is indexed by a move, and padded to spare a bounds check.
var headings = [8][4]float32{mazes.North: {0: 1}, mazes.East: {1: 1}, mazes.South: {2: 1}, mazes.West: {3: 1}}

func (e *Encoder) readings() int {
	if e.sensor {
		return e.ghosts
	}
	return 0
}

func (e *Encoder) vectorSize() int {
	return pacmanNumbers + e.ghosts*ghostNumbers + e.readings() + e.items
}

func (e *Encoder) vectorLabels() []string {
	labels := append(make([]string, 0, e.size), pacmanLabels[:]...)
	for i := range e.ghosts {
		for _, label := range ghostLabels {
			labels = append(labels, fmt.Sprintf("%v %s", pacman.Ghost(i), label))
		}
	}
	for i := range e.readings() {
		labels = append(labels, fmt.Sprintf("%v reading", pacman.Ghost(i)))
	}
	for i := range e.items {
		if e.varied {
			labels = append(labels, fmt.Sprintf("pellet at %d,%d", i%e.width, i/e.width))
		} else {
			labels = append(labels, fmt.Sprintf("pellet %d", i))
		}
	}
	return labels
}

// writeVector writes all but the pellets, and returns the rest of dst, which is
// for them. The world must hold only what Pac-Man sees.
func (e *Encoder) writeVector(dst []float32, w *pacman.World, l *levelTables) []float32 {
	out, here := (*[pacmanNumbers]float32)(dst), &l.positions[w.Pacman()]
	out[0], out[1] = here.x, here.y
	*(*[4]float32)(out[2:]) = headings[w.Heading()&7]
	*(*[4]float32)(out[6:]) = nibbles[here.exits&15]
	out[10] = l.power.of(w.Power())
	out[11] = e.lives.of(w.Lives())
	out[12] = l.items.of(w.PelletsLeft() + w.PowerPelletsLeft())
	out[13] = l.progress
	out[14] = flag(w.Fruit() > 0)
	out[15] = flag(w.Scattering())
	end := pacmanNumbers + e.ghosts*ghostNumbers
	if harmless := writeGhosts(dst[pacmanNumbers:end], w, l, here); harmless {
		writeHarmless(dst[pacmanNumbers:end], w, l, here)
	}
	return dst[end:]
}

// writeGhosts writes every ghost as dangerous, and reports whether any is scared or
// eaten. Leaving those to a second pass keeps this loop in registers.
func writeGhosts(dst []float32, w *pacman.World, l *levelTables, here *position) (harmless bool) {
	for i := 0; len(dst) >= ghostNumbers; i, dst = i+1, dst[ghostNumbers:] {
		out, ghost := (*[ghostNumbers]float32)(dst), w.Ghost(i)
		if ghost.Status == pacman.Absent {
			*out = [ghostNumbers]float32{}
			continue
		}
		at := &l.positions[ghost.Cell]
		out[0], out[1], out[2] = 1, at.x-here.x, at.y-here.y
		*(*[4]float32)(out[3:]) = headings[ghost.Heading&7]
		out[7], out[8], out[9] = 0, 0, l.wait.of(int(ghost.Wait))
		harmless = harmless || ghost.Scared > 0 || ghost.Status == pacman.Returning
	}
	return harmless
}

// writeHarmless completes the numbers of scared and eaten ghosts, which may be between cells.
func writeHarmless(dst []float32, w *pacman.World, l *levelTables, here *position) {
	for i := range l.ghosts {
		if ghost, out := w.Ghost(i), dst[i*ghostNumbers:]; out[0] != 0 { // it is seen
			x, y := ghost.Position(l.maze)
			at := positionAt(l.maze, x, y)
			out[1], out[2] = at.x-here.x, at.y-here.y
			out[7], out[8] = l.scared.of(int(ghost.Scared)), flag(ghost.Status == pacman.Returning)
		}
	}
}

// writeReadings returns the rest of dst.
func (e *Encoder) writeReadings(dst []float32, obs *pacman.Observation, l *levelTables) []float32 {
	for i := range e.readings() {
		distance, _ := obs.Reading(i)
		dst[i] = l.distance.of(distance)
	}
	return dst[e.readings():]
}
