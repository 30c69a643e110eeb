// Package render shows a moment of a game as text or as an image.
//
// A [Frame] says what to show: the true [Board], or an actor's [View] of it.
// [Frame.String] writes it as text, and a [Painter] paints it.
package render

import (
	"image"
	"math"
	"strings"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Frame is a picture to be drawn. It refers to its world and does not copy it.
type Frame struct {
	World *pacman.World
	// Window is the part of the maze to draw, in cells.
	Window image.Rectangle
	// Sees tells which cells are in sight. Nil means all.
	Sees func(mazes.Cell) bool
	// Beliefs, if set, has for each ghost the probability that it is in each
	// cell. Images tint the cells that are out of sight by it.
	Beliefs [][]float64
	// PacmanBelief, if set, is the same for Pac-Man, in place of Beliefs.
	PacmanBelief []float64
	// HidePacman leaves him out, as when no ghost of a team sees him.
	HidePacman bool
	// Caught draws Pac-Man as dead, as he always is in a lost game.
	Caught bool
}

// Board returns the frame that shows all of a world.
func Board(w *pacman.World) Frame {
	return Frame{World: w, Window: image.Rect(0, 0, w.Maze().Width(), w.Maze().Height())}
}

// View returns the frame that shows what an actor sees.
func View(obs *pacman.Observation) Frame {
	f := Board(&obs.World)
	if obs.Sight() != pacman.FullSight {
		f.Sees = obs.Sees
	}
	return f
}

// Around narrows the window to at most width by height cells, with the cell as
// near to its middle as the maze's edges allow. NoCell gives the top left corner.
func (f Frame) Around(cell mazes.Cell, width, height int) Frame {
	maze := f.World.Maze()
	var at mazes.Point
	if cell != mazes.NoCell {
		at = maze.Point(cell)
	}
	width, height = min(max(width, 0), maze.Width()), min(max(height, 0), maze.Height())
	x := min(max(at.X-width/2, 0), maze.Width()-width)
	y := min(max(at.Y-height/2, 0), maze.Height()-height)
	f.Window = image.Rect(x, y, x+width, y+height)
	return f
}

// String draws the frame a character to a cell, a row to a line:
//
//	%  wall      .  pellet         P  Pac-Man              G  ghost
//	-  door      o  power pellet   X  Pac-Man, dead        g  scared ghost
//	?  unseen    F  fruit                                  "  a ghost's eyes
func (f Frame) String() string {
	var text strings.Builder
	for y := f.Window.Min.Y; y < f.Window.Max.Y; y++ {
		for x := f.Window.Min.X; x < f.Window.Max.X; x++ {
			text.WriteByte(f.symbol(f.World.Maze().At(mazes.Point{X: x, Y: y})))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (f Frame) symbol(cell mazes.Cell) byte {
	w := f.World
	switch {
	case cell == mazes.NoCell:
		return '%'
	case cell == f.pacman() && f.dead():
		return 'X'
	case cell == f.pacman():
		return 'P'
	}
	if symbol := f.ghostSymbol(cell); symbol != 0 {
		return symbol
	}
	switch {
	case w.Maze().IsDoor(cell):
		return '-'
	case !f.sees(cell):
		return '?'
	case f.hasFruit(cell):
		return 'F'
	}
	return [...]byte{mazes.Empty: ' ', mazes.Pellet: '.', mazes.PowerPellet: 'o'}[w.Item(cell)]
}

// ghostSymbol returns the symbol of the most dangerous ghost in a cell, or 0.
func (f Frame) ghostSymbol(cell mazes.Cell) (symbol byte) {
	for i := range f.World.Ghosts() {
		switch ghost := f.World.Ghost(i); {
		case ghost.Cell != cell:
		case ghost.Status == pacman.Returning:
			symbol = max(symbol, '"')
		case ghost.Scared > 0:
			symbol = 'g'
		default:
			return 'G'
		}
	}
	return symbol
}

func (f Frame) pacman() mazes.Cell {
	if f.HidePacman {
		return mazes.NoCell
	}
	return f.World.Pacman()
}

func (f Frame) sees(cell mazes.Cell) bool { return f.Sees == nil || f.Sees(cell) }

func (f Frame) dead() bool { return f.Caught || f.World.Outcome() == pacman.Lost }

func (f Frame) hasFruit(cell mazes.Cell) bool {
	return f.World.Fruit() > 0 && cell == f.World.Maze().FruitCell()
}

// tint returns how strongly a probability colours a cell. The square root keeps
// a belief that is spread over the whole maze visible.
func tint(probability float64) float64 {
	if !(probability > 0) {
		return 0
	}
	return min(1.2*math.Sqrt(probability), 0.85)
}
