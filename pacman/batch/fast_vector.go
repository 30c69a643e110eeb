package batch

import (
	"math/bits"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// vectorWriter sketches a block of games, and lets the kernel writeVectors turn the sketches into numbers.
type vectorWriter struct {
	*fastTables
	byLevel []vectorLevel
	// These are nil unless the pellets are patched. shownAt has the first number that each
	// block last wrote, and shown each game's pellets there. indices counts from 0.
	shownAt []*float32
	shown   []uint64
	indices []int32
}

// sketch is what the kernel needs of a state.
type sketch struct {
	// counts are for numbers 8 to 15 of a vector, but the first two are not used.
	counts  [8]uint32
	level   *vectorLevel
	ghosts  []pacman.GhostState
	cell    mazes.Cell
	heading mazes.Move
	// harmless is the kernel's answer: a ghost in sight is scared or eaten, and not yet shown so.
	harmless bool
}

// vectorLevel is what the kernel needs of a level.
type vectorLevel struct {
	// These are the scales of a sketch's counts.
	most     [8]uint32
	divisors [8]float32
	spots    []spot
	sight    []uint64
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
		for k, s := range [...]scale{one, one, l.power, t.lives, l.items, newScale(len(t.levels)), one, one} {
			v.most[k], v.divisors[k] = s.most, s.divisor
		}
		for wait := range int(l.wait.most) + 1 {
			v.waits = append(v.waits, [2]float32{1: l.wait.of(wait)})
		}
	}
	now = new(*final)
	// Under partial sight the pellets change at most steps, and writing a few hundred is quicker.
	if options.Incremental && (t.stride == 0 || t.itemWords > stackWords) {
		now.shownAt, now.shown = make([]*float32, blocksFor(options.Games)), make([]uint64, len(t.itemBits))
		for i := range int32(t.items) {
			now.indices = append(now.indices, i)
		}
	}
	return now, final
}

func (v *vectorWriter) write(first int, games []game, observations []float32, masks []bool, scratch *scratch) {
	sketches := scratch.sketches[:len(games)]
	changed := v.sketch(sketches, games)
	for rest := changed; rest != 0; rest &= rest - 1 {
		k := bits.TrailingZeros64(rest)
		v.readItems(first+k, &games[k])
	}
	job := v.job(first, sketches, observations, masks)
	if v.shown != nil {
		job.items = 0
		v.patchPellets(first, games, changed, job.observations)
	}
	if writeVectors(&job); job.harmless {
		v.writeHarmless(games, sketches, job.observations)
	}
}

// sketch returns a bit for each game whose pellets have changed.
func (v *vectorWriter) sketch(sketches []sketch, games []game) (changed uint64) {
	sketches = sketches[:len(games)]
	for k := range games { // the call has its own loop, so that the next stays in registers
		sketches[k].ghosts = ghostsOf(&games[k].state.World)
	}
	levels := v.byLevel
	for k := range games {
		s, g := &sketches[k], &games[k]
		w := &g.state.World
		level := w.Level()
		s.counts[2], s.counts[3] = uint32(w.Power()), uint32(w.Lives())
		s.counts[4], s.counts[5] = uint32(w.PelletsLeft()+w.PowerPelletsLeft()), uint32(level)
		s.counts[6], s.counts[7] = bit(w.Fruit() > 0), bit(w.Scattering())
		s.level, s.cell, s.heading = &levels[level], w.Pacman(), w.Heading()
		_ = s.level.spots[s.cell] // the kernel checks no bounds
		changed |= uint64(bit(itemCount(w) != g.itemCount)) << (k & 63)
	}
	return changed
}

func (v *vectorWriter) job(first int, sketches []sketch, observations []float32, masks []bool) vectorJob {
	end := first + len(sketches)
	return vectorJob{
		sketches: sketches, observations: observations[first*v.size : end*v.size],
		masks: masks[first*Actions : end*Actions], itemBits: v.itemBits[first*v.itemWords : end*v.itemWords],
		size: v.size, ghosts: v.ghosts, items: v.items, cellWords: v.cellWords, itemWords: v.itemWords, stride: v.stride,
	}
}

// patchPellets writes the pellets of a whole block, where they may differ from those shown.
func (v *vectorWriter) patchPellets(first int, games []game, changed uint64, rows []float32) {
	all := uint64(1)<<len(games) - 1
	if at := &v.shownAt[first/block]; *at != &rows[0] {
		clear(rows)
		clear(v.shown[first*v.itemWords:][:len(games)*v.itemWords])
		*at, changed = &rows[0], all
	} else if v.stride > 0 {
		changed = all
	}
	for ; changed != 0; changed &= changed - 1 {
		k := bits.TrailingZeros64(changed)
		w, shown := &games[k].state.World, v.shown[(first+k)*v.itemWords:]
		_, seen := v.seenFrom(v.mazes[w.Level()], w.Pacman())
		patchBits(rows[(k+1)*v.size-v.items:], v.indices, shown, v.itemsOf(first+k), seen)
	}
}

// writeHarmless completes the scared and eaten ghosts, which the kernel writes as dangerous.
func (v *vectorWriter) writeHarmless(games []game, sketches []sketch, rows []float32) {
	for k := range sketches {
		if w := &games[k].state.World; sketches[k].harmless {
			l := &v.levels[w.Level()]
			writeHarmless(rows[k*v.size+pacmanNumbers:], w, l, &l.positions[w.Pacman()])
		}
	}
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

func (v *vectorWriter) forget() { clear(v.shownAt) }
