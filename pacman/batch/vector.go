package batch

import (
	"fmt"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The parts of a vector, in the order in which writePacman and writeGhost fill them.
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

func (e *Encoder) writeVector(dst []float32, obs *pacman.Observation, l *levelFacts) {
	at := l.maze.Point(obs.Pacman())
	e.writePacman((*[pacmanNumbers]float32)(dst), obs, l, at)
	dst = dst[pacmanNumbers:]
	for i := range e.ghosts {
		if out, ghost := (*[ghostNumbers]float32)(dst), obs.Ghost(i); ghost.Status == pacman.Absent {
			*out = [ghostNumbers]float32{}
		} else {
			writeGhost(out, &ghost, l, at)
		}
		dst = dst[ghostNumbers:]
	}
	for i := range e.readings() {
		distance, _ := obs.Reading(i)
		dst[0], dst = share(distance, l.perDistance), dst[1:]
	}
	var room [8]uint64 // keeps usual mazes off the heap
	writeBits(dst, obs.AppendItemBits(room[:0]))
}

func (e *Encoder) writePacman(out *[pacmanNumbers]float32, obs *pacman.Observation, l *levelFacts, at mazes.Point) {
	out[0], out[1] = float32(at.X)*l.perColumn, float32(at.Y)*l.perRow
	writeMoves(out[2:6], mazes.Only(obs.Heading()))
	writeMoves(out[6:10], l.maze.Exits(obs.Pacman()))
	out[10] = share(obs.Power(), l.perPowerTick)
	out[11] = share(obs.Lives(), e.perLife)
	out[12] = share(obs.PelletsLeft()+obs.PowerPelletsLeft(), l.perItem)
	out[13] = share(obs.Level(), e.perLevel)
	out[14] = flag(obs.Fruit() > 0)
	out[15] = flag(obs.Scattering())
}

func writeGhost(out *[ghostNumbers]float32, ghost *pacman.GhostState, l *levelFacts, pacmanAt mazes.Point) {
	at := l.maze.Point(ghost.Cell)
	dx, dy := float32(at.X-pacmanAt.X), float32(at.Y-pacmanAt.Y)
	if ghost.Between {
		ahead := ghost.Heading.Offset()
		dx, dy = dx+float32(ahead.X)/2, dy+float32(ahead.Y)/2
	}
	out[0], out[1], out[2] = 1, dx*l.perColumn, dy*l.perRow
	writeMoves(out[3:7], mazes.Only(ghost.Heading))
	out[7] = share(int(ghost.Scared), l.perScaredUnit)
	out[8] = flag(ghost.Status == pacman.Returning)
	out[9] = share(int(ghost.Wait), l.perWait)
}

// writeMoves writes four numbers, 1 for each direction in the set.
func writeMoves(dst []float32, moves mazes.Moves) {
	*(*[4]float32)(dst) = nibbles[moves&mazes.Directions]
}

// writeBits fills dst with a number for each bit, and with 0 past the last word.
func writeBits(dst []float32, words []uint64) {
	for _, word := range words {
		if len(dst) < 64 {
			for ; len(dst) >= 4; dst, word = dst[4:], word>>4 {
				*(*[4]float32)(dst) = nibbles[word&15]
			}
			copy(dst, nibbles[word&15][:])
			return
		}
		for out, i := (*[64]float32)(dst), 0; i < 64; i, word = i+4, word>>4 {
			*(*[4]float32)(out[i:]) = nibbles[word&15]
		}
		dst = dst[64:]
	}
	clear(dst)
}

// nibbles spells out every four bits as numbers, so that one store writes them all.
var nibbles = func() (table [16][4]float32) {
	for bits := range table {
		for i := range table[bits] {
			table[bits][i] = float32(bits >> i & 1)
		}
	}
	return table
}()
