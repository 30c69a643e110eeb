package pacman

import (
	"math"

	"github.com/pacrl/pacrl/mazes"
)

// This file works out the tables that stroll runs on.

// lane is what a calm ghost needs to know about one cell.
type lane struct {
	next [4]mazes.Cell
	// row and column are equal for cells that see each other along a corridor.
	row, column int32
	// forkAhead says, by move, whether a ghost that cannot turn back then has a choice.
	forkAhead [4]bool
	// exits is empty in a tunnel, where speeds may differ.
	exits mazes.Moves
	// habit is where these exits start in a table of habits.
	habit uint16
}

func (a *lane) sees(b *lane) bool { return a.row == b.row || a.column == b.column }

func (b *board) layLanes() {
	b.lanes = make([]lane, len(b.tiles))
	for cell := range mazes.Cell(len(b.lanes)) {
		t, here := &b.tiles[cell], &b.lanes[cell]
		for move := range t.exits.All() {
			here.next[move] = t.next[move]
			here.forkAhead[move] = isChoice(b.tiles[t.next[move]].calmExits.Without(move.Reverse()))
		}
		if !t.inTunnel {
			here.exits, here.habit = t.calmExits, habitIndex(t.calmExits, 0)
		}
		if name := int32(cell) + 1; here.row == 0 {
			here.row = name
			cellsInLine(b.maze, cell, mazes.East, func(c mazes.Cell) bool { b.lanes[c].row = name; return true })
		}
		if name := int32(cell) + 1; here.column == 0 {
			here.column = name
			cellsInLine(b.maze, cell, mazes.South, func(c mazes.Cell) bool { b.lanes[c].column = name; return true })
		}
	}
}

// habitSlots is divided by each number of directions from 1 to 4.
const habitSlots = 12

// habits has a ghost's move by exits, heading and roll, or Stop where it must
// be asked or might stand still.
type habits [16 * 8 * 16]mazes.Move

func habitIndex(exits mazes.Moves, heading mazes.Move) uint16 {
	return uint16(exits)<<7 | uint16(heading)<<4
}

func (h *habits) move(here *lane, heading mazes.Move, roll uint32) mazes.Move {
	return h[(uint64(here.habit)+uint64(heading)<<4+uint64(roll)*habitSlots>>32)%uint64(len(h))]
}

// newHabits tabulates the moves that a function gives without asking the policy.
func newHabits(routineMoves func(exits mazes.Moves, heading mazes.Move) mazes.Moves) *habits {
	h := new(habits)
	for exits := range mazes.Directions + 1 {
		for heading := range mazes.Stop + 1 {
			moves := routineMoves(exits, heading)
			for slot := range uint32(habitSlots) {
				h[habitIndex(exits, heading)+uint16(slot)] = moves.Pick(math.MaxUint32 / (2 * habitSlots) * (2*slot + 1))
			}
		}
	}
	return h
}

// routine is what one ghost does without being asked.
type routine struct {
	habits     *habits
	rollFactor uint64
	period     int16
	// watchesCorridors means that the habits hold only while Pac-Man is out of line.
	watchesCorridors bool
	memoryKind
	_ [8]byte // a size of 32 is indexed by a shift
}

// noRoutine sends every move of a ghost the long way.
var noRoutine = routine{habits: newHabits(func(mazes.Moves, mazes.Move) mazes.Moves { return 0 })}

// newRoutine returns ghost i's routine, but for its period, which is the level's to set.
func newRoutine(i int, m *mind, behaviour *Behaviour, sight Sight) routine {
	if behaviour.Stops || behaviour.Reverses && m.ChoosesOnArrival {
		return noRoutine
	}
	r := routine{rollFactor: rollFactors[i], memoryKind: m.memoryKind}
	r.watchesCorridors = m.Wander != nil && sight == CorridorSight && !m.ChoosesOnArrival
	r.habits = newHabits(func(exits mazes.Moves, heading mazes.Move) mazes.Moves {
		switch legal := m.legal.at(exits, heading); {
		case !isChoice(legal) || m.isRandom():
			return legal
		case r.watchesCorridors:
			return m.wander(legal, heading)
		default:
			return 0
		}
	})
	return r
}

// paceRoutines gives the board's routines this level's periods. A ghost whose
// period can vary has no routine for as long as it can.
func (l *level) paceRoutines() {
	l.hurryAt = -1
	for _, stage := range l.pace.Hurry {
		l.hurryAt = max(l.hurryAt, stage.ItemsLeft)
	}
	l.usual, l.hurried = make([]routine, l.ghostCount), make([]routine, l.ghostCount)
	for i := range l.ghostCount {
		l.usual[i], l.hurried[i] = noRoutine, noRoutine
		if l.rules.Ghosts.CornerDelay == 0 {
			l.usual[i] = l.routines[i]
			l.usual[i].period = int16(l.periods[i])
		}
		if l.rules.Ghosts.Elroy && i > 0 {
			l.hurried[i] = l.usual[i]
		}
	}
}
