// Package pacbotframe has the layout of the PacBot server's message, and writes a world as one.
package pacbotframe

import (
	"encoding/binary"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The message's constants.
const (
	Size = 159
	// Paused is the Mode of a paused game. Otherwise it is 1 to scatter and 2 to chase.
	Paused = 0
	// ScatterLength and ChaseLength are the values of PhaseLength, which tells the phase even in a pause.
	ScatterLength = 60
	ChaseLength   = 180
	// Flag is the top bit of a ghost's Fright while it spawns, and of its Reversals while it is eaten.
	Flag = 0x80
	// Commands has the command for each direction, by [mazes.Move].
	Commands = "wdsa"

	fruitLength = 30
	offBoard    = 32
)

// The parts of [pacman.GhostState.Reversing]. A frame shows only the multiple of ReversesLater.
const (
	ReversesNext   = 1
	ReversesSecond = 2
	ReversesLater  = 4
	MaxReversals   = 63
)

// Message is the fields in their order on the wire, where they are big-endian.
type Message struct {
	Tick                                 uint16
	Period, Mode, PhaseLeft, PhaseLength uint8
	PenaltyIn, Score                     uint16
	Level, Lives, Chain                  uint8
	Ghosts                               [4]Ghost
	Pacman, Fruit                        Location
	FruitLeft, FruitLength               uint8
	Pellets                              [31]uint32
}

// Ghost is one ghost of a Message.
type Ghost struct {
	Location          Location
	Fright, Reversals uint8
}

// Location is a row and a column. Each has its coordinate in the low six bits,
// and the heading along its axis, from -1 to 1, in the top two.
type Location [2]uint8

// Absent is the location of what is not on the board.
func Absent() Location { return Location{offBoard, offBoard} }

func locate(maze *mazes.Maze, cell mazes.Cell, heading mazes.Move) Location {
	at, ahead := maze.Point(cell), heading.Offset()
	return Location{uint8(at.Y | ahead.Y<<6), uint8(at.X | ahead.X<<6)}
}

// Decode returns the point and the heading, and false for what is not on the board.
func (l Location) Decode() (at mazes.Point, heading mazes.Move, present bool) {
	at, heading = mazes.Point{X: int(l[1] & 63), Y: int(l[0] & 63)}, mazes.Stop
	for move := range mazes.Directions.All() {
		if move.Offset() == (mazes.Point{X: int(int8(l[1]) >> 6), Y: int(int8(l[0]) >> 6)}) {
			heading = move
		}
	}
	return at, heading, at.X < offBoard && at.Y < offBoard
}

// Of describes a world of pacbot2 in which each ghost has drawn its next move.
func Of(w *pacman.World, next [4]mazes.Move) Message {
	s, maze := w.Snapshot(), w.Maze()
	m := Message{
		Tick: uint16(s.Tick), Period: uint8(w.GhostPeriod(0)), Mode: uint8(s.Phase + 1),
		PhaseLeft: uint8(s.PhaseLeft), PhaseLength: [...]uint8{ScatterLength, ChaseLength}[s.Phase],
		PenaltyIn: uint16(s.PenaltyIn), Score: uint16(s.Score), Level: uint8(s.Level + 1), Lives: uint8(s.Lives), Chain: uint8(s.Chain),
		Pacman: locate(maze, s.Pacman, s.Heading), Fruit: Absent(), FruitLeft: uint8(s.FruitLeft), FruitLength: fruitLength,
	}
	if s.FruitLeft > 0 {
		m.Fruit = locate(maze, maze.FruitCell(), mazes.Stop)
	}
	for i, g := range s.Ghosts {
		ghost := Ghost{Absent(), uint8(g.Scared), g.Reversing / ReversesLater}
		switch g.Status {
		case pacman.Roaming:
			ghost.Location = locate(maze, g.Cell, next[i])
			// A ghost spawns until it has moved on from the cell outside the door, which is Blinky's start.
			if maze.InHouse(g.Cell) || g.Cell == maze.GhostStarts()[0] && (g.Heading == mazes.North || g.Heading == mazes.Stop) {
				ghost.Fright |= Flag
			}
		case pacman.Returning:
			ghost.Fright, ghost.Reversals = Flag, ghost.Reversals|Flag
		}
		m.Ghosts[i] = ghost
	}
	for _, cell := range s.Items {
		at := maze.Point(cell)
		m.Pellets[at.Y] |= 1 << at.X
	}
	return m
}

// Bytes returns the message as it is sent.
func (m *Message) Bytes() []byte {
	data, _ := binary.Append(nil, binary.BigEndian, m) // cannot fail: every field has a fixed size
	return data
}

// NextMoves returns the moves that ghost i may make next. The world is a copy, in which it is made due.
func NextMoves(model pacman.Model, w pacman.World, i int) mazes.Moves {
	g := w.Ghost(i)
	if g.Wait = -1; g.Status != pacman.Roaming || w.SetGhost(i, g) != nil {
		return mazes.Only(mazes.Stop)
	}
	return model.Odds(&w).Possible()
}

// Tick makes Pac-Man's move and the ghosts' that follow. A ghost that could make several makes the first.
func Tick(model pacman.Model, w *pacman.World, move mazes.Move) {
	for model.Apply(w, move); model.Turn(w) != pacman.Pacman; {
		model.Apply(w, model.Odds(w).Possible().First())
	}
}
