package pocman

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/internal/dice"
)

// foodBelief is the posterior over the food. Each cell starts with food on a fair coin.
// A visit settles it, no smell empties a block, and a smell is a clause: at least one of
// these cells has food. It is exact, but for ignoring that a running game has some food left.
type foodBelief struct {
	possible cellSet // the cells that may still have food
	clauses  []cellSet
}

func newFoodBelief(b *board) foodBelief {
	f := foodBelief{possible: b.seeded.or(b.pills)}
	for c := range cell(len(b.cells)) {
		if b.pills.has(c) {
			f.clauses = append(f.clauses, only(c))
		}
	}
	return f
}

// update takes in a step that ended in cell c, whose 3x3 cells are block.
func (f *foodBelief) update(c cell, block cellSet, smelt, ate bool) {
	switch {
	case ate: // that explains the smell, and every clause with this cell in it
		f.clauses = slices.DeleteFunc(f.clauses, func(clause cellSet) bool { return clause.has(c) })
	case smelt:
		f.clauses = append(f.clauses, block)
	default:
		f.possible = f.possible.without(block)
	}
	f.possible.remove(c)

	// Drop the empty cells from the clauses, and then the clauses that a shorter one implies.
	for i := range f.clauses {
		f.clauses[i] = f.clauses[i].and(f.possible)
	}
	slices.SortStableFunc(f.clauses, func(a, b cellSet) int { return a.len() - b.len() })
	kept := f.clauses[:0]
	for _, clause := range f.clauses {
		if clause.len() > 0 && !slices.ContainsFunc(kept, func(k cellSet) bool { return k.and(clause) == k }) {
			kept = append(kept, clause)
		}
	}
	f.clauses = kept
}

// probability returns P(food in c | clauses) = 1 - P(clauses | none in c) / 2 P(clauses).
func (f *foodBelief) probability(c cell) float64 {
	if !f.possible.has(c) {
		return 0
	}
	// Only the clauses that a chain of shared cells links to c say anything about it.
	var linked []cellSet
	for reached, count := only(c), -1; count < len(linked); {
		count = len(linked)
		for i := range f.clauses {
			if clause := &f.clauses[i]; clause.meets(&reached) && !slices.Contains(linked, *clause) {
				linked, reached = append(linked, *clause), reached.or(*clause)
			}
		}
	}
	return 1 - satisfied(linked, only(c))/(2*satisfied(linked, cellSet{}))
}

// satisfied returns the prior probability that all the clauses hold, given some empty
// cells. It is inclusion-exclusion: the rest hold, less the cases in which the first fails.
func satisfied(clauses []cellSet, empty cellSet) float64 {
	if len(clauses) == 0 {
		return 1
	}
	open := clauses[0].without(empty).len()
	if open == 0 {
		return 0
	}
	return satisfied(clauses[1:], empty) - math.Ldexp(satisfied(clauses[1:], empty.or(clauses[0])), -open)
}

const (
	// ghostParticles is the most that the belief over the ghosts keeps.
	ghostParticles = 16_384
	// maxTries bounds the work after an unlikely observation.
	maxTries = 16 * ghostParticles
	// With fewer than fewParticles left, the filter invents more.
	fewParticles = 16
)

// ghostBelief is a particle filter over all the ghosts together, since an
// observation does not say which ghost caused it.
type ghostBelief struct{ particles, spare []team }

// update keeps those successors of the particles that give the observation.
func (b *ghostBelief) update(g *Game, pocman cell, powered bool, observation uint64, ateGhost bool, r *rand.Rand) {
	want, next := observation&(CanMove-1|HearsGhost), b.spare[:0]
	stream, tries := dice.Stream(r.Uint64()), uint64(0)
	try := func(t team) {
		tries++
		if senses, met := g.moveGhosts(&t, pocman, powered, stream.At(tries)); senses == want && met == ateGhost {
			next = append(next, t)
		}
	}
	// Every particle gets the same number of tries, so that none is favoured.
	for len(next) < ghostParticles*3/4 && tries < maxTries {
		for _, t := range b.particles {
			try(t)
		}
	}
	// If the filter has lost track, try a ghost in other places, and then ever more of them.
	for i := 0; len(next) < fewParticles && i < maxTries; i++ {
		t := b.particles[i%len(b.particles)]
		for range 1 + i/ghostParticles {
			t[r.IntN(g.ghosts)] = ghost(r.IntN(len(g.cells) * headings))
		}
		try(t)
	}
	if n := len(next); n > ghostParticles {
		for i := range ghostParticles {
			next[i] = next[i*n/ghostParticles]
		}
		next = next[:ghostParticles]
	}
	if len(next) > 0 {
		b.particles, b.spare = next, b.particles
	}
}
