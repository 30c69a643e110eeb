package belief

import (
	"math/rand/v2"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Within one step a predictor follows maxForks choices in a row, and makes
// maxGrowth predictions for each state that a filter may keep. Only very fast
// ghosts or large groups need more, and then it samples.
const (
	maxForks  = 6
	maxGrowth = 16
)

// predictor plays one of Pac-Man's moves, and the ghost moves after it, from
// each hypothesis of a cloud. All the rules come from the Model.
type predictor struct {
	options FilterOptions
	model   pacman.Model
	random  *rand.Rand

	// out has the predictions in which he survives, and killed is the weight of the others.
	out    *cloud
	killed float64
	// eaten, if set, discards the predictions in which other ghosts are eaten than these.
	eaten *uint16

	table  []int32
	worlds [maxForks + 1]pacman.World
}

// all finds every state that can follow each hypothesis. The world before the
// move must have no ghosts.
func (p *predictor) all(out, from *cloud, before *pacman.World, move mazes.Move) {
	out.reset(from.group, from.exact)
	p.out, p.killed = out, 0
	w, forks := &p.worlds[maxForks], maxForks
	for k, weight := range from.weights {
		if out.len() > maxGrowth*p.options.MaxStates {
			forks = 0
		}
		*w = *before
		from.place(w, k)
		p.model.Apply(w, move)
		p.playGhosts(w, weight, forks)
	}
	p.table = out.merge(p.table)
}

// one draws a single state to follow each hypothesis.
func (p *predictor) one(out, from *cloud, before *pacman.World, move mazes.Move) {
	out.reset(from.group, false)
	p.out, p.killed = out, 0
	w := &p.worlds[0]
	for k, weight := range from.weights {
		*w = *before
		from.place(w, k)
		if p.options.Doubt == 0 {
			p.model.Advance(w, move, p.random.Uint64())
			p.record(w, weight)
		} else {
			p.model.Apply(w, move)
			p.playGhosts(w, weight, 0)
		}
	}
}

// playGhosts makes the ghost moves that are due before Pac-Man's next. It
// follows every move while it has forks left, and after that a random one.
func (p *predictor) playGhosts(w *pacman.World, weight float64, forks int) {
	for p.model.Turn(w) != pacman.Pacman {
		odds := p.odds(w)
		possible := odds.Possible()
		move := possible.First()
		switch {
		case possible.Len() == 1:
		case forks == 0:
			move, p.out.exact = pick(odds, possible, p.random.Float64()), false
		default:
			forks--
			for other := range possible.Without(move).All() {
				fork := &p.worlds[forks]
				*fork = *w
				p.model.Apply(fork, other)
				p.playGhosts(fork, float64(weight*odds[other]), forks)
			}
			weight = float64(weight * odds[move])
		}
		p.model.Apply(w, move)
	}
	p.record(w, weight)
}

// odds returns the odds of the ghost whose turn it is, with the doubt mixed in.
func (p *predictor) odds(w *pacman.World) pacman.Odds {
	odds := p.model.Odds(w)
	if doubt := p.options.Doubt; doubt > 0 {
		for move, even := range pacman.Evenly(p.model.Legal(w)) {
			odds[move] = float64((1-doubt)*odds[move]) + float64(doubt*even)
		}
	}
	return odds
}

func pick(odds pacman.Odds, possible mazes.Moves, roll float64) (move mazes.Move) {
	for move = range possible.All() {
		if roll -= odds[move]; roll < 0 {
			break
		}
	}
	return move
}

// record keeps the group's state at the end of a step.
func (p *predictor) record(w *pacman.World, weight float64) {
	out, events := p.out, w.Events()
	if events.Died {
		p.killed += weight
		return
	}
	for _, ghost := range out.group {
		if p.eaten != nil && (events.GhostsEaten^*p.eaten)>>ghost&1 != 0 {
			return
		}
	}
	for _, ghost := range out.group {
		out.states = append(out.states, w.Ghost(ghost))
	}
	out.weights = append(out.weights, weight)
}

func removeGhosts(w *pacman.World) {
	for ghost := range w.Ghosts() {
		_ = w.SetGhost(ghost, pacman.AbsentGhost()) // always allowed
	}
}
