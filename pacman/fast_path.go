package pacman

// The fast path is a precomputed transition table for the ghosts.
//
// Most ghost moves are alike: a ghost that is not scared walks to the next cell
// at its usual speed, picking evenly among a set of moves that follows from its
// cell and heading. So when a game is built, these moves are put in a table,
//
//	table[cell, heading][random number from 0 to 11] = (next cell, next heading)
//
// and a step looks them up. Any other move takes the general path, moveGhost.
// The table decides no rule: both paths give the same game, and
// TestStepIsTheSameAsTakingTurns checks it.
//
// A ghost's period is the ticks that a move takes, and its wait is when it next
// moves: see [GhostState]. It is hurried once few pellets are left: see [Hurry].
// It chooses on arrival if it picks each move one move ahead: see [Policy].

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// exclusions say when a ghost must take the general path although it is walking normally.
type exclusions struct{ always, inTunnels, whileHurried bool }

// maxTableCells keeps a move table within 6.4 MB, and a cell within 16 bits.
const maxTableCells = 20_000

// excluded is the one place where a rule or policy turns the fast path off.
// Whatever can change a walking ghost's period or memory belongs here.
func excluded(rules *Rules, maze *mazes.Maze, ghost int, policy *Policy) exclusions {
	remembers := policy.Remember != nil && !policy.ChoosesOnArrival
	return exclusions{
		always:       remembers || rules.Lockstep.Enabled || rules.Ghosts.CornerDelay > 0 || maze.Cells() > maxTableCells,
		inTunnels:    slices.ContainsFunc(rules.Paces, func(p Pace) bool { return p.Tunnel > 0 }),
		whileHurried: ghost == 0 || !rules.Ghosts.Elroy,
	}
}

// fastPath has what the look-up needs, by ghost.
type fastPath struct {
	tables [mazes.MaxGhosts]moveTable // nil for a ghost that is excluded
	// multipliers turn the tick's random number into each ghost's own. That of a
	// ghost that chooses on arrival is 0, so that its memory alone picks the column.
	multipliers [mazes.MaxGhosts]uint64
	periods     [mazes.MaxGhosts]int16
}

// moveGhosts moves, in order, the ghosts whose Wait equals due, the tick being
// played. Its calls are all inlined, so that its variables stay in registers.
//
// It stops at the first ghost that needs the general path, before its move or
// after it, and returns its index. Otherwise it returns -1 and the least wait
// that is left, or 0 if no ghost moves before Pac-Man.
func (f *fastPath) moveGhosts(ghosts []GhostState, pacman *tile, due int16, random tickRandom) (stoppedAt int, next int16) {
	for i := range f.periods[:len(ghosts)] { // spares later bounds checks
		g := &ghosts[i]
		if g.Wait != due {
			next = min(next, g.Wait)
			continue
		}
		if !g.walksNormally() {
			return i, 0
		}
		table, index := f.tables[i], rowIndex(g.Cell, g.Heading)
		if index >= uint(len(table)) { // it has no table
			return i, 0
		}
		column := uint32(uint64(random.hash(f.multipliers[i])) * (randomColumns / 4) >> 30) // bits * 12 / 2^32
		row := &table[index]
		move := row[(column|uint32(g.Memory))%rowColumns]                                          // column or Memory is 0: see tableRow
		if move <= 0 && (move == 0 || corridors(row[corridorsColumn]).overlap(pacman.corridors)) { // not in the table, or it sees Pac-Man
			return i, 0
		}
		wait := due + f.periods[i]
		g.Cell, g.Memory, g.Wait, g.Heading = move.cell(), 0, wait, move.heading()
		if g.Cell == pacman.cell || move.leadsToChoice() { // contact, or its policy must be asked
			return i, 0
		}
		next = min(next, wait)
	}
	return -1, next
}

// walksNormally reports whether the ghost is roaming, and neither scared nor
// about to reverse. The compiler reads Status and Reversing as one word.
func (g *GhostState) walksNormally() bool {
	return g.Scared|(uint16(g.Status)|uint16(g.Reversing)<<8) == 0
}

// moveTable has a row for each cell and heading.
type moveTable []tableRow

const headings = uint(mazes.Stop) + 1

func rowIndex(cell mazes.Cell, heading mazes.Move) uint {
	return uint(uint32(cell))*headings + uint(heading)
}

// tableRow has a move in each random column. For a ghost that chooses on
// arrival, the column is its memory instead: the set of moves that it has
// chosen. For one that watches for Pac-Man, a spare column has the cell's
// corridors, so that a look-up reads one cache line.
type tableRow [rowColumns]packedMove

const (
	// randomColumns is the least common multiple of 1 to 4, so that any set of
	// directions can share them evenly.
	randomColumns   = 12
	corridorsColumn = 15
	rowColumns      = 16
)

// packedMove has a move's next cell in bits 0-15, its heading in bits 16-23,
// and flags above. 0 means that the move takes the general path.
type packedMove int32

const (
	inTable    packedMove = 1 << (24 + iota)
	mustChoose            // the ghost chooses on arrival, and the next cell offers a choice
	// unlessSeen marks a move that holds only while Pac-Man is out of the ghost's
	// corridors. It is the sign bit, so that move > 0 means "in the table, with no condition".
	unlessSeen packedMove = math.MinInt32
)

