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

// EpsilonGreedy is the ε-greedy policy: a random legal move with probability ε, and
// otherwise a best one, at random among equals. [NewEpsilonGreedy] makes one.
type EpsilonGreedy struct {
	epsilon float64
	random  *rand.Rand
	last    agents.Values
}

// NewEpsilonGreedy returns the policy for one episode. An epsilon of 0 is greedy.
func NewEpsilonGreedy(episode agents.Episode, epsilon float64) EpsilonGreedy {
	return EpsilonGreedy{epsilon: epsilon, random: dice.New(episode.Seed)}
}

// Choose returns one of the moves that have a value.
func (p *EpsilonGreedy) Choose(q agents.Values) mazes.Move {
	p.last = q
	if p.epsilon > 0 && p.random.Float64() < p.epsilon {
		return q.Moves.Pick(p.random.Uint32())
	}
	return q.Best().Pick(p.random.Uint32())
}

// Values returns the values that it last chose by, as an [agents.Valuer] does.
func (p *EpsilonGreedy) Values() agents.Values { return p.last }

func (p *EpsilonGreedy) started() bool { return p.random != nil }

// maxQ returns max over a of Q(s, a).
func maxQ(q agents.Values) float64 { return q.Of[q.Best().First()] }

// legalOrStop returns the move as the game counts it: one into a wall is Stop.
func legalOrStop(legal mazes.Moves, move mazes.Move) mazes.Move {
	if legal.Has(move) {
		return move
	}
	return mazes.Stop
}

// checkRates checks the options that all the learners have.
func checkRates(alpha Schedule, maxAlpha float64, epsilon Schedule, gamma float64) error {
	return cmp.Or(alpha.validate("alpha", maxAlpha), epsilon.validate("epsilon", 1), check.Range("gamma", gamma, 0, 1))
}

// checkStep refuses a step that nothing can be learnt from.
func checkStep(p *EpsilonGreedy, step agents.Step) error {
	switch {
	case !p.started():
		return check.ErrNotStarted
	case step.Before == nil || step.After == nil || step.Move > mazes.Stop:
		return errors.New("a step needs a move and the observations before and after it")
	}
	return nil
}
