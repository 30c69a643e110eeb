package pacman

// The fast path plays a step by looking moves up. It decides no rule: it gives
// the game of the step*.go files, and TestStepIsTheSameAsTakingTurns checks it.
//
// Most ghost moves are alike: a ghost that is neither scared nor about to reverse
// walks to the next cell at its usual period. So when a game is built, this file
// puts these moves in a table,
//
//	table[cell, heading][column] = (next cell, next heading)
//
// where the column is a random number, or the move that the ghost's policy has
// chosen. fast_answers.go remembers those choices, and fast_step.go plays a step
// with both. Any other move takes the general path, moveGhost. On amd64, the kernel
// of fast_kernel_amd64.go plays most steps from the same tables, before fast_step.go is asked.
//
// A ghost's period is the ticks that a move takes, and its wait is when it next
// moves: see [GhostState]. It is hurried once few pellets are left: see [Hurry].
// It chooses on arrival if it picks each move one move ahead: see [Policy].

import (
	"cmp"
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

// groupSize is how many ghosts one call looks up.
const groupSize = 4

// fastPath has what the look-ups need.
type fastPath [mazes.MaxGhosts / groupSize]fastGroup

func (p *fastPath) ghost(i int) *fastGhost { return &p[uint(i)/groupSize].ghosts[uint(i)%groupSize] }

type fastGroup struct {
	ways   way // of all its ghosts
	ghosts [groupSize]fastGhost
}

type fastGhost struct {
	table      moveTable // nil for a ghost that is excluded
	answers    *answers  // likewise
	multiplier uint64    // of hashMultipliers
	period     int16
	way        way // 0 past the last ghost
}

// choice returns the number of the ghost's choice, or 0 if it has none.
func (f *fastGhost) choice(g *GhostState) uint32 {
	return uint32(f.table[rowIndex(g.Cell, g.Heading)][choiceColumn])
}

// way is what picks a ghost's column.
type way uint8

const (
	byDice   way = 1 << iota // a random number
	byPlan                   // its memory, which has what its policy chose on arrival
	byAnswer                 // what its policy answers now
)

func wayOf(policy *compiledPolicy, sight Sight) way {
	switch {
	case policy.ChoosesOnArrival:
		return byPlan
	case policy.Wander != nil && sight == CorridorSight, policy.Wander == nil && policy.Choose == nil:
		return byDice
	}
	return byAnswer
}

// moveTable has a row for each cell and heading.
type moveTable []tableRow

const headings = uint(mazes.Stop) + 1

func rowIndex(cell mazes.Cell, heading mazes.Move) uint {
	return uint(uint32(cell))*headings + uint(heading)
}

// tableRow fills one cache line. For a ghost that goes by dice it has a move in
// each random column. For the others, a direction's column is the set of just that
// direction, and column 0 has the only legal move, if there is no choice.
// Spare columns have what else a look-up needs.
type tableRow [rowColumns]packedMove

const (
	// randomColumns is the least common multiple of 1 to 4, so that any set of
	// directions can share them evenly.
	randomColumns = 12
	// stopColumn is for a ghost that goes by answer, and stands still.
	stopColumn = 13
	// choiceColumn numbers the rows that offer a choice, from 1, for the ghost's answers.
	choiceColumn = 14
	// corridorsColumn has the cell's corridors, for a ghost that watches for Pac-Man.
	corridorsColumn = 15
	rowColumns      = 16
)

// packedMove has a move's next cell in bits 0-15, its heading in bits 16-23,
// and flags above. Without inTable, the move takes the general path.
type packedMove int32

const (
	inTable    packedMove = 1 << (24 + iota)
	mustChoose            // the ghost chooses on arrival, and the next cell offers a choice
	// unlessSeen marks a move that holds only while Pac-Man is out of the ghost's
	// corridors. It is the sign bit, so that in a random column move > 0 means "with no condition".
	unlessSeen packedMove = math.MinInt32
)

func (m packedMove) cell() mazes.Cell    { return mazes.Cell(uint16(m)) }
func (m packedMove) heading() mazes.Move { return mazes.Move(m >> 16) }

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
	tables, choices := map[tableKey]moveTable{}, map[tableKey]int{}
	for i := range b.ghostCount {
		g, policy := b.fast.ghost(i), &b.policies[i]
		g.way, g.multiplier = wayOf(policy, rules.Ghosts.Sight), hashMultipliers[i]
		b.fast[i/groupSize].ways |= g.way
		if when := excluded(rules, b.maze, i, &policy.Policy); !when.always {
			key := newTableKey(policy, g.way, when.inTunnels)
			if tables[key] == nil {
				tables[key], choices[key] = b.newMoveTable(&key)
			}
			g.table, g.answers = tables[key], newAnswers(rules, i, policy, len(b.tiles), choices[key])
		}
	}
	if ways := b.fast[0].ways; b.ghostCount <= groupSize && ways&(ways-1) == 0 {
		b.usualWay = cmp.Or(ways, byDice)
	}
	b.fastHurried = b.fast
	for i := range b.ghostCount {
		if excluded(rules, b.maze, i, &b.policies[i].Policy).whileHurried {
			b.fastHurried.ghost(i).table = nil
		}
	}
}

