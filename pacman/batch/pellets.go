package batch

import "github.com/pacrl/pacrl/pacman"

// stackWords sizes a bit set on the stack, which holds up to 512 pellets.
const stackWords = 8

// writePellets fills dst with a number for each pellet, and with 0 past the last.
func writePellets(dst []float32, w *pacman.World) {
	words := w.AppendItemBits(make([]uint64, 0, stackWords))
	known := min(len(dst), 64*len(words))
	expandBits(dst[:known], words, words)
	clear(dst[known:])
}

// writePelletGrid fills dst with a number for each place in the grid, which
// means the same in every maze and from every start.
func (e *Encoder) writePelletGrid(dst []float32, w *pacman.World) {
	clear(dst)
	maze := w.Maze()
	for cell := range w.Items() {
		at := maze.Point(cell)
		dst[at.Y*e.width+at.X] = 1
	}
}
