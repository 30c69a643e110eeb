package pacbot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/mazes"
)

// ErrFrameSize is wrapped by the error for a message that is not of the server's 159 bytes.
var ErrFrameSize = errors.New("a frame has the wrong size")

// Frame is the message that the server sends on each tick. Its timers count
// beats, which are the ticks on which the ghosts move.
type Frame struct {
	// Tick stands still while the game is Paused.
	Tick   int
	Paused bool
	// Period is the ticks from one beat to the next.
	Period int
	// Chasing is false in a scatter phase.
	Chasing                         bool
	PhaseLeft, PenaltyIn, FruitLeft int
	// Level counts from 1.
	Score, Level, Lives int
	// Chain counts the ghosts eaten on the last power pellet.
	Chain int
	// Pacman is absent from a death or the last pellet until the next beat.
	Pacman Place
	// Ghosts has Blinky, Pinky, Inky and Clyde.
	Ghosts [4]Ghost
	// Pellets has a word for each row, in which bit x is set if column x has a pellet of either kind.
	Pellets [31]uint32
}

// Place is where an actor is.
type Place struct {
	At mazes.Point
	// Heading is the way that Pac-Man faces, or the move that a ghost makes next.
	Heading mazes.Move
	Absent  bool
}

// Ghost is one ghost of a [Frame].
type Ghost struct {
	Place
	// Fright is the beats for which it stays edible, and Reversals how many more times it must turn back.
	Fright, Reversals int
	// Spawning lasts until it has left the house. An Eaten ghost is absent until the next beat.
	Spawning, Eaten bool
}

// ParseFrame reads one of the server's messages, which must be of exactly 159 bytes.
func ParseFrame(message []byte) (Frame, error) {
	const olderSize = 152
	switch size := len(message); size {
	case pacbotframe.Size:
	case olderSize:
		return Frame{}, fmt.Errorf("%w: %d bytes, not %d. That is the frame of a server from before August 2024: update Pacbot-2", ErrFrameSize, size, pacbotframe.Size)
	default:
		return Frame{}, fmt.Errorf("%w: %d bytes, not %d. Is this a Pacbot-2 server?", ErrFrameSize, size, pacbotframe.Size)
	}
	var m pacbotframe.Message
	_, _ = binary.Decode(message, binary.BigEndian, &m) // cannot fail: the size is right
	f := Frame{
		Tick: int(m.Tick), Paused: m.Mode == pacbotframe.Paused, Period: int(m.Period), Chasing: m.PhaseLength == pacbotframe.ChaseLength,
		PhaseLeft: int(m.PhaseLeft), PenaltyIn: int(m.PenaltyIn), FruitLeft: int(m.FruitLeft),
		Score: int(m.Score), Level: int(m.Level), Lives: int(m.Lives), Chain: int(m.Chain), Pacman: placeOf(m.Pacman), Pellets: m.Pellets,
	}
	for i, g := range m.Ghosts {
		const flag = pacbotframe.Flag
		f.Ghosts[i] = Ghost{placeOf(g.Location), int(g.Fright &^ flag), int(g.Reversals &^ flag), g.Fright&flag != 0, g.Reversals&flag != 0}
	}
	return f, nil
}

func placeOf(l pacbotframe.Location) Place {
	if at, heading, present := l.Decode(); present {
		return Place{At: at, Heading: heading}
	}
	return Place{Heading: mazes.Stop, Absent: true}
}

// Over reports whether the game has ended: the lives are gone, or the server's clock has run out.
func (f *Frame) Over() bool { return f.Lives == 0 || f.Tick == math.MaxUint16 }

func (f *Frame) hasPellet(at mazes.Point) bool { return f.Pellets[at.Y]>>at.X&1 != 0 }

func (f *Frame) pelletsLeft() (count int) {
	for _, row := range f.Pellets {
		count += bits.OnesCount32(row)
	}
	return count
}
