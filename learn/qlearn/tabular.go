package qlearn

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// TabularOptions configure Q-learning and SARSA.
type TabularOptions struct {
	// Alpha is the learning rate, from 0 to 1: how far a value moves towards its target.
	Alpha Schedule `yaml:"alpha" json:"alpha"`
	// Epsilon is the probability of a random move in training.
	Epsilon Schedule `yaml:"epsilon" json:"epsilon"`
	// Gamma is the discount factor.
	Gamma float64 `yaml:"gamma" json:"gamma"`
	// MaxStates stops training with an error before the table exhausts the memory.
	// A table of very long keys stops sooner, if the memory would not hold it.
	MaxStates int `yaml:"max_states" json:"max_states"`
}

// DefaultTabularOptions returns the setting of UC Berkeley's Pac-Man projects.
func DefaultTabularOptions() TabularOptions {
	return TabularOptions{Alpha: Constant(0.2), Epsilon: Constant(0.05), Gamma: 0.8, MaxStates: 5_000_000}
}

const (
	qlearning = "qlearning"
	sarsa     = "sarsa"
)

// Tabular is a [learn.Learner] with a value for each observation and move.
// Values start at 0. A table serves only in the game that it was trained on.
type Tabular struct {
	kind     string
	options  TabularOptions
	table    *table
	episodes int

	alpha  float64
	policy EpsilonGreedy
	key    []byte
	// next is the a' of SARSA's last update, which it must now play.
	next    mazes.Move
	hasNext bool
}

// NewQLearning returns an untrained Q-learner (Watkins, 1989). It learns the
// values of the best play, however much it explores.
func NewQLearning(options TabularOptions) (*Tabular, error) { return newTabular(qlearning, options) }

// NewSARSA returns an untrained SARSA learner (Rummery and Niranjan, 1994). It
// learns the values of its own play, random moves included, and so keeps
// further from ghosts while epsilon is above 0.
func NewSARSA(options TabularOptions) (*Tabular, error) { return newTabular(sarsa, options) }

func newTabular(kind string, o TabularOptions) (*Tabular, error) {
	if err := cmp.Or(checkRates(o.Alpha, 1, o.Epsilon, o.Gamma), check.AtLeast("max_states", o.MaxStates, 1)); err != nil {
		return nil, err
	}
	return &Tabular{kind: kind, options: o, table: newTable()}, nil
}

// Start begins a training episode.
func (t *Tabular) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedPacman(t.kind); err != nil {
		return err
	}
	if err := t.table.bindTo(episode.Model); err != nil {
		return fmt.Errorf("%s: %w", t.kind, err)
	}
	t.policy = NewEpsilonGreedy(episode, t.options.Epsilon.At(t.episodes))
	t.alpha, t.hasNext = t.options.Alpha.At(t.episodes), false
	return nil
}

// Act returns a random move with probability epsilon, and otherwise a best one.
func (t *Tabular) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	switch {
	case !t.policy.started():
		return mazes.Stop, check.ErrNotStarted
	case t.hasNext:
		t.hasNext = false
		return t.next, nil
	}
	return t.policy.Choose(t.Q(&obs)), nil
}

// Learn is the temporal-difference update
//
//	Q(s, a) ← Q(s, a) + α (r + γ V(s') - Q(s, a))
//
// where V(s') is max Q(s', a') in Q-learning, and Q(s', a') for the next move made in
// SARSA. A terminal state is worth 0. A game cut off by the step limit would have gone
// on, so it still bootstraps. A move into a wall counts as Stop.
func (t *Tabular) Learn(step agents.Step) error {
	if err := checkStep(&t.policy, step); err != nil {
		return err
	}
	var nextValue float64
	switch {
	case step.Terminated:
	case t.kind == sarsa:
		next := t.Q(step.After)
		t.next, t.hasNext = t.policy.Choose(next), true
		nextValue = next.Of[t.next]
	default:
		nextValue = maxQ(t.Q(step.After))
	}

	t.key = step.Before.AppendKey(t.key[:0])
	q, err := t.table.row(t.key, t.options.MaxStates)
	if err != nil {
		return fmt.Errorf("%s: %w: this game is too large for a table, so use linear-q", t.kind, err)
	}
	tdTarget := step.ExactReward() + float64(t.options.Gamma*nextValue)
	move := legalOrStop(step.Before.Legal(), step.Move)
	q[move] += float64(t.alpha * (tdTarget - q[move]))

	if step.Terminated || step.Truncated {
		t.episodes++
	}
	return nil
}

// Q returns the learnt value of each legal move.
func (t *Tabular) Q(obs *pacman.Observation) agents.Values {
	t.key = obs.AppendKey(t.key[:0])
	return t.table.values(t.key, obs.Legal())
}

// States returns the number of observations in the table.
func (t *Tabular) States() int { return len(t.table.rows) }

// Kind returns "qlearning" or "sarsa".
func (t *Tabular) Kind() string { return t.kind }

// Frozen returns an agent that makes a best move, at random among equals. It
// is an [agents.Valuer].
func (t *Tabular) Frozen() agents.Agent { return &tablePlayer{kind: t.kind, table: t.table} }

// tablePlayer only reads its table, so many can share one.
type tablePlayer struct {
	kind   string
	table  *table
	policy EpsilonGreedy
	key    []byte
}

func (p *tablePlayer) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedPacman(p.kind); err != nil {
		return err
	}
	if err := p.table.checkCompatible(episode.Model); err != nil {
		return fmt.Errorf("%s: %w", p.kind, err)
	}
	p.policy = NewEpsilonGreedy(episode, 0)
	return nil
}

func (p *tablePlayer) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if !p.policy.started() {
		return mazes.Stop, check.ErrNotStarted
	}
	p.key = obs.AppendKey(p.key[:0])
	return p.policy.Choose(p.table.values(p.key, obs.Legal())), nil
}

func (p *tablePlayer) Values() agents.Values { return p.policy.Values() }