// tableKey is all that a move table depends on, so ghosts with equal keys share one.
type tableKey struct {
	legal movesByExits
	// even has the moves that the ghost picks among uniformly at random, or none where its policy must be asked.
	even movesByExits
	way  way
	// watches means that even holds only while Pac-Man is out of the ghost's corridors.
	watches, skipsTunnels bool
}

func newTableKey(policy *compiledPolicy, way way, skipsTunnels bool) tableKey {
	key := tableKey{legal: policy.legal, way: way, watches: way == byDice && policy.Wander != nil, skipsTunnels: skipsTunnels}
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

// newMoveTable also returns how many rows offer a choice.
func (b *board) newMoveTable(key *tableKey) (table moveTable, choices int) {
	table = make(moveTable, rowIndex(mazes.Cell(len(b.tiles)), 0))
	for cell := range mazes.Cell(len(b.tiles)) {
		from := &b.tiles[cell]
		if from.inTunnel && key.skipsTunnels {
			continue
		}
		var packed [8]packedMove // by direction
		for move := range from.unscaredExits.All() {
			packed[move] = b.pack(key, from.next[move], move)
		}
		for heading := range mazes.Stop + 1 {
			row, legal := &table[rowIndex(cell, heading)], key.legal.at(from.unscaredExits, heading)
			// Most rows have a heading with which no ghost can arrive. Leaving them out keeps the answers in the cache.
			if isChoice(legal) && (b.maze.Neighbour(cell, heading.Reverse()) != mazes.NoCell && heading != mazes.Stop || heading == mazes.Stop && legal.Has(mazes.Stop)) {
				choices++
				row[choiceColumn] = packedMove(choices)
			}
			if key.way == byDice {
				row.fillRandom(key.even.at(from.unscaredExits, heading), &packed)
				row[corridorsColumn] = packedMove(from.corridors)
				continue
			}
			if !isChoice(legal) {
				row[0] = packed[legal.First()]
			}
			for move := range (legal & mazes.Directions).All() {
				row[mazes.Only(move)] = packed[move]
			}
			if key.way == byAnswer {
				row[stopColumn] = b.pack(key, cell, heading)
			}
		}
	}
	return table, choices
}

// fillRandom gives each move an equal run of columns, in the order that Moves.Pick uses.
func (row *tableRow) fillRandom(moves mazes.Moves, packed *[8]packedMove) {
	if moves == 0 || moves.Has(mazes.Stop) {
		return
	}
	columns, run := row[:randomColumns], randomColumns/moves.Len()
	for move := range moves.All() {
		for i := range columns[:run] {
			columns[i] = packed[move]
		}
		columns = columns[run:]
	}
}

func (b *board) pack(key *tableKey, to mazes.Cell, heading mazes.Move) packedMove {
	packed := packedMove(to) | packedMove(heading)<<16 | inTable
	if key.way == byPlan && isChoice(key.legal.at(b.tiles[to].unscaredExits, heading)) {
		packed |= mustChoose
	}
	if key.watches {
		packed |= unlessSeen
	}
	return packed
}
