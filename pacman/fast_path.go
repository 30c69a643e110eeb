package pacman

import (
	"math"

	"github.com/pacrl/pacrl/mazes"
)

// stroll is the fast lane of a step. Most ghost moves are routine: a calm ghost
// walks on at its usual speed, and a table knows where to. This loop makes
// those moves for the ghosts that are due, and calls nothing, so that it runs
// in registers. It decides no rule; a test holds it to moveGhost.
//
// It stops at the first ghost that needs more, either for its move or on
// arriving, and returns its index. Otherwise it returns -1 and the next wait.
func (r *routines) stroll(ghosts []GhostState, pacman stride, due int16, throw throw) (stoppedAt int, next int16) {
	for i := range r.periods[:len(ghosts)] {
		g := &ghosts[i]
		if g.Wait != due {
			next = min(next, g.Wait)
			continue
		}
		if !g.ordinary() {
			return i, 0
		}
		strides, pose := r.strides[i], poseOf(g.Cell, g.Heading)
		if pose >= uint(len(strides)) {
			return i, 0
		}
		roll := uint64(throw.share(r.rollFactors[i])) * strideRolls >> 32
		s := strides[pose][(uint32(roll)|uint32(g.Memory))%strideSlots]
		if s == 0 || s.sharesLine(pacman) {
			return i, 0
		}
		wait := due + r.periods[i]
		g.Cell, g.Memory, g.Wait, g.Heading = s.cell(), 0, wait, s.heading()
		if uint16(s) == uint16(pacman) || s&beforePlan != 0 {
			return i, 0
		}
		next = min(next, wait)
	}
	return -1, next
}

// ordinary reports whether the ghost is calm and simply walking from cell to
// cell. The compiler reads the two bytes at once.
func (g *GhostState) ordinary() bool {
	return g.Scared == 0 && uint16(g.Status)|uint16(g.Reversing)<<8 == 0
}

// routines are what the ghosts do without being asked: the tables that stroll
// runs on. A ghost with no strides makes every move the long way.
type routines struct {
	// strides is indexed by ghost, pose and roll. A ghost that chooses on
	// arrival rolls only zeros, and its plan is the last index instead.
	strides     [mazes.MaxGhosts][][strideSlots]stride
	rollFactors [mazes.MaxGhosts]uint64
	periods     [mazes.MaxGhosts]int16
}

const (
	strideRolls = 12 // divided by each number of directions from 1 to 4
	strideSlots = 16
	// maxRoutineCells keeps a table within 13 MB. Larger mazes have no routines.
	maxRoutineCells = 20_000
)

// poseOf numbers the pairs of cell and heading.
func poseOf(cell mazes.Cell, heading mazes.Move) uint { return uint(uint32(cell))*5 + uint(heading) }

// stride is one routine move, packed into a word, or 0 for a move that is not
// routine. From the low end it has 16 bits for the cell that it ends in, 8 for
// its heading and 8 for flags. For a ghost that watches corridors, the top 32
// name the row and column that it starts from, which Pac-Man must be out of.
type stride uint64

const (
	routineMove stride = 1 << (24 + iota)
	beforePlan         // it ends where the ghost must plan
	lineBits    stride = math.MaxUint32 << 32
)

func (s stride) cell() mazes.Cell    { return mazes.Cell(uint16(s)) }
func (s stride) heading() mazes.Move { return mazes.Move(s >> 16) }

func (s stride) sharesLine(other stride) bool {
	differences := (s ^ other) >> 32
	return uint16(differences) == 0 || differences < 1<<16
}

// temperament is all that a ghost's strides depend on. Ghosts that have the same share them.
type temperament struct {
	legal, unasked moveTable
	watches, plans bool
}

