package qlearn

import (
	"cmp"
	"errors"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

// policy is epsilon-greedy: a random legal move with probability epsilon, and
// otherwise one of the best.
type policy struct {
	epsilon float64
	random  *rand.Rand
	last    agents.Values
}

func (p *policy) start(episode agents.Episode, epsilon float64) {
	*p = policy{epsilon: epsilon, random: dice.New(episode.Seed)}
}

func (p *policy) started() bool { return p.random != nil }

func (p *policy) choose(q agents.Values) mazes.Move {
	p.last = q
	if p.epsilon > 0 && p.random.Float64() < p.epsilon {
		return q.Moves.Pick(p.random.Uint32())
	}
	return q.Best().Pick(p.random.Uint32())
}

// highest returns the value of the best move.
func highest(q agents.Values) float64 { return q.Of[q.Best().First()] }

// checkRates checks the options that all the learners have.
func checkRates(alpha Schedule, maxAlpha float64, epsilon Schedule, gamma float64) error {
	return cmp.Or(alpha.validate("alpha", maxAlpha), epsilon.validate("epsilon", 1), check.Range("gamma", gamma, 0, 1))
}

// checkStep refuses a step that nothing can be learnt from.
func checkStep(p *policy, step agents.Step) error {
	switch {
	case !p.started():
		return check.ErrNotStarted
	case step.Before == nil || step.After == nil || step.Move > mazes.Stop:
		return errors.New("a step needs a move and the observations before and after it")
	}
	return nil
}
