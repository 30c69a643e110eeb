package mazes

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pacrl/pacrl/internal/bfstable"
)

// Unreachable is the distance between cells that no path joins. It exceeds
// every real distance and is safe to add to.
const Unreachable = 1 << 28

const (
	maxTableCells = 4096     // an all-pairs table of 32 MB
	cacheBytes    = 32 << 20 // for the searches that a larger maze keeps
	noPath        = 1<<16 - 1
)

// distances caches a maze's shortest paths. It is the only part of a maze that changes.
type distances struct {
	table atomic.Pointer[[]uint16] // all pairs, for a small maze

	mutex sync.Mutex
	cache searchCache // for a large one
}

// Distance returns the fewest steps along [Maze.Next] from one cell to another,
// or [Unreachable]. Doors only let out, so the way back may differ.
//
// In a maze of up to 4096 cells, the first call builds a table of all pairs. A
// larger maze searches only as far as it must and keeps its latest searches, so
// a run of calls that share either cell costs about one search.
func (m *Maze) Distance(from, to Cell) int {
	table := m.distances.table.Load()
	if table == nil {
		return m.distanceWithoutTable(from, to)
	}
	n := len(m.cells)
	if steps := (*table)[int(from)*n:][:n][to]; steps != noPath {
		return int(steps)
	}
	return Unreachable
}

// DistanceRow is one cell's row of the table of all pairs, for hot loops.
type DistanceRow struct{ steps []uint16 }

// To returns the [Maze.Distance] to a cell, or math.MaxUint16 if there is no path.
func (r DistanceRow) To(c Cell) uint16 { return r.steps[c] }

// DistanceRows returns the table behind [Maze.Distance], by first cell, without
// copying the distances. A maze of over 4096 cells has none, and gives nil.
func (m *Maze) DistanceRows() []DistanceRow {
	n := len(m.cells)
	if n > maxTableCells {
		return nil
	}
	m.Distance(0, 0) // builds the table
	table, rows := *m.distances.table.Load(), make([]DistanceRow, n)
	for from := range rows {
		rows[from] = DistanceRow{table[from*n:][:n]}
	}
	return rows
}

// DistancesFrom returns the [Maze.Distance] from c to each cell.
func (m *Maze) DistancesFrom(c Cell) []int32 { return m.allDistances(c, outward) }

// DistancesTo returns the [Maze.Distance] from each cell to c.
func (m *Maze) DistancesTo(c Cell) []int32 { return m.allDistances(c, inward) }

func (m *Maze) allDistances(root Cell, way direction) []int32 {
	s := newSearch(m)
	s.restart(root, way)
	s.finish()
	return s.steps
}

func (m *Maze) distanceWithoutTable(from, to Cell) int {
	d := m.distances
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if len(m.cells) > maxTableCells {
		return d.cache.distance(m, from, to)
	}
	if d.table.Load() == nil {
		table := m.allPairs()
		d.table.Store(&table)
	}
	return m.Distance(from, to)
}

// allPairs runs a breadth-first search from about every second cell. For the others,
// an independent set, it is quicker to take d(c, x) = 1 + min d(neighbour of c, x).
func (m *Maze) allPairs() []uint16 {
	n := len(m.cells)
	table := slices.Repeat([]uint16{noPath}, n*n)
	row := func(c Cell) []uint16 { return table[int(c)*n:][:n] }
	onward, queue, skipped := m.onwardCells(), make([]Cell, n+1), make([]bool, n)
	for from := range Cell(n) {
		skipped[from] = !slices.ContainsFunc(m.neighbours[from][:Stop], func(c Cell) bool { return c != NoCell && skipped[c] })
		if !skipped[from] {
			steps := row(from)
			steps[from] = 0
			bfstable.Fill(steps, from, onward, queue)
		}
	}
	for from := range Cell(n) {
		if !skipped[from] {
			continue
		}
		steps := row(from)
		for move := range m.Exits(from).All() {
			for to, beyond := range row(m.Next(from, move)) {
				steps[to] = uint16(min(uint32(steps[to]), uint32(beyond)+1))
			}
		}
		steps[from] = 0
	}
	return table
}

