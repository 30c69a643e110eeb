package batch

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Actions is the number of moves. Action i is mazes.Move(i): N, E, S, W, Stop.
const Actions = int(mazes.Stop) + 1

// Layout is a way to write an observation as numbers.
type Layout string

const (
	// Vector is a row of numbers from -1 to 1: Pac-Man and the clocks, then each
	// ghost, then one for each pellet. It suits a network that plays one maze.
	Vector Layout = "vector"
	// Planes is a stack of pictures of the maze with values from 0 to 1, indexed
	// by plane, y and x. It suits a convolutional network.
	Planes Layout = "planes"
)

// Validate returns an error unless the layout is [Vector] or [Planes].
func (l Layout) Validate() error { return suggest.OneOf("observation", l, Vector, Planes) }

// Encoder writes Pac-Man's observations of one game as tensors. The shape fits
// the game's largest level; what a smaller one lacks is 0, or wall. An Encoder
// is immutable and safe to share.
type Encoder struct {
	layout Layout
	levels []levelTables
	size   int
	// These are the maxima over the levels.
	width, height, ghosts, items int

	sensor bool
	lives  scale
}

// NewEncoder returns an encoder for the game of a model.
func NewEncoder(model pacman.Model, layout Layout) (*Encoder, error) {
	if err := layout.Validate(); err != nil {
		return nil, err
	}
	rules := model.Rules()
	e := &Encoder{layout: layout, levels: newLevelTables(model), sensor: rules.Pacman.Sensor}
	e.lives = newScale(rules.Lives + min(rules.Scores.ExtraLifeAt, 1))
	for _, l := range e.levels {
		e.width, e.height = max(e.width, l.maze.Width()), max(e.height, l.maze.Height())
		e.ghosts, e.items = max(e.ghosts, l.ghosts), max(e.items, int(l.items.most))
	}
	if e.size = e.vectorSize(); layout == Planes {
		e.size = planeCount * e.height * e.width
	}
	e.buildMazeTables()
	return e, nil
}

// buildMazeTables builds each maze's tables once, however many levels play it.
func (e *Encoder) buildMazeTables() {
	for i := range e.levels {
		l := &e.levels[i]
		switch first := slices.IndexFunc(e.levels, func(other levelTables) bool { return other.maze == l.maze }); {
		case first < i:
			l.positions, l.background = e.levels[first].positions, e.levels[first].background
		case e.layout == Planes:
			l.background = newBackground(l.maze, e.width, e.height)
		default:
			l.positions = newPositions(l.maze)
		}
	}
}

// Shape returns the tensor's dimensions: its length, or its planes, height and width.
func (e *Encoder) Shape() []int {
	if e.layout == Planes {
		return []int{planeCount, e.height, e.width}
	}
	return []int{e.size}
}

// Size returns how many numbers an observation takes.
func (e *Encoder) Size() int { return e.size }

// Bounds returns the least and the greatest value that a number can have.
func (e *Encoder) Bounds() (low, high float32) {
	if e.layout == Planes {
		return 0, 1
	}
	return -1, 1
}

// Labels names each number of a vector, or each plane.
func (e *Encoder) Labels() []string {
	if e.layout == Planes {
		return slices.Clone(planeLabels[:])
	}
	return e.vectorLabels()
}

// Encode overwrites dst, which must hold [Encoder.Size] numbers, with the observation.
func (e *Encoder) Encode(dst []float32, obs *pacman.Observation) error {
	switch {
	case len(dst) != e.size:
		return fmt.Errorf("the buffer holds %d numbers, but an observation takes %d", len(dst), e.size)
	case obs.Viewer() != pacman.Pacman || obs.Pacman() == mazes.NoCell:
		return errors.New("only Pac-Man's own observations can be encoded")
	case !e.fits(&obs.World):
		return errors.New("the observation is of another game than the encoder's")
	}
	e.encode(dst, obs)
	return nil
}

// fits reports whether the world has the maze and ghosts of one of the encoder's levels.
func (e *Encoder) fits(w *pacman.World) bool {
	level := w.Level()
	return level < len(e.levels) && w.Maze() == e.levels[level].maze && w.Ghosts() == e.levels[level].ghosts
}

func (e *Encoder) encode(dst []float32, obs *pacman.Observation) {
	if l := &e.levels[obs.Level()]; e.layout == Planes {
		e.writePlanes(dst, obs, l)
	} else {
		writePellets(e.writeReadings(e.writeVector(dst, &obs.World, l), obs, l), &obs.World)
	}
}

// Mask returns, for each action, whether it is legal. Stop always is.
func Mask(obs *pacman.Observation) [Actions]bool { return masks[obs.Legal()] }

var masks = func() (table [1 << Actions][Actions]bool) {
	for set := range table {
		for move := range mazes.Moves(set).All() {
			table[set][move] = true
		}
	}
	return table
}()
