package pacman

import (
	"fmt"
	"iter"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// World is everything on the board. It is a value: assignment copies it.
// Worlds come from [Model.Start], a [State] or an [Observation]; the zero
// World is not usable.
type World struct {
	level *level
	score int
	tick  int // when Pac-Man moves next; every wait and timer counts from here
	steps int

	pacman      mazes.Cell
	heading     mazes.Move
	outcome     Outcome
	lives       int16
	pelletsLeft int32
	powerLeft   int32
	events      Events
	clocks

	items  itemSet
	_      uint64 // aligns the ghosts to 16 bytes, as the kernel reads them and a copy writes them
	ghosts [mazes.MaxGhosts]GhostState
}

// Events is what has happened since the start of Pac-Man's last move.
// Every actor is told.
type Events struct {
	// DeathCell is where Pac-Man died, if he did.
	DeathCell mazes.Cell
	// GhostsEaten has bit i set if ghost i was eaten.
	GhostsEaten uint16
	// Ate is what Pac-Man found in his new cell.
	Ate      mazes.Item
	AteFruit bool
	// Cleared means that a board was cleared: the next level begins, or the game is won.
	Cleared bool
	// Died means that Pac-Man lost a life, to the ghost with index Killer.
	Died   bool
	Killer uint8
}

// Maze returns the maze of the current level.
func (w *World) Maze() *mazes.Maze { return w.mustLevel().maze }

// Level returns the current level, counted from 0.
func (w *World) Level() int { return w.mustLevel().number }

// Score returns the points so far.
func (w *World) Score() int { return w.score }

// Lives returns the lives left, the current one included.
func (w *World) Lives() int { return int(w.lives) }

// Tick returns the time of Pac-Man's next move.
func (w *World) Tick() int { return w.tick }

// Steps returns how many moves Pac-Man has made.
func (w *World) Steps() int { return w.steps }

// Over reports whether the game is won or lost.
func (w *World) Over() bool { return w.outcome != Running }

// Outcome returns Running, Won or Lost.
func (w *World) Outcome() Outcome { return w.outcome }

// Events returns what has happened since the start of Pac-Man's last move.
func (w *World) Events() Events { return w.events }

// Pacman returns Pac-Man's cell, or NoCell if he is out of the observer's sight.
func (w *World) Pacman() mazes.Cell { return w.pacman }

// Heading returns the direction in which Pac-Man last moved.
func (w *World) Heading() mazes.Move { return w.heading }

// Ghosts returns the number of ghosts on this level, Absent ones included.
func (w *World) Ghosts() int { return w.mustLevel().ghostCount }

// Ghost returns ghost i, counted from 0. Past the last one it is Absent.
func (w *World) Ghost(i int) GhostState {
	if uint(i) >= uint(w.mustLevel().ghostCount) {
		return AbsentGhost()
	}
	return w.ghosts[i]
}

// PelletsLeft returns the number of ordinary pellets left, seen or not.
func (w *World) PelletsLeft() int { return int(w.pelletsLeft) }

// PowerPelletsLeft returns the number of power pellets left, seen or not.
func (w *World) PowerPelletsLeft() int { return int(w.powerLeft) }

func (w *World) itemsLeft() int { return int(w.pelletsLeft + w.powerLeft) }

// Item returns what lies in the cell now.
func (w *World) Item(cell mazes.Cell) mazes.Item {
	if uint(cell) < uint(len(w.mustLevel().tiles)) {
		if t := &w.level.tiles[cell]; w.items.has(t.slot) {
			return t.item
		}
	}
	return mazes.Empty
}

// Items yields each pellet and power pellet on the board, in reading order.
func (w *World) Items() iter.Seq2[mazes.Cell, mazes.Item] {
	return func(yield func(mazes.Cell, mazes.Item) bool) {
		for slot := range w.items.all(len(w.mustLevel().itemCells) + 1) {
			cell := w.level.itemCells[slot-1]
			if !yield(cell, w.level.tiles[cell].item) {
				return
			}
		}
	}
}

// Fruit returns the value of the fruit in the maze's fruit cell, or 0 if none is showing.
func (w *World) Fruit() int {
	if w.fruitTicks == 0 {
		return 0
	}
	return w.level.pace.Fruit
}

// Power returns the ticks left of the last power pellet.
func (w *World) Power() int { return int(w.powerTicks) }

// PowerSteps returns about how many more moves Pac-Man makes while powered.
func (w *World) PowerSteps() int { return ceilDiv(w.Power(), w.mustLevel().pace.PacmanPowered) }

// Scattering reports whether the ghosts' schedule is in a scatter phase.
func (w *World) Scattering() bool {
	return w.phase%2 == 0 && int(w.phase) < len(w.mustLevel().pace.Schedule)
}

// PacmanPeriod returns the ticks that a move of Pac-Man takes now, eating aside.
func (w *World) PacmanPeriod() int { return w.mustLevel().pacmanPeriod(w) }

// GhostPeriod returns the ticks that a move of ghost i takes now, corners
// aside. For an Absent ghost it is the period of one that is not scared.
func (w *World) GhostPeriod(i int) int {
	if w.mustLevel().lockstep {
		return w.level.beatPeriod(w)
	}
	g := w.Ghost(i)
	return w.level.ghostPeriod(w, &g, min(max(i, 0), mazes.MaxGhosts-1))
}

// ScaredMoves returns how many of ghost i's own moves its fright has left.
func (w *World) ScaredMoves(i int) int {
	g := w.Ghost(i)
	if g.Scared == 0 || w.level.rules.Fright.Unit == GhostMoves {
		return int(g.Scared)
	}
	if g.Status == Waiting {
		g.Wait = 0 // as if it were freed now
	}
	return max(1, ceilDiv(int(g.Scared)-int(g.Wait), w.GhostPeriod(i)))
}

// legalMoves returns the moves open to an actor, whether or not it is due.
func (w *World) legalMoves(actor Actor) mazes.Moves {
	switch i := actor.Index(); {
	case actor == Pacman && w.pacman != mazes.NoCell:
		return w.mustLevel().tiles[w.pacman].exits.With(mazes.Stop)
	case uint(i) >= uint(w.level.ghostCount):
		return mazes.Only(mazes.Stop)
	case w.level.lockstep:
		return w.level.lockstepMoves(&w.ghosts[i], i)
	default:
		return w.level.ghostMoves(&w.ghosts[i], i)
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// AppendItemBits appends the board's items to words as a bit set, which is far
// quicker to read than [World.Items]. The maze's pellets and power pellets are
// numbered together from 0 in reading order. Bit i%64 of the appended word i/64
// is set if item i is on the board.
func (w *World) AppendItemBits(words []uint64) []uint64 {
	count := (len(w.mustLevel().itemCells) + 63) / 64
	if c := &w.items.inline; count < chunkWords { // all items are inline
		for i := range count {
			words = append(words, c[i]>>1|c[i+1]<<63) // slots count from 1
		}
		return words
	}
	for i := range count {
		words = append(words, w.items.wordAt(i)>>1|w.items.wordAt(i+1)<<63)
	}
	return words
}

// Outcome says how a game stands.
type Outcome uint8

// The outcomes. Only a [State] can be TimedOut.
const (
	Running Outcome = iota
	Won
	Lost
	TimedOut
)

var outcomeNames = [...]string{"running", "won", "lost", "timeout"}

// String returns "running", "won", "lost" or "timeout".
func (o Outcome) String() string { return outcomeNames[o&3] }

// MarshalText writes the outcome as [Outcome.String] does.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads what [Outcome.MarshalText] writes.
func (o *Outcome) UnmarshalText(text []byte) error {
	i := slices.Index(outcomeNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("%q is not an outcome: use one of %v", text, outcomeNames)
	}
	*o = Outcome(i)
	return nil
}
