package belief

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// maxMatrixStates keeps a matrix within some tens of megabytes. A full one is begun again.
const maxMatrixStates = 1 << 17

// matrix is one ghost's sparse transition matrix P(x' | x), over the states met so far.
type matrix struct {
	maze   *mazes.Maze
	period int // the ghost's, when it is not scared
	// maxScared is 1 if scared ghosts share the world's timer. A state then says only
	// whether the ghost is scared, so that one serves for the whole fright.
	maxScared uint16
	// readsLeader means that the ghost's policy is shown another ghost, and alwaysAsked
	// that it is asked even in a corridor.
	readsLeader, alwaysAsked bool

	rows   []matrixRow
	states []pacman.GhostState // by row
	index  []indexEntry        // an open-addressing hash table
}

// matrixRow has a state's transitions when Pac-Man is far, and in the last step in which he was near.
type matrixRow struct {
	far, near []transition
	nearStep  uint64
}

type transition struct {
	to          int32
	probability float64
}

type indexEntry struct {
	key    stateKey
	number int32 // counted from 1
}

// stateKey is a ghost's state in two words, which are quick to hash and compare.
type stateKey struct{ low, high uint64 }

// newMatrix returns an empty matrix for a world without ghosts.
func newMatrix(rules *pacman.Rules, w *pacman.World, ghost int) *matrix {
	m := &matrix{maze: w.Maze(), period: w.GhostPeriod(ghost), maxScared: pacman.MaxFright, index: make([]indexEntry, 256)}
	if rules.Fright.Unit == pacman.Ticks {
		m.maxScared = 1
	}
	if b := rules.Ghosts.Team[ghost%len(rules.Ghosts.Team)]; b.ReadsLeader && b.New != nil {
		setting := pacman.Setting{Maze: m.maze, Ghost: ghost, Ties: [...]mazes.Move{mazes.North, mazes.East, mazes.South, mazes.West}}
		m.readsLeader, m.alwaysAsked = true, b.Reverses || b.Stops || b.New(setting).Remember != nil
	}
	return m
}

// mayAskLeader reports whether another ghost may decide what this one does on entering or leaving a state.
func (m *matrix) mayAskLeader(g *pacman.GhostState) bool {
	return m.readsLeader && (m.alwaysAsked || m.maze.Exits(g.Cell).Without(g.Heading.Reverse()).Len() > 1)
}

// number returns the number of a state's row, new or not.
func (m *matrix) number(g *pacman.GhostState) int32 {
	scared := min(g.Scared, m.maxScared)
	key := stateKey{
		uint64(uint32(g.Cell)) | uint64(g.Memory)<<32,
		uint64(uint16(g.Wait)) | uint64(scared)<<16 | uint64(g.Heading)<<32 | uint64(g.Reversing)<<40 | uint64(g.Status)<<48,
	}
	if g.Between {
		key.high |= 1 << 56
	}
	entry := m.find(key)
	if entry.number != 0 {
		return entry.number - 1
	}
	n := int32(len(m.rows))
	m.rows, m.states, *entry = append(m.rows, matrixRow{}), append(m.states, *g), indexEntry{key, n + 1}
	m.states[n].Scared = scared
	if old := m.index; 2*len(m.rows) > len(old) {
		m.index = make([]indexEntry, 2*len(old))
		for _, entry := range old {
			if entry.number != 0 {
				*m.find(entry.key) = entry
			}
		}
	}
	return n
}

// find returns a key's entry in the index, or the empty one where it belongs.
func (m *matrix) find(key stateKey) *indexEntry {
	for i := int((key.low*golden ^ key.high) * golden >> 40); ; i++ {
		if entry := &m.index[i&(len(m.index)-1)]; entry.key == key || entry.number == 0 {
			return entry
		}
	}
}

// appendState appends a row's state, given the ticks that are left of the fright.
func (m *matrix) appendState(states []pacman.GhostState, n uint64, power int) []pacman.GhostState {
	if states = append(states, m.states[n]); m.maxScared == 1 && m.states[n].Scared > 0 {
		states[len(states)-1].Scared = uint16(power)
	}
	return states
}
