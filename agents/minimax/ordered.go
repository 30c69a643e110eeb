package minimax

import (
	"encoding/binary"
	"math"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// maxEntries keeps a table within about 300 MB.
const maxEntries = 2_000_000

// table is a transposition table of the worlds in which Pac-Man is to move.
type table struct {
	index   map[string]int
	entries []entry
	key     []byte
}

// entry is what the last search of a world found.
type entry struct {
	depth        int
	lower, upper float64 // bounds on the value at that depth
	move         mazes.Move
}

func (t *table) reset() {
	if t.index == nil {
		t.index = map[string]int{}
	}
	clear(t.index)
	t.entries = t.entries[:0]
}

// find returns the index of the world's entry, which it adds if need be, or -1
// if there is no room. The key includes the score and the step, since an
// evaluation may read them.
func (t *table) find(w *pacman.World) int {
	t.key = w.AppendKey(t.key[:0])
	t.key = binary.AppendVarint(t.key, int64(w.Score()))
	t.key = binary.AppendVarint(t.key, int64(w.Steps()))
	if i, known := t.index[string(t.key)]; known {
		return i
	}
	if len(t.entries) == maxEntries {
		return -1
	}
	t.index[string(t.key)] = len(t.entries)
	t.entries = append(t.entries, entry{move: w.Heading()})
	return len(t.entries) - 1
}

// ordered is alphaBeta with a transposition table and move ordering. It searches a
// world that several lines of play lead to only once, and tries the most promising
// move first.
func (s *search) ordered(w *pacman.World, depth int, alpha, beta float64) float64 {
	turn := s.model.Turn(w)
	if s.isLeaf(w, turn, depth) {
		return s.evaluate(w)
	}
	if turn == pacman.Pacman {
		return s.orderedMax(w, depth, alpha, beta)
	}
	worst, moves := math.Inf(1), s.ghostMoves(w, turn, depth)
	for move := greedyGhostMove(w, turn, moves); moves != 0 && worst > alpha; move = moves.First() {
		worst = min(worst, s.ordered(s.play(w, move), depth, alpha, min(beta, worst)))
		s.undo()
		moves = moves.Without(move)
	}
	return worst
}

func (s *search) orderedMax(w *pacman.World, depth int, alpha, beta float64) float64 {
	slot := s.table.find(w)
	if slot < 0 {
		return s.alphaBeta(w, depth, alpha, beta)
	}
	known := s.table.entries[slot]
	switch {
	case known.depth != depth:
		known.depth, known.lower, known.upper = depth, math.Inf(-1), math.Inf(1)
	case known.lower >= beta || known.lower == known.upper:
		return known.lower
	case known.upper <= alpha:
		return known.upper
	}

	best, moves := math.Inf(-1), s.model.Legal(w)
	first := known.move // the best one at the last depth
	if !moves.Has(first) {
		first = moves.First()
	}
	for move := first; moves != 0 && best < beta; move = moves.First() {
		if value := s.ordered(s.play(w, move), depth-1, max(alpha, best), beta); value > best {
			best, known.move = value, move
		}
		s.undo()
		moves = moves.Without(move)
	}

	if best > alpha {
		known.lower = best
	}
	if best < beta {
		known.upper = best
	}
	s.table.entries[slot] = known
	return best
}
