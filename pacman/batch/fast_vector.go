package batch

import (
	"math/bits"

	"github.com/pacrl/pacrl/mazes"
)

// vectorWriter writes vectors with the kernel writeVectors, and completes what that leaves out.
type vectorWriter struct {
	*fastTables
	byLevel []vectorLevel
	// These are nil unless the pellets are patched. shownAt has the first number that each
	// block last wrote, and shown each game's pellets there. indices counts from 0.
	shownAt []*float32
	shown   []uint64
	indices []int32
}

// vectorLevel is what the kernel needs of a level.
type vectorLevel struct {
	// These are the scales of numbers 8 to 15 of a vector, but the first two are not used.
	most     [8]uint32
	divisors [8]float32

	ghosts        int
	scatterPhases uint32
	spots         []spot
	sight         []uint64
	// waits has a ghost's last two numbers, by its wait. The last entry is for any other wait.
	waits [][2]float32
}

// spot is the numbers that follow from a cell.
type spot struct {
	ghost [4]float32 // 1, x, y, 0
	open  [4]float32
	mask  [Actions]bool
}

func newSpots(l *levelTables) []spot {
	spots := make([]spot, len(l.positions))
	for cell, at := range l.positions {
		spots[cell] = spot{ghost: [4]float32{1, at.x, at.y}, open: nibbles[at.exits&15], mask: masks[at.exits.With(mazes.Stop)]}
	}
	return spots
}

func newVectorWriters(t *fastTables, options *Options) (now, final *vectorWriter) {
	final = &vectorWriter{fastTables: t, byLevel: make([]vectorLevel, len(t.levels))}
	for i := range t.levels {
		l, v, one := &t.levels[i], &final.byLevel[i], newScale(1)
		v.spots, v.sight = t.mazes[i].spots, t.mazes[i].sight
		pace := t.rules.Pace(i)
		v.ghosts, v.scatterPhases = l.ghosts, uint32(len(pace.Schedule)+1)/2
		for k, s := range [...]scale{one, one, l.power, t.lives, l.items, newScale(len(t.levels)), newScale(min(pace.Fruit, 1)), one} {
			v.most[k], v.divisors[k] = s.most, s.divisor
		}
		for wait := range int(l.wait.most) + 1 {
			v.waits = append(v.waits, [2]float32{1: l.wait.of(wait)})
		}
	}
	now = new(*final)
	// Under partial sight the pellets change at most steps, and writing a few hundred is quicker.
	if options.Incremental && (t.stride == 0 || t.items > maxKernelItems) {
		now.shownAt, now.shown = make([]*float32, blocksFor(options.Games)), make([]uint64, len(t.itemBits))
		for i := range int32(t.items) {
			now.indices = append(now.indices, i)
		}
	}
	return now, final
}

func (v *vectorWriter) write(first int, games []game, observations []float32, masks []bool, _ *scratch) {
	job := v.job(first, games, observations, masks)
	switch {
	case v.shown != nil:
		job.items = 0
		v.patchPellets(first, games, job.observations)
	case v.items > maxKernelItems:
		job.items = 0
		v.writeManyPellets(first, games, job.observations)
	}
	for rest := writeVectors(&job); rest != 0; rest &= rest - 1 {
		k := bits.TrailingZeros64(rest)
		w := &games[k].state.World
		l := &v.levels[w.Level()]
		writeHarmless(job.observations[k*v.size+pacmanNumbers:], w, l, &l.positions[w.Pacman()])
	}
}

func (v *vectorWriter) job(first int, games []game, observations []float32, masks []bool) vectorJob {
	end := first + len(games)
	return vectorJob{
		games: games, levels: v.byLevel, observations: observations[first*v.size : end*v.size], masks: masks[first*Actions : end*Actions],
		size: v.size, ghosts: v.ghosts, items: v.items, cellWords: v.cellWords, stride: v.stride,
	}
}

// writeManyPellets writes the pellets of mazes that have too many for the kernel.
func (v *vectorWriter) writeManyPellets(first int, games []game, rows []float32) {
	for k := range games {
		g := &games[k]
		v.readItems(first+k, g)
		_, seen := v.seenFrom(v.mazes[g.state.Level()], g.state.Pacman())
		expandBits(rows[(k+1)*v.size-v.items:][:v.items], v.itemsOf(first+k), seen)
	}
}

// patchPellets writes the pellets of a whole block, where they may differ from those shown.
func (v *vectorWriter) patchPellets(first int, games []game, rows []float32) {
	all := v.stride > 0
	if at := &v.shownAt[first/block]; *at != &rows[0] {
		clear(rows)
		clear(v.shown[first*v.itemWords:][:len(games)*v.itemWords])
		*at, all = &rows[0], true
	}
	for k := range games {
		if g := &games[k]; all || itemCount(&g.state.World) != g.itemCount {
			v.readItems(first+k, g)
			_, seen := v.seenFrom(v.mazes[g.state.Level()], g.state.Pacman())
			patchBits(rows[(k+1)*v.size-v.items:], v.indices, v.shown[(first+k)*v.itemWords:], v.itemsOf(first+k), seen)
		}
	}
}

func (v *vectorWriter) forget() { clear(v.shownAt) }