// learnRoutines gives each ghost its routine, but for the period, which is the level's to set.
func (b *board) learnRoutines(sight Sight) {
	if len(b.tiles) > maxRoutineCells {
		return
	}
	b.namePlaces()
	shared := map[temperament][][strideSlots]stride{}
	for i := range b.ghostCount {
		m := &b.minds[i]
		if m.Remember != nil && !m.ChoosesOnArrival {
			continue
		}
		t := m.temperament(sight)
		if shared[t] == nil {
			shared[t] = b.tabulate(&t)
		}
		b.routines.strides[i] = shared[t]
		if !t.plans {
			b.routines.rollFactors[i] = rollFactors[i]
		}
	}
}

func (m *mind) temperament(sight Sight) temperament {
	t := temperament{legal: m.legal, plans: m.ChoosesOnArrival}
	t.watches = m.Wander != nil && sight == CorridorSight
	for exits := range mazes.Directions + 1 {
		for heading := range mazes.Stop + 1 {
			switch legal := m.legal.at(exits, heading); {
			case !isChoice(legal) || m.isRandom():
				t.unasked[exits][heading] = legal
			case t.watches:
				t.unasked[exits][heading] = m.wander(legal, heading)
			}
		}
	}
	return t
}

func (b *board) tabulate(t *temperament) [][strideSlots]stride {
	strides := make([][strideSlots]stride, poseOf(mazes.Cell(len(b.tiles)), 0))
	for cell := range mazes.Cell(len(b.tiles)) {
		from := &b.tiles[cell]
		if from.inTunnel { // speeds may differ there
			continue
		}
		var byMove [5]stride // Stop is never routine
		for move := range from.calmExits.All() {
			byMove[move] = b.stride(t, cell, move)
		}
		for heading := range mazes.Stop + 1 {
			slots := &strides[poseOf(cell, heading)]
			for n := range uint32(strideRolls) {
				middleRoll := math.MaxUint32 / (2 * strideRolls) * (2*n + 1)
				if moves := t.unasked.at(from.calmExits, heading); !moves.Has(mazes.Stop) {
					slots[n] = byMove[moves.Pick(middleRoll)]
				}
			}
			if legal := t.legal.at(from.calmExits, heading); t.plans {
				for move := range (legal & mazes.Directions).All() {
					slots[mazes.Only(move)] = byMove[move]
				}
			}
		}
	}
	return strides
}

func (b *board) stride(t *temperament, from mazes.Cell, move mazes.Move) stride {
	to := b.tiles[from].next[move]
	s := stride(to) | stride(move)<<16 | routineMove
	if t.watches {
		s |= b.tiles[from].place & lineBits
	}
	if t.plans && isChoice(t.legal.at(b.tiles[to].calmExits, move)) {
		s |= beforePlan
	}
	return s
}

// namePlaces gives each tile its place. A line of sight is named after its first cell, counted from 1.
func (b *board) namePlaces() {
	for cell := range mazes.Cell(len(b.tiles)) {
		b.tiles[cell].place |= stride(cell)
		for axis, direction := range [...]mazes.Move{mazes.East, mazes.South} {
			shift := 32 + 16*axis
			name := func(c mazes.Cell) bool { b.tiles[c].place |= stride(cell+1) << shift; return true }
			if uint16(b.tiles[cell].place>>shift) == 0 {
				name(cell)
				cellsInLine(b.maze, cell, direction, name)
			}
		}
	}
}

// paceRoutines gives the board's routines this level's periods. A ghost has no
// routine for as long as its period can vary.
func (l *level) paceRoutines() {
	for i, period := range l.periods {
		l.routines.periods[i] = int16(period)
	}
	if l.rules.Ghosts.CornerDelay > 0 {
		l.routines = routines{}
	}
	if l.rules.Ghosts.Elroy {
		l.hurried = l.routines
		l.hurried.strides[0] = nil
	}
	l.hurryAt = -1
	for _, stage := range l.pace.Hurry {
		l.hurryAt = max(l.hurryAt, stage.ItemsLeft)
	}
}
