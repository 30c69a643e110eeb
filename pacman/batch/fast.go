package batch

// The fast paths write a batch's observations straight from the true states.
//
// They make no [pacman.Observation]: a table of what is in sight from each cell
// hides the rest. Under [Options.Incremental] they also remember what each row
// of the output shows, and write only the difference. They decide nothing: the
// bytes are those of [Encoder.Encode], and TestBatchesWriteWhatEncodeDoes checks it.

import (
	"math/bits"
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/internal/peek"
)

// ghostsOf returns a world's ghosts without copying them.
var ghostsOf = peek.Ghosts.(func(*pacman.World) []pacman.GhostState)

// maxSightWords keeps the tables of sight within 16 MiB, or one maze of some 8,000 cells.
const maxSightWords = 1 << 21

// fastTables is what the fast paths share.
type fastTables struct {
	*Encoder
	mazes []*fastMaze // by level
	// Sets of cells and sets of pellets take this many words, on any level.
	cellWords, itemWords int
	// stride is the words from one cell's sight to the next one's. Under full sight it is 0.
	stride int
	// itemBits has each game's pellets, seen or not.
	itemBits []uint64
}

type fastMaze struct {
	// sight has, for each cell, a word of 0, the set of cells seen from it, and the set of
	// pellets. The 0 holds bit -1 of the cells, so that a ghost at NoCell is never seen.
	sight []uint64
	items []mazes.Cell
	// Vectors use spots, and planes the rest.
	spots                     []spot
	places                    []place
	sightIndices, itemIndices []int32
}

// newFastTables returns nil if they would be too large.
func newFastTables(e *Encoder, games int) *fastTables {
	t := &fastTables{Encoder: e, itemWords: wordsFor(e.items)}
	for i := range e.levels {
		t.cellWords = max(t.cellWords, wordsFor(e.levels[i].maze.Cells()))
	}
	if e.rules.Pacman.Sight != pacman.FullSight {
		t.stride = 1 + t.cellWords + t.itemWords
	}
	built, words := map[*mazes.Maze]*fastMaze{}, 0
	for i := range e.levels {
		l := &e.levels[i]
		if built[l.maze] == nil {
			if words += l.maze.Cells() * t.stride; words > maxSightWords {
				return nil
			}
			built[l.maze] = t.newFastMaze(l)
		}
		t.mazes = append(t.mazes, built[l.maze])
	}
	t.itemBits = make([]uint64, games*t.itemWords)
	return t
}

func (t *fastTables) newFastMaze(l *levelTables) *fastMaze {
	maze, rowWords := l.maze, 1+t.cellWords+t.itemWords
	words := (maze.Cells()-1)*t.stride + rowWords
	m := &fastMaze{sight: make([]uint64, words, words+stackWords)} // the kernel reads stackWords of pellets from any row
	m.items = slices.Sorted(slices.Values(append(maze.Pellets(), maze.PowerPellets()...)))
	for from := range mazes.Cell(len(m.sight) / rowWords) {
		cells, items := t.seenFrom(m, from)
		for cell := range t.rules.Pacman.Sight.Cells(maze, from) {
			cells[cell/64] |= 1 << (cell % 64)
			if item, ok := slices.BinarySearch(m.items, cell); ok {
				items[item/64] |= 1 << (item % 64)
			}
		}
	}
	if t.layout == Vector {
		m.spots = newSpots(l)
	} else {
		m.addPlaces(l, t.width*t.height)
	}
	return m
}

// seenFrom returns the cells and the pellets that are in sight from a cell.
func (t *fastTables) seenFrom(m *fastMaze, cell mazes.Cell) (cells, items []uint64) {
	row := m.sight[int(cell)*t.stride+1:]
	return row[:t.cellWords], row[t.cellWords:][:t.itemWords]
}

func (t *fastTables) itemsOf(i int) []uint64 { return t.itemBits[i*t.itemWords:][:t.itemWords] }

// itemCount tells an episode's sets of pellets apart, because within a level they only shrink.
// It is never 0.
func itemCount(w *pacman.World) int {
	return (1+w.PelletsLeft()+w.PowerPelletsLeft())*pacman.MaxLevels + w.Level()
}

// readItems brings game i's row of itemBits up to date, unless it is.
func (t *fastTables) readItems(i int, g *game) {
	if count := itemCount(&g.state.World); count != g.itemCount {
		items := t.itemsOf(i)
		clear(items[len(g.state.AppendItemBits(items[:0])):])
		g.itemCount = count
	}
}

// has reports whether the cell, which may be NoCell, is in the set.
func has(cells []uint64, cell mazes.Cell) bool {
	word := uint(uint32(cell) / 64)
	return word < uint(len(cells)) && cells[word]&(1<<(uint32(cell)%64)) != 0
}

// patchBits makes dst[indices[i]] bit i of words AND mask, given the bits that it shows now.
func patchBits(dst []float32, indices []int32, shown, words, mask []uint64) {
	shown, mask = shown[:len(words)], mask[:len(words)]
	for i, word := range words {
		word &= mask[i]
		for changed := word ^ shown[i]; changed != 0; changed &= changed - 1 {
			bit := bits.TrailingZeros64(changed)
			dst[indices[64*i+bit]] = nibbles[word>>bit&1][0]
		}
		shown[i] = word
	}
}
