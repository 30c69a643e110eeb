package batch

import (
	"fmt"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The parts of a vector, in the order in which writePacman and writeGhosts fill them.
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

// place is a cell's position as shares of the maze's width and height.
type place struct{ x, y float32 }

func newPlaces(maze *mazes.Maze) []place {
	places := make([]place, maze.Cells())
	for cell := range places {
		at := maze.Point(mazes.Cell(cell))
		places[cell] = placeAt(maze, float64(at.X), float64(at.Y))
	}
	return places
}

func placeAt(maze *mazes.Maze, x, y float64) place {
	return place{float32(x / float64(maze.Width())), float32(y / float64(maze.Height()))}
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
		labels = append(labels, fmt.Sprintf("pellet %d", i))
	}
	return labels
}

func (e *Encoder) writeVector(dst []float32, obs *pacman.Observation, l *levelFacts, held []uint64) {
	at := l.places[obs.Pacman()]
	e.writePacman((*[pacmanNumbers]float32)(dst), obs, l, at)
	dst = dst[pacmanNumbers:]
	writeGhosts(dst[:e.ghosts*ghostNumbers], obs, l, at)
	dst = dst[e.ghosts*ghostNumbers:]
	for i := range e.readings() {
		distance, _ := obs.Reading(i)
		dst[0], dst = l.distance.of(distance), dst[1:]
	}
	var room [8]uint64 // keeps usual mazes off the heap
	if words := obs.AppendItemBits(room[:0]); len(held) == 0 {
		writeBits(dst, words)
	} else {
		updateBits(dst, words, held)
	}
}

func (e *Encoder) writePacman(out *[pacmanNumbers]float32, obs *pacman.Observation, l *levelFacts, at place) {
	out[0], out[1] = at.x, at.y
	*(*[4]float32)(out[2:]) = headings[obs.Heading()&7]
	writeFour(out[6:], uint64(l.maze.Exits(obs.Pacman())))
	out[10] = l.power.of(obs.Power())
	out[11] = e.lives.of(obs.Lives())
	out[12] = l.items.of(obs.PelletsLeft() + obs.PowerPelletsLeft())
	out[13] = e.level.of(obs.Level())
	out[14] = flag(obs.Fruit() > 0)
	out[15] = flag(obs.Scattering())
}

func writeGhosts(dst []float32, obs *pacman.Observation, l *levelFacts, pacmanAt place) {
	for i := range len(dst) / ghostNumbers {
		out, ghost := (*[ghostNumbers]float32)(dst[i*ghostNumbers:][:ghostNumbers]), obs.Ghost(i)
		if ghost.Status == pacman.Absent {
			*out = [ghostNumbers]float32{}
			continue
		}
		at := l.places[ghost.Cell]
		out[0], out[1], out[2] = 1, at.x-pacmanAt.x, at.y-pacmanAt.y
		*(*[4]float32)(out[3:]) = headings[ghost.Heading&7]
		out[7], out[8], out[9] = 0, 0, l.wait.of(int(ghost.Wait))
		if !ghost.Dangerous() {
			writeHarmless(out, obs.Ghost(i), l, pacmanAt)
		}
	}
}

// writeHarmless completes the numbers of a scared or eaten ghost, which may be between cells.
func writeHarmless(out *[ghostNumbers]float32, ghost pacman.GhostState, l *levelFacts, pacmanAt place) {
	x, y := ghost.Position(l.maze)
	at := placeAt(l.maze, x, y)
	out[1], out[2] = at.x-pacmanAt.x, at.y-pacmanAt.y
	out[7], out[8] = l.scared.of(int(ghost.Scared)), flag(ghost.Status == pacman.Returning)
}
