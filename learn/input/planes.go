package input

import (
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Planes shows the whole raw board, one-hot, with a plane for each thing that a
// cell can hold. A move's row marks Pac-Man's cell on a plane of that move's
// own. A network for it fits only mazes of one size, and learns slowly.
func Planes() Encoding {
	var l layout
	p := &planes{status: l.status()}
	p.first = int(l)
	return Encoding{
		Name: "planes",
		Size: func(maze *mazes.Maze) int { return p.first + (numChannels+5)*maze.Width()*maze.Height() },
		New:  func() Encoder { return p },
	}
}

type planes struct {
	status status
	first  int
}

func (p *planes) Encode(v *View, in *nn.Input) {
	maze := v.World.Maze()
	add := func(plane int, cell mazes.Cell, value float32) {
		at := maze.Point(cell)
		in.Add(p.first+(plane*maze.Height()+at.Y)*maze.Width()+at.X, value)
	}
	p.status.addShared(v, in)
	for cell := range mazes.Cell(maze.Cells()) {
		add(int(v.World.Item(cell)), cell, 1)
	}
	for _, states := range v.Ghosts {
		for i := range states {
			if h := &states[i]; h.Status != pacman.Returning {
				add(channelOf(h), h.Cell, h.Probability)
			}
		}
	}
	for move := range v.Moves.All() {
		p.status.newRow(v, move, in)
		add(numChannels+int(move), v.World.Pacman(), 1)
	}
}
