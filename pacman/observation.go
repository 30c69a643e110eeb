package pacman

import (
	"math/bits"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/internal/peek"
)

func init() { peek.Ghosts = func(w *World) []GhostState { return w.ghosts[:w.Ghosts()] } }

// Observation is what one actor knows at a moment. It is a value.
//
// Its World is the true one with everything out of sight taken away: unseen
// ghosts are Absent, unseen cells are Empty, and an unseen Pac-Man is at NoCell.
// The score, the lives, the counts of pellets, the clocks and the last events
// are public. Under full sight nothing is taken away, and a planner can hand
// the World to the [Model] as it is.
type Observation struct {
	World
	viewer   Actor
	sight    Sight
	sensed   bool
	readings [mazes.MaxGhosts]uint16
}

// Viewer returns the actor whose observation this is.
func (o *Observation) Viewer() Actor { return o.viewer }

// Sight returns the viewer's sight.
func (o *Observation) Sight() Sight { return o.sight }

// Cell returns the viewer's own cell, or NoCell if this level has no such ghost.
func (o *Observation) Cell() mazes.Cell { return o.cellOf(o.viewer) }

// Legal returns the viewer's legal moves.
func (o *Observation) Legal() mazes.Moves { return o.legalMoves(o.viewer) }

// Sees reports whether the cell is in the viewer's sight.
func (o *Observation) Sees(cell mazes.Cell) bool {
	from := o.Cell()
	return from != mazes.NoCell && uint(cell) < uint(o.Maze().Cells()) && o.Sight().Sees(o.Maze(), from, cell)
}

func (w *World) cellOf(actor Actor) mazes.Cell {
	if actor == Pacman {
		return w.pacman
	}
	return w.Ghost(actor.Index()).Cell
}

// fill sets the observation to what the viewer sees of the world.
func (o *Observation) fill(w *World, viewer Actor, sight Sight) {
	o.World, o.viewer, o.sight = *w, viewer, sight
	o.sensed, o.readings = false, [mazes.MaxGhosts]uint16{}
	if sight == FullSight {
		return
	}
	l, from := w.level, w.cellOf(viewer)
	if from == mazes.NoCell {
		o.hideAll()
		return
	}
	o.hideGhosts(w, from)
	if viewer == Pacman {
		l.pacmanSees.hideItems(&o.World, from)
		return
	}
	l.ghostsSee.hideItems(&o.World, from)
	if o.pacman != mazes.NoCell && !sight.Sees(l.maze, from, o.pacman) {
		o.pacman, o.heading = mazes.NoCell, mazes.Stop
	}
}

// hideGhosts takes away the unseen ghosts, and the memories of the others.
func (o *Observation) hideGhosts(w *World, from mazes.Cell) {
	maze, all := w.Maze(), w.ghosts[:w.Ghosts()]
	shown, own := o.ghosts[:len(all)], o.viewer.Index()
	if o.sight == CorridorSight { // the default sight has its own loop, which calls nothing
		for i := range all {
			shown[i].mask(all[i].Cell != mazes.NoCell && maze.InLine(from, all[i].Cell), i == own)
		}
		return
	}
	for i := range all {
		shown[i].mask(all[i].Cell != mazes.NoCell && o.sight.Sees(maze, from, all[i].Cell), i == own)
	}
}

// mask removes what the observer cannot know of the ghost.
func (g *GhostState) mask(seen, itself bool) {
	if !seen {
		*g = absentGhost
	} else if !itself {
		g.Memory = 0
	}
}

// hideAll is for a viewer that is not on the board.
func (w *World) hideAll() {
	w.pacman, w.heading, w.items = mazes.NoCell, mazes.Stop, itemSet{}
	for i := range w.level.ghostCount {
		w.ghosts[i] = AbsentGhost()
	}
}

// The sensor's error e runs from -7 to 7, with weight 2^(7-|e|) out of 382.
const (
	sensorSpread = 7
	sensorWeight = 3<<sensorSpread - 2
)

// Reading returns the sensor's noisy Manhattan distance from Pac-Man to the
// cell of ghost i. It reports false unless the rules give the viewer a sensor.
func (o *Observation) Reading(i int) (distance int, ok bool) {
	if !o.sensed || uint(i) >= uint(o.level.ghostCount) {
		return 0, false
	}
	return int(o.readings[i]), true
}

// ReadingOdds returns the probability of a reading, given the true distance.
// A reading is the distance plus an error, or 0 if that would be negative.
func ReadingOdds(reading, distance int) float64 {
	weight := 0
	for e := -sensorSpread; e <= sensorSpread; e++ {
		if max(0, distance+e) == reading {
			weight += errorWeight(e)
		}
	}
	return float64(weight) / sensorWeight
}

func errorWeight(e int) int { return 1 << (sensorSpread - max(e, -e)) }

// readSensor takes a reading of each ghost. Looking twice gives the same readings.
func (o *Observation) readSensor(s *State) {
	random := randomAt(streamOf(^s.seed), s.tick) // another stream than the ghosts'
	o.sensed = s.pacman != mazes.NoCell
	for i := range s.level.ghostCount {
		if cell := s.ghosts[i].Cell; o.sensed && cell != mazes.NoCell {
			// Inverse transform sampling: walk up the errors until their weights pass the draw.
			draw, _ := bits.Mul32(random.bitsFor(i), sensorWeight)
			e := -sensorSpread
			for left := int(draw); left >= errorWeight(e); e++ {
				left -= errorWeight(e)
			}
			o.readings[i] = uint16(max(0, s.Maze().Manhattan(s.pacman, cell)+e))
		}
	}
}