func (m packedMove) cell() mazes.Cell    { return mazes.Cell(uint16(m)) }
func (m packedMove) heading() mazes.Move { return mazes.Move(m >> 16) }

// leadsToChoice tests the flag mustChoose. It shifts by 16 as heading does, so that one shift serves both.
func (m packedMove) leadsToChoice() bool { return m>>16&(mustChoose>>16) != 0 }

// corridors has the numbers of the horizontal (bits 0-15) and the vertical
// corridor (bits 16-31) through a cell. Cells that share one see each other.
type corridors uint32

func (c corridors) overlap(other corridors) bool {
	differences := c ^ other
	return uint16(differences) == 0 || differences < 1<<16
}

// numberCorridors gives each corridor the number of its first cell, counted from 1.
func (b *board) numberCorridors() {
	for first := range mazes.Cell(len(b.tiles)) {
		for axis, direction := range [...]mazes.Move{mazes.East, mazes.South} {
			shift := 16 * axis
			number := func(c mazes.Cell) bool { b.tiles[c].corridors |= corridors(first+1) << shift; return true }
			if uint16(b.tiles[first].corridors>>shift) == 0 {
				number(first)
				cellsInLine(b.maze, first, direction, number)
			}
		}
	}
}

// buildFastPath gives each ghost its table. The periods are set by each level.
func (b *board) buildFastPath(rules *Rules) {
	if rules.Ghosts.Sight == CorridorSight && len(b.tiles) <= maxTableCells {
		b.numberCorridors()
	}
	tables := map[tableKey]moveTable{}
	for i := range b.ghostCount {
		policy := &b.policies[i]
		when := excluded(rules, b.maze, i, &policy.Policy)
		if when.always {
			continue
		}
		key := newTableKey(policy, rules.Ghosts.Sight, when.inTunnels)
		if tables[key] == nil {
			tables[key] = b.newMoveTable(&key)
		}
		b.fast.tables[i] = tables[key]
		if !when.whileHurried {
			b.fastHurried.tables[i] = tables[key]
		}
		if !policy.ChoosesOnArrival {
			b.fast.multipliers[i], b.fastHurried.multipliers[i] = hashMultipliers[i], hashMultipliers[i]
		}
	}
}

// tableKey is all that a move table depends on, so ghosts with equal keys share one.
type tableKey struct {
	legal movesByExits
	// even has the moves that the ghost picks among uniformly at random, or none where its policy must be asked.
	even movesByExits
	// watches means that even holds only while Pac-Man is out of the ghost's corridors.
	watches, choosesOnArrival, skipsTunnels bool
}

func newTableKey(policy *compiledPolicy, sight Sight, skipsTunnels bool) tableKey {
	key := tableKey{legal: policy.legal, choosesOnArrival: policy.ChoosesOnArrival, skipsTunnels: skipsTunnels}
	key.watches = policy.Wander != nil && sight == CorridorSight
	for exits := range mazes.Directions + 1 {
		for heading := range mazes.Stop + 1 {
			switch legal := policy.legal.at(exits, heading); {
			case !isChoice(legal) || policy.isRandom():
				key.even[exits][heading] = legal
			case key.watches:
				key.even[exits][heading] = policy.wander(legal, heading)
			}
		}
	}
	return key
}

func (b *board) newMoveTable(key *tableKey) moveTable {
	table := make(moveTable, rowIndex(mazes.Cell(len(b.tiles)), 0))
	for cell := range mazes.Cell(len(b.tiles)) {
		from := &b.tiles[cell]
		if from.inTunnel && key.skipsTunnels {
			continue
		}
		var packed [8]packedMove // by move; Stop takes the general path
		for move := range from.unscaredExits.All() {
			packed[move] = b.pack(key, from.next[move], move)
		}
		for heading := range mazes.Stop + 1 {
			key.fillRow(&table[rowIndex(cell, heading)], from, heading, &packed)
		}
	}
	return table
}

func (key *tableKey) fillRow(row *tableRow, from *tile, heading mazes.Move, packed *[8]packedMove) {
	if key.watches {
		row[corridorsColumn] = packedMove(from.corridors)
	}
	// Each move gets an equal run of columns, in the order that Moves.Pick uses.
	if moves := key.even.at(from.unscaredExits, heading); moves != 0 && !moves.Has(mazes.Stop) {
		columns, run := row[:randomColumns], randomColumns/moves.Len()
		for move := range moves.All() {
			for i := range columns[:run] {
				columns[i] = packed[move]
			}
			columns = columns[run:]
		}
	}
	if key.choosesOnArrival {
		for move := range (key.legal.at(from.unscaredExits, heading) & mazes.Directions).All() {
			row[mazes.Only(move)] = packed[move]
		}
	}
}

func (b *board) pack(key *tableKey, to mazes.Cell, move mazes.Move) packedMove {
	packed := packedMove(to) | packedMove(move)<<16 | inTable
	if key.choosesOnArrival && isChoice(key.legal.at(b.tiles[to].unscaredExits, move)) {
		packed |= mustChoose
	}
	if key.watches {
		packed |= unlessSeen
	}
	return packed
}
