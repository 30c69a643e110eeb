package batch

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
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
	// Window is the planes of the 11 by 11 cells around Pac-Man, who is always in
	// the middle. Its shape is the same in every maze. [WindowOf] gives other sizes.
	Window Layout = "window"
)

// Validate returns an error unless the layout is [Vector], [Planes] or a [Window].
func (l Layout) Validate() error {
	if radius, ok := l.radius(); ok {
		return check.Range("the radius of the observation window", radius, 1, maxRadius)
	}
	return suggest.OneOf("observation", l, Vector, Planes, Window)
}

// Encoder writes Pac-Man's observations of one game as tensors. The shape fits
// the game's largest level; what a smaller one lacks is 0, or wall. An Encoder
// is immutable and safe to share.
type Encoder struct {
	layout Layout
	levels []levelTables
	size   int
	// These are the maxima over the levels.
	width, height, ghosts, items int

	rules  pacman.Rules
	sensor bool
	lives  scale
	// varied says that the maze or its start differs between episodes.
	varied bool
	// Only a window has a radius, and scratch planes to crop.
	radius  int
	scratch *sync.Pool
}

// NewEncoder returns an encoder for the game of a model.
func NewEncoder(model pacman.Model, layout Layout) (*Encoder, error) {
	return NewVariedEncoder(model, layout, variation.Options{})
}

// NewVariedEncoder returns an encoder with one shape for every episode of the model's game, as the options vary it.
func NewVariedEncoder(model pacman.Model, layout Layout, options variation.Options) (*Encoder, error) {
	if err := layout.Validate(); err != nil {
		return nil, err
	}
	rules := model.Rules()
	e := &Encoder{
		layout: layout, levels: make([]levelTables, model.Levels()), rules: rules, sensor: rules.Pacman.Sensor,
		lives: newScale(rules.Lives + min(rules.Scores.ExtraLifeAt, 1)), varied: options.RandomStart || options.Mazes != nil,
	}
	for number := range e.levels {
		l := e.newLevelTables(model.Maze(number), number)
		e.width, e.height = max(e.width, l.maze.Width()), max(e.height, l.maze.Height())
		e.levels[number], e.ghosts, e.items = l, max(e.ghosts, l.ghosts), max(e.items, int(l.items.most))
	}
	if options.Mazes != nil {
		bounds := options.Mazes.Bounds()
		if e.width, e.height = bounds.Width, bounds.Height; len(rules.Ghosts.Team) > 0 {
			e.ghosts = bounds.Ghosts
		}
	}
	if radius, ok := layout.radius(); ok {
		e.radius, e.scratch = radius, new(sync.Pool)
	}
	if e.varied {
		e.items = e.width * e.height
	} else {
		e.buildMazeTables()
	}
	e.size = 1
	for _, length := range e.Shape() {
		e.size *= length
	}
	return e, nil
}

// buildMazeTables builds each maze's tables once, however many levels play it.
func (e *Encoder) buildMazeTables() {
	for i := range e.levels {
		l := &e.levels[i]
		if first := slices.IndexFunc(e.levels, func(other levelTables) bool { return other.maze == l.maze }); first < i {
			l.positions, l.background = e.levels[first].positions, e.levels[first].background
		} else {
			e.addMazeTables(l)
		}
	}
}

// Shape returns the tensor's dimensions: its length, or its planes, height and width.
func (e *Encoder) Shape() []int {
	switch e.layout {
	case Vector:
		return []int{e.vectorSize()}
	case Planes:
		return []int{planeCount, e.height, e.width}
	}
	return []int{planeCount, 2*e.radius + 1, 2*e.radius + 1}
}

// Size returns how many numbers an observation takes.
func (e *Encoder) Size() int { return e.size }

// Bounds returns the least and the greatest value that a number can have.
func (e *Encoder) Bounds() (low, high float32) {
	if e.layout != Vector {
		return 0, 1
	}
	return -1, 1
}

// Labels names each number of a vector, or each plane.
func (e *Encoder) Labels() []string {
	if e.layout != Vector {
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
	e.encode(dst, obs, e.tablesFor(&obs.World, nil))
	return nil
}

// fits reports whether the world has the maze and ghosts of one of the encoder's levels.
func (e *Encoder) fits(w *pacman.World) bool {
	level := w.Level()
	if e.varied {
		return level < len(e.levels) && w.Maze().Width() <= e.width && w.Maze().Height() <= e.height && w.Ghosts() <= e.ghosts
	}
	return level < len(e.levels) && w.Maze() == e.levels[level].maze && w.Ghosts() == e.levels[level].ghosts
}

func (e *Encoder) encode(dst []float32, obs *pacman.Observation, l *levelTables) {
	switch {
	case e.layout == Planes:
		e.writePlanes(dst, obs, l)
	case e.layout != Vector:
		e.writeWindow(dst, obs, l)
	case e.varied:
		e.writePelletGrid(e.writeReadings(e.writeVector(dst, &obs.World, l), obs, l), &obs.World)
	default:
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
