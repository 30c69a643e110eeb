package qlearn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// LinearOptions configure [Linear].
type LinearOptions struct {
	// Features is "rich" or "berkeley".
	Features string `yaml:"features" json:"features"`
	// Custom, if set, is used instead of Features.
	Custom *FeatureSet `yaml:"-" json:"-"`
	// Alpha is the learning rate.
	Alpha Schedule `yaml:"alpha" json:"alpha"`
	// Epsilon is the probability of a random move in training.
	Epsilon Schedule `yaml:"epsilon" json:"epsilon"`
	// Gamma is the discount factor.
	Gamma float64 `yaml:"gamma" json:"gamma"`
	// DeathCost is how many pellets' worth a lost life costs the learner, under
	// rules that take no points for it. It changes no score. A shaping's Death replaces it.
	DeathCost float64 `yaml:"death_cost" json:"death_cost"`
}

// DefaultLinearOptions returns options that learn in a few hundred games.
func DefaultLinearOptions() LinearOptions {
	return LinearOptions{
		Features:  "rich",
		Alpha:     Schedule{From: 1, To: 0.1, Episodes: 1000},
		Epsilon:   Constant(0.05),
		Gamma:     0.95,
		DeathCost: 10,
	}
}

// ErrDiverged is wrapped by the error that ends training when the weights grow without bound.
var ErrDiverged = errors.New("the weights have diverged")

const (
	linearQ   = "linear-q"
	maxAlpha  = 1000
	maxWeight = 1e9
)

// Linear is a [learn.Learner] that does Q-learning with linear function approximation.
// Weights start at 0, and serve in any maze and under any rules.
type Linear struct {
	options  LinearOptions
	set      FeatureSet
	weights  []float64
	episodes int

	alpha, deathCost float64
	policy           EpsilonGreedy
	features         *FeatureTable
}

// NewLinear returns an untrained learner, or an error that names the option at fault.
func NewLinear(options LinearOptions) (*Linear, error) {
	set, err := options.featureSet()
	if err = cmp.Or(options.validate(), err); err != nil {
		return nil, err
	}
	return &Linear{options: options, set: set, weights: make([]float64, len(set.Features))}, nil
}

func (o LinearOptions) featureSet() (FeatureSet, error) {
	if o.Custom != nil {
		return *o.Custom, o.Custom.validate()
	}
	return builtinFeatures(o.Features)
}

func (o LinearOptions) validate() error {
	return cmp.Or(checkRates(o.Alpha, maxAlpha, o.Epsilon, o.Gamma), check.Range("death_cost", o.DeathCost, 0, pacman.MaxPoints))
}

// Start begins a training episode.
func (l *Linear) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedPacman(linearQ); err != nil {
		return err
	}
	l.policy = NewEpsilonGreedy(episode, l.options.Epsilon.At(l.episodes))
	l.alpha, l.deathCost = l.options.Alpha.At(l.episodes), 0
	if scores := episode.Model.Rules().Scores; scores.Death == 0 {
		l.deathCost = float64(l.options.DeathCost * float64(scores.Pellet))
	}
	l.features = NewFeatureTable(l.set, episode.Model)
	return nil
}

// Act returns a random move with probability epsilon, and otherwise a best one.
func (l *Linear) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if !l.policy.started() {
		return mazes.Stop, check.ErrNotStarted
	}
	return l.policy.Choose(l.features.Q(&obs, l.weights)), nil
}

// Learn is the update of semi-gradient Q-learning, with Q(s, a) = w · x(s, a):
//
//	δ = r + γ max Q(s', a') - Q(s, a)
//	w ← w + α δ x(s, a)
//
// A terminal state is worth 0. A game cut off by the step limit would have gone on, so
// it still bootstraps.
func (l *Linear) Learn(step agents.Step) error {
	if err := checkStep(&l.policy, step); err != nil {
		return err
	}
	x := l.features.Features(step.Before, step.Move)
	reward, nextValue := step.ExactReward(), 0.0
	if step.Died && (step.Shaping == nil || step.Shaping.Death == 0) {
		reward -= l.deathCost
	}
	if !step.Terminated {
		nextValue = maxQ(l.features.Q(step.After, l.weights))
	}

	tdError := reward + float64(l.options.Gamma*nextValue) - dot(l.weights, x)
	for i, feature := range x {
		l.weights[i] += float64(l.alpha * tdError * feature)
	}

	if err := l.checkWeights(); err != nil {
		return err
	}
	if step.Terminated || step.Truncated {
		l.episodes++
	}
	return nil
}

func (l *Linear) checkWeights() error {
	for i, weight := range l.weights {
		if !(math.Abs(weight) <= maxWeight) {
			return fmt.Errorf("%s: %w: that of %q is %.3g; lower alpha (%.3g) or gamma (%v), or use smaller features",
				linearQ, ErrDiverged, l.set.Features[i], weight, l.alpha, l.options.Gamma)
		}
	}
	return nil
}

// Weights returns the weight of each feature.
func (l *Linear) Weights() []learn.Weight {
	weights := make([]learn.Weight, len(l.weights))
	for i, name := range l.set.Features {
		weights[i] = learn.Weight{Name: name, Value: l.weights[i]}
	}
	return weights
}

// Kind returns "linear-q".
func (l *Linear) Kind() string { return linearQ }

// Frozen returns an agent that makes a best move, at random among equals. It
// is an [agents.Valuer].
func (l *Linear) Frozen() agents.Agent {
	return &linearPlayer{set: l.set, weights: slices.Clone(l.weights)}
}

type linearPlayer struct {
	set      FeatureSet
	weights  []float64
	policy   EpsilonGreedy
	features *FeatureTable
}

func (p *linearPlayer) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedPacman(linearQ); err != nil {
		return err
	}
	p.policy, p.features = NewEpsilonGreedy(episode, 0), NewFeatureTable(p.set, episode.Model)
	return nil
}

func (p *linearPlayer) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if !p.policy.started() {
		return mazes.Stop, check.ErrNotStarted
	}
	return p.policy.Choose(p.features.Q(&obs, p.weights)), nil
}

func (p *linearPlayer) Values() agents.Values { return p.policy.Values() }
