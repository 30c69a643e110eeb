package experiments

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/strict"
	"github.com/pacrl/pacrl/internal/suggest"
)

// sweep is an agent's `sweep` block. Its keys are options; dots reach into nested ones.
type sweep struct {
	// Grid tries every combination of the values.
	Grid map[string][]any `yaml:"grid,omitempty,flow"`
	// Random draws Samples settings, each crossed with the grid.
	Random   map[string]span `yaml:"random,omitempty,flow"`
	Samples  *int            `yaml:"samples,omitempty"`
	Runs     *int            `yaml:"runs"`
	Episodes *int            `yaml:"episodes"`
	Metric   string          `yaml:"metric"`
}

// span is what a random search draws an option from.
type span struct {
	Min     *float64 `yaml:"min,omitempty"`
	Max     *float64 `yaml:"max,omitempty"`
	Log     bool     `yaml:"log,omitempty"`
	Integer bool     `yaml:"integer,omitempty"`
	Values  []any    `yaml:"values,omitempty"`
}

// The metrics by which a sweep picks its winner.
const (
	byScore   = "mean_score"
	byWinRate = "win_rate"
)

// setting is a value for each swept option.
type setting map[string]any

// loadCandidates resolves each setting of a sweep, so that a bad one is refused before any work starts.
func (l *loader) loadCandidates(c *contestant, path string) error {
	s := c.entry.Sweep
	if err := l.resolveSweep(s, path); err != nil {
		return err
	}
	tried := map[string]bool{}
	for _, setting := range s.settings(l.config.Seed) {
		candidate := *c
		candidate.candidates = nil
		for _, key := range slices.Sorted(maps.Keys(setting)) {
			change, err := strict.Encode(nest(key, setting[key]))
			if err != nil {
				return l.Errorf(path, "%w", err)
			}
			if err := l.resolveParams(&candidate, change, s.pathOf(key, path)); err != nil {
				return err
			}
		}
		words, err := strict.Encode(setting)
		if err == nil {
			candidate.choice, err = strict.Text(words)
		}
		if err = cmp.Or(err, l.tryConstructor(&candidate, path)); err != nil {
			return err
		}
		if !tried[candidate.choice] {
			tried[candidate.choice], c.candidates = true, append(c.candidates, &candidate)
		}
	}
	return nil
}

func (s *sweep) pathOf(key, path string) string {
	if _, ok := s.Grid[key]; ok {
		return path + ".grid"
	}
	return path + ".random"
}

// nest turns the key "a.b" into {a: {b: value}}.
func nest(key string, value any) map[string]any {
	if outer, inner, nested := strings.Cut(key, "."); nested {
		return map[string]any{outer: nest(inner, value)}
	}
	return map[string]any{key: value}
}

func (l *loader) resolveSweep(s *sweep, path string) error {
	s.Runs, s.Episodes = cmp.Or(s.Runs, &l.config.Runs), cmp.Or(s.Episodes, &l.config.Episodes)
	s.Metric = cmp.Or(s.Metric, byScore)
	size := 1
	switch metrics := []string{byScore, byWinRate}; {
	case !slices.Contains(metrics, s.Metric):
		return l.Errorf(path+".metric", "%w", suggest.Unknown("metric", s.Metric, metrics))
	case len(s.Grid)+len(s.Random) == 0:
		return l.Errorf(path, "name an option under `grid` or `random`")
	case len(s.Random) > 0:
		s.Samples = cmp.Or(s.Samples, new(20))
		size = *s.Samples
	case s.Samples != nil:
		return l.Errorf(path+".samples", "only a `random` search has samples")
	}
	if err := cmp.Or(
		l.checkCount(path+".samples", size, 1, maxCandidates),
		l.checkCount(path+".runs", *s.Runs, 1, maxRuns),
		l.checkCount(path+".episodes", *s.Episodes, 1, maxEpisodes),
	); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(s.Grid)) {
		_, alsoRandom := s.Random[key]
		switch size *= len(s.Grid[key]); {
		case size == 0:
			return l.Errorf(path+".grid."+key, "list at least one value")
		case size > maxCandidates:
			return l.Errorf(path+".grid", "there are more than %d combinations", maxCandidates)
		case alsoRandom:
			return l.Errorf(path+".grid."+key, "is also under `random`")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Random)) {
		if fault := s.Random[key].fault(); fault != "" {
			return l.Errorf(path+".random."+key, "%s", fault)
		}
	}
	return nil
}

func (s span) fault() string {
	const largest = 1e15
	switch {
	case len(s.Values) > 0 && s.Min == nil && s.Max == nil && !s.Log && !s.Integer:
		return ""
	case s.Values != nil || s.Min == nil || s.Max == nil:
		return "give either `min` and `max`, or a list of `values`"
	case *s.Min > *s.Max || *s.Min < -largest || *s.Max > largest:
		return "min must not exceed max, and both must be within 1e15 of 0"
	case s.Log && *s.Min <= 0:
		return "a log scale needs a min above 0"
	case s.Integer && (*s.Min != math.Trunc(*s.Min) || *s.Max != math.Trunc(*s.Max)):
		return "min and max must be whole numbers"
	}
	return ""
}

// settings returns what the sweep tries. More samples add to those of fewer.
func (s *sweep) settings(seed uint64) []setting {
	all := make([]setting, *cmp.Or(s.Samples, new(1)))
	for i := range all {
		all[i] = setting{}
		for key, span := range s.Random {
			all[i][key] = span.draw(dice.New(dice.Derive(seed, "sweep "+key, i)))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Grid)) {
		var crossed []setting
		for _, earlier := range all {
			for _, value := range s.Grid[key] {
				next := maps.Clone(earlier)
				next[key] = value
				crossed = append(crossed, next)
			}
		}
		all = crossed
	}
	return all
}

// draw bisects the span at random. Square roots are the same on every
// processor, which logarithms are not.
func (s span) draw(random *rand.Rand) any {
	if len(s.Values) > 0 {
		return s.Values[random.IntN(len(s.Values))]
	}
	low, high := *s.Min, *s.Max
	if s.Integer {
		high++
	}
	for range 60 {
		middle := float64((low + high) / 2)
		if s.Log {
			middle = math.Sqrt(low) * math.Sqrt(high)
		}
		if random.IntN(2) == 0 {
			high = middle
		} else {
			low = middle
		}
	}
	if s.Integer {
		return int64(min(math.Floor(low), *s.Max))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(low, 'g', 4, 64), 64) // a value that people can read
	return min(max(rounded, *s.Min), *s.Max)
}
