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

	table []int32 // memory for merge
	world pacman.World
}

func (p *predictor) configure(model pacman.Model, options FilterOptions, random *rand.Rand) {
	p.replies.Model, p.replies.Doubt, p.replies.Random, p.replies.Rotated = model, options.Doubt, random, true
	p.maxStates = options.MaxStates
}

// enumerate finds every successor of each hypothesis. The world before the move
// must have no ghosts.
func (p *predictor) enumerate(out, from *hypotheses, before *pacman.World, move mazes.Move) {
	out.reset(from.ghosts, from.exact)
	p.out, p.killed, p.replies.Sampled = out, 0, false
	w, forks, record := &p.world, maxForks, p.record
	for k, weight := range from.weights {
		if out.len() > maxGrowth*p.maxStates {
			forks = 0
		}
		*w = *before
		from.place(w, k)
		p.replies.Each(w, move, weight, forks, record)
	}
	out.exact = out.exact && !p.replies.Sampled
	p.table = out.merge(p.table)
}

// sample draws one successor of each hypothesis.
func (p *predictor) sample(out, from *hypotheses, before *pacman.World, move mazes.Move) {
	out.reset(from.ghosts, false)
	p.out, p.killed = out, 0
	w := &p.world
	for k, weight := range from.weights {
		*w = *before
		from.place(w, k)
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
	out, events := p.out, w.Events()
	if events.Died {
		p.killed += weight
		return true
	}
	for _, ghost := range out.ghosts {
		if p.eaten != nil && (events.GhostsEaten^*p.eaten)>>ghost&1 != 0 {
			return true
		}
	}
	for _, ghost := range out.ghosts {
		out.states = append(out.states, w.Ghost(ghost))
	}
	out.weights = append(out.weights, weight)
	return true
}

func removeGhosts(w *pacman.World) {
	for ghost := range w.Ghosts() {
		_ = w.SetGhost(ghost, pacman.AbsentGhost()) // always allowed
	}
}
