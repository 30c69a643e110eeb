package record

import "github.com/pacrl/pacrl/pacman"

// Frame is a state as "pacrl replay --json" prints it. Positions are [x, y].
type Frame struct {
	Step  int `json:"step"`
	Score int `json:"score"`
	// Pellets leaves out the power pellets.
	Pellets int          `json:"pellets"`
	Pacman  [2]int       `json:"pacman"`
	Ghosts  []GhostFrame `json:"ghosts"`
	Outcome string       `json:"outcome"`
}

// GhostFrame is one ghost of a [Frame].
type GhostFrame struct {
	// At ends in .5 for a ghost between cells.
	At [2]float64 `json:"at"`
	// Scared counts the ghost's own moves.
	Scared int `json:"scared"`
}

// NewFrame describes a state.
func NewFrame(s pacman.State) Frame {
	at := s.Maze().Point(s.Pacman())
	frame := Frame{
		Step: s.Steps(), Score: s.Score(), Pellets: s.PelletsLeft(), Pacman: [2]int{at.X, at.Y},
		Ghosts: make([]GhostFrame, s.Ghosts()), Outcome: s.Outcome().String(),
	}
	for i := range frame.Ghosts {
		x, y := s.Ghost(i).Position(s.Maze())
		frame.Ghosts[i] = GhostFrame{At: [2]float64{x, y}, Scared: s.ScaredMoves(i)}
	}
	return frame
}
