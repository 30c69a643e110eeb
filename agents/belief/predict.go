package belief

import (
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/replies"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Within one step a predictor branches on up to maxForks ghost moves in a row, and makes
// maxGrowth predictions for each state that a filter may keep. Only very fast
// ghosts or large groups need more, and then it samples.
const (
	maxForks  = 6
	maxGrowth = 16
)

// predictor is the filter's prediction step. From each hypothesis it plays one of
// Pac-Man's moves and the ghosts' replies, with the Model as the transition model.
type predictor struct {
	replies   replies.Enumerator
	maxStates int

	// out has the predictions in which Pac-Man survives, and killed is the weight of the others.
	out    *hypotheses
	killed float64
	// eaten, if set, is the ghosts that were observed to be eaten. Predictions that differ are dropped.
	eaten *uint16

	cache transitionCache
	table []int32 // memory for merge
	world pacman.World
}

func (p *predictor) configure(model pacman.Model, options FilterOptions, random *rand.Rand) {
	if model != p.replies.Model || options.Doubt != p.replies.Doubt {
		p.cache = transitionCache{}
	}
	p.replies.Model, p.replies.Doubt, p.replies.Random, p.replies.Rotated = model, options.Doubt, random, true
	p.maxStates = options.MaxStates
}

// enumerate finds every successor of each hypothesis. The world before the move
// must have no ghosts.
func (p *predictor) enumerate(out, from *hypotheses, before *pacman.World, move mazes.Move) {
	out.reset(from.ghosts, from.exact)
	p.out, p.killed, p.replies.Sampled = out, 0, false
	if p.prepareCache(from, before, move) {
		p.enumerateCached(from)
	} else {
		p.enumerateByPlaying(from, before, move)
	}
	out.exact = out.exact && !p.replies.Sampled
}

func (p *predictor) enumerateByPlaying(from *hypotheses, before *pacman.World, move mazes.Move) {
	record := p.record
	for k, weight := range from.weights {
		p.replies.Each(p.worldOf(from, k, before), move, weight, p.forksAfter(p.out.len()), record)
	}
	p.table = p.out.merge(p.table)
}

// forksAfter returns how many forks to follow once so many predictions have been made.
func (p *predictor) forksAfter(predictions int) int {
	if predictions > maxGrowth*p.maxStates {
		return 0
	}
	return maxForks
}

// worldOf returns a scratch copy of a world, with the ghosts of hypothesis k.
func (p *predictor) worldOf(h *hypotheses, k int, empty *pacman.World) *pacman.World {
	p.world = *empty
	h.place(&p.world, k)
	return &p.world
}

// sample draws one successor of each hypothesis.
func (p *predictor) sample(out, from *hypotheses, before *pacman.World, move mazes.Move) {
	out.reset(from.ghosts, false)
	p.out, p.killed = out, 0
	for k, weight := range from.weights {
		w := p.worldOf(from, k, before)
		if p.replies.Doubt == 0 {
			p.replies.Model.Advance(w, move, p.replies.Random.Uint64())
			p.record(w, weight)
		} else {
			p.replies.Each(w, move, weight, 0, p.record)
		}
	}
}

// record keeps the group's state at the end of a step. It never ends the enumeration.
func (p *predictor) record(w *pacman.World, weight float64) bool {
	if out := p.out; p.survives(w, weight) {
		for _, ghost := range out.ghosts {
			out.states = append(out.states, w.Ghost(ghost))
		}
		out.weights = append(out.weights, weight)
	}
	return true
}

// survives reports whether a prediction is to be kept, and counts it if Pac-Man died in it.
func (p *predictor) survives(w *pacman.World, weight float64) bool {
	events := w.Events()
	if events.Died {
		p.killed += weight
		return false
	}
	for _, ghost := range p.out.ghosts {
		if p.eaten != nil && (events.GhostsEaten^*p.eaten)>>ghost&1 != 0 {
			return false
		}
	}
	return true
}

func removeGhosts(w *pacman.World) {
	for ghost := range w.Ghosts() {
		_ = w.SetGhost(ghost, pacman.AbsentGhost()) // always allowed
	}
}
