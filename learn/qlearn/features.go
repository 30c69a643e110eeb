package qlearn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// FeatureSet is a feature vector x(s, a), for [Linear] or a [FeatureTable]. The built-in
// features are about 0.1 at most; with larger ones, lower alpha.
type FeatureSet struct {
	Name string
	// Features has a name for each feature.
	Features []string
	// New returns an extractor for one episode.
	New func(pacman.Model) Extractor
}

// Extractor computes the features of one episode.
type Extractor interface {
	// Look is shown the episode's observations in order, and may remember them.
	// The pointer is valid until the next call.
	Look(obs *pacman.Observation)
	// Extract fills in the features of a legal move from the last observation.
	// The slice has a zero for each of the set's names.
	Extract(move mazes.Move, features []float64)
}

// scale keeps the built-in features as small as Berkeley's, so that one alpha suits both sets.
const scale = 10

func builtinFeatures(name string) (FeatureSet, error) {
	var names []string
	for _, set := range []FeatureSet{Rich(), Berkeley()} {
		if set.Name == name {
			return set, nil
		}
		names = append(names, set.Name)
	}
	return FeatureSet{}, fmt.Errorf("features: %w", suggest.Unknown("feature set", name, names))
}

func (s FeatureSet) validate() error {
	if s.Name == "" || len(s.Features) == 0 || s.New == nil {
		return errors.New("a custom feature set needs its Name, Features and New")
	}
	for i, name := range s.Features {
		if slices.Index(s.Features, name) < i {
			return fmt.Errorf("the feature set %q has two features named %q", s.Name, name)
		}
	}
	return nil
}
