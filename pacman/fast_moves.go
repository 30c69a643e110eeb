package pacman

// Each method here serves the ghosts of a group that go one way. It looks up the
// moves that are due, and says what it has left to do. All of its calls are inlined,
// and its loop is written out, because only then does the compiler keep the
// variables in registers.

import "github.com/pacrl/pacrl/mazes"

type ghostGroup [groupSize]GhostState

// leftovers is what the look-ups could not do.
type leftovers uint32

const (
	// notInTable, shifted by a ghost's place in the group, means that its next move takes the general path.
	notInTable leftovers = 1
	// unplanned, shifted likewise, means that it has arrived at a choice.
	unplanned leftovers = 1 << groupSize
	// lookAgain means that some ghost may touch Pac-Man, or have another move to look up.
	lookAgain leftovers = 1 << (2 * groupSize)

	wholeGroup = 1<<groupSize - 1
)

// moveByDice moves the ghosts whose wait equals due, the tick that the random number is for.
func (f *fastGroup) moveByDice(ghosts *ghostGroup, pacman *tile, due int16, random tickRandom) (left leftovers) {
	lookUp := func(g *GhostState, f *fastGhost) packedMove {
		if index := rowIndex(g.Cell, g.Heading); g.Wait == due && g.walksNormally() && index < uint(len(f.table)) {
			row := &f.table[index]
			move := row[uint64(random.hash(f.multiplier))*(randomColumns/4)>>30%rowColumns] // bits * 12 / 2^32
			if move > 0 || !corridors(row[corridorsColumn]).overlap(pacman.corridors) {
				return move
			}
		}
		return 0
	}
	walk := func(g *GhostState, f *fastGhost, move packedMove, place int) {
		switch {
		case move != 0:
			if g.Cell, g.Heading, g.Wait = move.cell(), move.heading(), due+f.period; g.Wait < 0 || move.cell() == pacman.cell {
				left |= lookAgain
			}
		case g.Wait == due:
			left |= notInTable << place
		default:
			left |= lookAgain
		}
	}
	if g, f := &ghosts[0], &f.ghosts[0]; f.way == byDice && g.Wait < 0 {
		walk(g, f, lookUp(g, f), 0)
	}
	if g, f := &ghosts[1], &f.ghosts[1]; f.way == byDice && g.Wait < 0 {
		walk(g, f, lookUp(g, f), 1)
	}
	if g, f := &ghosts[2], &f.ghosts[2]; f.way == byDice && g.Wait < 0 {
		walk(g, f, lookUp(g, f), 2)
	}
	if g, f := &ghosts[3], &f.ghosts[3]; f.way == byDice && g.Wait < 0 {
		walk(g, f, lookUp(g, f), 3)
	}
	return left
}

// moveByPlan makes one move of each ghost that is due, and looks up the plan for its next.
func (f *fastGroup) moveByPlan(ghosts *ghostGroup, now situation) (left leftovers) {
	walk := func(g *GhostState, f *fastGhost, place int) packedMove {
		if index, plan := rowIndex(g.Cell, g.Heading), uint32(g.Memory); g.walksNormally() && index < uint(len(f.table)) && plan < stopColumn {
			if move := f.table[index][plan]; move != 0 {
				if g.Cell, g.Memory, g.Heading, g.Wait = move.cell(), 0, move.heading(), g.Wait+f.period; g.Wait < 0 || move.cell() == now.pacman {
					left |= lookAgain
				}
				return move
			}
		}
		left |= notInTable << place
		return 0
	}
	recall := func(g *GhostState, f *fastGhost, move packedMove, place int) {
		if move&mustChoose != 0 {
			known := f.answers.table.Load()
			plan := known.at(known.first(now) + f.choice(g))
			if g.Memory = int32(plan &^ answered); plan == 0 {
				left |= unplanned << place
			}
		}
	}
	if g, f := &ghosts[0], &f.ghosts[0]; f.way == byPlan && g.Wait < 0 {
		recall(g, f, walk(g, f, 0), 0)
	}
	if g, f := &ghosts[1], &f.ghosts[1]; f.way == byPlan && g.Wait < 0 {
		recall(g, f, walk(g, f, 1), 1)
	}
	if g, f := &ghosts[2], &f.ghosts[2]; f.way == byPlan && g.Wait < 0 {
		recall(g, f, walk(g, f, 2), 2)
	}
	if g, f := &ghosts[3], &f.ghosts[3]; f.way == byPlan && g.Wait < 0 {
		recall(g, f, walk(g, f, 3), 3)
	}
	return left
}

// answerColumns has the column of each answer that is a single move, and 0 for the others.
var answerColumns = [256]uint8{
	answered | 1<<mazes.North: 1 << mazes.North,
	answered | 1<<mazes.East:  1 << mazes.East,
	answered | 1<<mazes.South: 1 << mazes.South,
	answered | 1<<mazes.West:  1 << mazes.West,
	answered | 1<<mazes.Stop:  stopColumn,
}

// moveByAnswer makes all of each ghost's moves.
func (f *fastGroup) moveByAnswer(ghosts *ghostGroup, now situation) (left leftovers) {
	for i := range ghosts {
		g, f := &ghosts[i], &f.ghosts[i]
		if f.way != byAnswer || g.Wait >= 0 {
			continue
		}
		if !g.walksNormally() || f.table == nil {
			left |= notInTable << i
			continue
		}
		known := f.answers.table.Load()
		for first, index := known.first(now), rowIndex(g.Cell, g.Heading); g.Wait < 0; {
			row := &f.table[index]
			move := row[answerColumns[known.at(first+uint32(row[choiceColumn]))]%rowColumns]
			if move == 0 {
				left |= notInTable << i
				break
			}
			if g.Cell, g.Heading, g.Wait = move.cell(), move.heading(), g.Wait+f.period; g.Cell == now.pacman {
				left |= lookAgain
				break
			}
			index = rowIndex(move.cell(), move.heading())
		}
	}
	return left
}

// walksNormally reports whether the ghost is roaming, and neither scared nor
// about to reverse. The compiler reads Status and Reversing as one word.
func (g *GhostState) walksNormally() bool {
	return g.Scared|(uint16(g.Status)|uint16(g.Reversing)<<8) == 0
}