// onwardCells lists where each cell's exits lead, and then the cell itself for each wall.
func (m *Maze) onwardCells() [][4]Cell {
	onward := make([][4]Cell, len(m.cells))
	for c := range Cell(len(m.cells)) {
		onward[c] = [4]Cell{c, c, c, c}
		open := onward[c][:0]
		for move := range m.Exits(c).All() {
			open = append(open, m.Next(c, move))
		}
	}
	return onward
}

// direction says whether a search measures paths from its root or to it.
type direction uint8

const (
	outward direction = iota
	inward
)

// search is a breadth-first search that can pause and go on.
type search struct {
	maze  *Maze
	way   direction
	steps []int32 // Unreachable until found
	found []Cell  // the root first
	done  int     // how many of the found cells have been expanded
}

func newSearch(m *Maze) *search {
	return &search{
		maze:  m,
		steps: slices.Repeat([]int32{Unreachable}, len(m.cells)),
		found: make([]Cell, 0, len(m.cells)),
	}
}

func (s *search) restart(root Cell, way direction) {
	for _, c := range s.found {
		s.steps[c] = Unreachable
	}
	s.steps[root] = 0
	s.way, s.found, s.done = way, append(s.found[:0], root), 0
}

func (s *search) finish() {
	for s.done < len(s.found) {
		s.expand()
	}
}

func (s *search) stepsTo(goal Cell) int {
	for s.steps[goal] == Unreachable && s.done < len(s.found) {
		s.expand()
	}
	return int(s.steps[goal])
}

func (s *search) expand() {
	m, c := s.maze, s.found[s.done]
	s.done++
	// Backwards, doors work the other way: into the house, and never out of it.
	around, staysInHouse := &m.next[c], false
	if s.way == inward {
		around, staysInHouse = &m.neighbours[c], m.InHouse(c)
	}
	for _, n := range around[:Stop] {
		if n != NoCell && s.steps[n] == Unreachable && (!staysInHouse || m.InHouse(n)) {
			s.steps[n] = s.steps[c] + 1
			s.found = append(s.found, n)
		}
	}
}

// searchCache keeps the latest searches of a large maze.
type searchCache struct {
	byRoot           map[searchKey]*search
	searches         []*search
	oldest           int
	lastFrom, lastTo Cell
}

type searchKey struct {
	root Cell
	way  direction
}

// distance searches from the end that is the same as in the last call, since
// that search is likely to answer the next calls as well.
func (sc *searchCache) distance(m *Maze, from, to Cell) int {
	sameFrom, sameTo := from == sc.lastFrom, to == sc.lastTo
	sc.lastFrom, sc.lastTo = from, to
	out, in := sc.byRoot[searchKey{from, outward}], sc.byRoot[searchKey{to, inward}]
	switch {
	case out != nil && out.steps[to] != Unreachable:
		return int(out.steps[to])
	case in != nil && (sameTo || !sameFrom || in.steps[from] != Unreachable):
		return in.stepsTo(from)
	case out != nil && (sameFrom || !sameTo):
		return out.stepsTo(to)
	case sameFrom:
		return sc.start(m, from, outward).stepsTo(to)
	default:
		return sc.start(m, to, inward).stepsTo(from)
	}
}

// start begins a search, in the memory of the oldest once the cache is full.
func (sc *searchCache) start(m *Maze, root Cell, way direction) *search {
	const bytesPerCell = 8
	if sc.byRoot == nil {
		sc.byRoot = map[searchKey]*search{}
	}
	var s *search
	if len(sc.searches) < cacheBytes/bytesPerCell/len(m.cells) {
		s = newSearch(m)
		sc.searches = append(sc.searches, s)
	} else {
		s = sc.searches[sc.oldest]
		sc.oldest = (sc.oldest + 1) % len(sc.searches)
		delete(sc.byRoot, searchKey{s.found[0], s.way})
	}
	s.restart(root, way)
	sc.byRoot[searchKey{root, way}] = s
	return s
}
