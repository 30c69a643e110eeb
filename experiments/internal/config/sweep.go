package config

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
)

// Sweep is an agent's `sweep` block. Its keys are options; dots reach into nested ones.
type Sweep struct {
	// Grid tries every combination of the values.
	Grid map[string][]any `yaml:"grid,omitempty,flow"`
	// Random draws Samples settings, each crossed with the grid.
	Random   map[string]Span `yaml:"random,omitempty,flow"`
	Samples  *int            `yaml:"samples,omitempty"`
	Runs     *int            `yaml:"runs"`
	Episodes *int            `yaml:"episodes"`
	Metric   string          `yaml:"metric"`
}

// Span is what a random search draws an option from.
type Span struct {
	Min     *float64 `yaml:"min,omitempty"`
	Max     *float64 `yaml:"max,omitempty"`
	Log     bool     `yaml:"log,omitempty"`
	Integer bool     `yaml:"integer,omitempty"`
	Values  []any    `yaml:"values,omitempty"`
}

// The metrics by which a sweep picks its winner.
const (
	ByScore     = "mean_score"
	ByWinRate   = "win_rate"
	ByCatchRate = "catch_rate" // for teams alone
)

// setting is a value for each swept option.
type setting map[string]any

// loadCandidates resolves each setting of a sweep, so that a bad one is refused before any work starts.
func (l *loader) loadCandidates(a *Agent, path string) error {
	s := a.Entry.Sweep
	if err := l.resolveSweep(a, path); err != nil {
		return err
	}
	if err := l.storeSweptFiles(a, path); err != nil {
		return err
	}
	settings, choices, err := s.distinctSettings(l.file.Seed)
	if err != nil {
		return l.Errorf(path, "%w", err)
	}
	runs := float64(len(settings)) * float64(*s.Runs)
	if a.Ghost {
		runs *= float64(len(l.file.Agents))
	}
	if err := l.addTrials(a, runs, *s.Episodes, path, path); err != nil {
		return err
	}
	if len(s.Random) == 0 {
		path += ".grid"
	} else if len(s.Grid) == 0 {
		path += ".random"
	}
	for i, setting := range settings {
		candidate, err := a.with(setting)
		if err != nil {
			return l.Errorf(path, "%w", err)
		}
		if err := l.resolveParams(candidate, &a.Entry.Params.Node, path); err != nil {
			return err
		}
		if err := l.tryConstructor(candidate, path); err != nil {
			return err
		}
		candidate.Choice, a.Candidates = choices[i], append(a.Candidates, candidate)
	}
	return nil
}

// distinctSettings returns what the sweep tries without repeats, and each in words.
func (s *Sweep) distinctSettings(seed uint64) (settings []setting, choices []string, err error) {
	seen := map[string]bool{}
	for _, setting := range s.settings(seed) {
		node, err := strictyaml.Encode(setting)
		if err != nil {
			return nil, nil, err
		}
		choice, err := strictyaml.Text(node)
		if err != nil {
			return nil, nil, err
		}
		if !seen[choice] {
			seen[choice], settings, choices = true, append(settings, setting), append(choices, choice)
		}
	}
	return settings, choices, nil
}

// storeSweptFiles gives the files that a sweep tries their stored names.
func (l *loader) storeSweptFiles(a *Agent, path string) (err error) {
	for _, key := range a.Kind.Files {
		files, place := a.Entry.Sweep.Grid[key], path+".grid."+key
		if files == nil {
			files, place = a.Entry.Sweep.Random[key].Values, path+".random."+key
		}
		for i, file := range files {
			if files[i], err = l.inputs.addOnce(fmt.Sprint(file)); err != nil {
				return l.Errorf(place, "%w", err)
			}
		}
	}
	return nil
}

// with returns a candidate whose params are the agent's, changed by a setting.
func (a *Agent) with(changes setting) (*Agent, error) {
	params := map[string]any{}
	if err := a.Entry.Params.Load(&params); err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		set(params, key, changes[key])
	}
	changed, err := strictyaml.Encode(params)
	if err != nil {
		return nil, err
	}
	candidate := *a
	candidate.Entry.Params.Node, candidate.Candidates = *changed, nil
	return &candidate, nil
}

// set follows the dots of a key such as "alpha.to", and keeps the values beside it.
func set(params map[string]any, key string, value any) {
	outer, inner, nested := strings.Cut(key, ".")
	if nested {
		old, _ := params[outer].(map[string]any)
		within := map[string]any{}
		maps.Copy(within, old)
		set(within, inner, value)
		value = within
	}
	params[outer] = value
}

func (l *loader) resolveSweep(a *Agent, path string) error {
	s, metrics := a.Entry.Sweep, []string{ByScore, ByWinRate}
	if a.Ghost {
		metrics = []string{ByCatchRate, ByScore, ByWinRate}
	}
	s.Runs, s.Episodes = cmp.Or(s.Runs, &l.file.Runs), cmp.Or(s.Episodes, &l.file.Episodes)
	s.Metric = cmp.Or(s.Metric, metrics[0])
	size := 1
	switch {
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
		l.checkCount(path+".episodes", *s.Episodes, 1, MaxEpisodes),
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

func (s Span) fault() string {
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

// settings returns what the sweep tries. Raising Samples keeps the earlier draws.
func (s *Sweep) settings(seed uint64) []setting {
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

// draw samples uniformly or log-uniformly, by bisecting the span at random. That
// needs only square roots, which, unlike logarithms, are the same on every processor.
func (s Span) draw(random *rand.Rand) any {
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
