package input

import (
	"math"

	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Window shows the raw board: the 11x11 cells round Pac-Man, and coarse counts
// over the whole maze. For each move the picture is turned so that the move
// points north. It holds no maze distance and no look-ahead, and suits any maze.
func Window() Encoding {
	size := newWindow().size
	return Encoding{Name: "window", Size: func(*mazes.Maze) int { return size }, New: func() Encoder { return newWindow() }}
}

// The channels of a cell. The first three are the values of [mazes.Item].
const (
	floorChannel = iota
	pelletChannel
	powerChannel
	preyChannel
	ghostChannel // and one more for each heading
	numChannels  = ghostChannel + 5
)

const (
	windowRadius = 5
	windowSide   = 2*windowRadius + 1
	// The coarse grid cuts each axis at 0.5, 3.5 and 8.5 cells from Pac-Man.
	coarseRadius   = 3
	coarseSide     = 2*coarseRadius + 1
	coarseChannels = ghostChannel // pellets, power pellets, prey and ghosts
)

type window struct {
	size         int
	status       status
	fine, coarse int
	marks        []mark
}

// mark is something on the board, at an offset from Pac-Man.
type mark struct {
	x, y    int
	channel int
	value   float32
}

func newWindow() *window {
	var l layout
	w := &window{status: l.status(), fine: l.take(numChannels * windowSide * windowSide), coarse: l.take(coarseChannels * coarseSide * coarseSide)}
	w.size = int(l)
	return w
}

func (w *window) Encode(v *View, in *nn.Input) {
	inWindow := w.measure(v)
	w.status.addShared(v, in)
	for move := range v.Moves.All() {
		w.status.newRow(v, move, in)
		if move == mazes.Stop {
			move = v.World.Heading() % mazes.Stop
		}
		// Turned, the move's direction is -y, and the direction to its right is +x.
		forward, right := move.Offset(), move.Right().Offset()
		for i, m := range w.marks {
			x, y := m.x*right.X+m.y*right.Y, -(m.x*forward.X + m.y*forward.Y)
			if i >= inWindow {
				in.Add(w.coarse+(m.channel*coarseSide+y+coarseRadius)*coarseSide+x+coarseRadius, m.value)
				continue
			}
			if heading := mazes.Move(m.channel - ghostChannel); m.channel >= ghostChannel && heading != mazes.Stop {
				m.channel = ghostChannel + int((heading+4-move)%4)
			}
			in.Add(w.fine+(m.channel*windowSide+y+windowRadius)*windowSide+x+windowRadius, m.value)
		}
	}
}

// measure lists the marks of the window, whose number it returns, and then those of the coarse grid.
func (w *window) measure(v *View) (inWindow int) {
	maze := v.World.Maze()
	centre := maze.Point(v.World.Pacman())
	w.marks = w.marks[:0]
	for y := -windowRadius; y <= windowRadius; y++ {
		for x := -windowRadius; x <= windowRadius; x++ {
			if cell := maze.At(mazes.Point{X: centre.X + x, Y: centre.Y + y}); cell != mazes.NoCell && !maze.InHouse(cell) {
				w.marks = append(w.marks, mark{x, y, int(v.World.Item(cell)), 1})
			}
		}
	}
	var counts [coarseChannels][coarseSide][coarseSide]float32
	for cell, item := range v.World.Items() {
		at := maze.Point(cell)
		counts[item-1][coarse(at.Y-centre.Y)][coarse(at.X-centre.X)]++
	}
	for _, states := range v.Ghosts {
		for i := range states {
			h, at := &states[i], maze.Point(states[i].Cell)
			x, y, channel := at.X-centre.X, at.Y-centre.Y, channelOf(h)
			if h.Status == pacman.Returning {
				continue
			}
			counts[min(channel, ghostChannel)-1][coarse(y)][coarse(x)] += h.Probability
			if max(x, -x, y, -y) <= windowRadius {
				w.marks = append(w.marks, mark{x, y, channel, h.Probability})
			}
		}
	}
	inWindow = len(w.marks)
	for channel := range counts {
		for y := range coarseSide {
			for x, count := range &counts[channel][y] {
				if count > 0 { // the fourth root keeps one last pellet as plain as many
					w.marks = append(w.marks, mark{x - coarseRadius, y - coarseRadius, channel, float32(math.Sqrt(math.Sqrt(float64(count))))})
				}
			}
		}
	}
	return inWindow
}

// coarse returns the row or column of the coarse grid that an offset falls in.
func coarse(offset int) int {
	const edge = len(coarseOf) / 2
	return coarseOf[max(-edge, min(offset, edge))+edge]
}

var coarseOf = [...]int{0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 4, 4, 5, 5, 5, 5, 5, 6}

func channelOf(h *Hypothesis) int {
	if h.Scared > 0 {
		return preyChannel
	}
	return ghostChannel + int(h.Heading)
}
