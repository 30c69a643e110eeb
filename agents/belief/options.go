package belief

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
)

// Method is a way to keep a belief.
type Method string

// The methods.
const (
	// Exact is the forward algorithm of the dynamic Bayes net. It tracks a ghost
	// at a time, except that ghosts who steer by the first one are tracked with it.
	Exact Method = "exact"
	// Particles keeps a fixed number of samples of all the ghosts together: a particle filter.
	Particles Method = "particles"
)

const maxHypotheses = 1_000_000

// FilterOptions configure a [Filter].
type FilterOptions struct {
	Method Method `yaml:"method" json:"method"`
	// Particles is the number of samples that the particle filter keeps.
	Particles int `yaml:"particles" json:"particles"`
	// MaxStates bounds the states that the exact filter keeps for one ghost, or
	// one group of them. Past it the filter keeps a sample, and is no longer exact.
	MaxStates int `yaml:"max_states" json:"max_states"`
	// Doubt is the probability that a ghost ignores its behaviour and makes any
	// legal move. Raise it above 0 when a person or a program drives the ghosts.
	Doubt float64 `yaml:"doubt" json:"doubt"`
}

// DefaultFilterOptions returns the options of the exact filter.
func DefaultFilterOptions() FilterOptions {
	return FilterOptions{Method: Exact, Particles: 2000, MaxStates: 20_000}
}

func (o FilterOptions) validate() error {
	return cmp.Or(
		suggest.OneOf("method", o.Method, Exact, Particles),
		check.Range("particles", o.Particles, 1, maxHypotheses),
		check.Range("max_states", o.MaxStates, 1, maxHypotheses),
		check.Range("doubt", o.Doubt, 0, 1),
	)
}
