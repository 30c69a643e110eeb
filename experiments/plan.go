package experiments

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/experiments/report"
)

// plan lists an experiment's series, as far as a store allows: a swept agent's
// test series are known only once all of its tuning trials are stored.
type plan struct {
	tuning, testing []*series
	// verdicts has the scores of the candidates of each finished sweep.
	verdicts []verdict
}

// verdict is how a candidate did on the tuning seeds, over all mazes.
type verdict struct {
	*contestant
	games, score, wins int64
	failed, winner     bool
}

func (v verdict) meanScore() float64 { return float64(v.score) / float64(v.games) }
func (v verdict) winRate() float64   { return float64(v.wins) / float64(v.games) }

func (e *Experiment) plan(s store, build string) (*plan, error) {
	p := &plan{}
	for i, c := range e.contestants {
		if c.entry.Sweep != nil {
			var err error
			if c, err = e.planSweep(p, c, s, build); err != nil {
				return nil, err
			}
		}
		if c == nil {
			continue
		}
		testing, err := e.newSeries(c, forTesting, i*len(e.tasks)*e.config.Runs, build)
		if err != nil {
			return nil, err
		}
		p.testing = append(p.testing, testing...)
	}
	return p, nil
}

// planSweep adds a sweep to the plan, and returns its winner if there is one yet.
func (e *Experiment) planSweep(p *plan, c *contestant, s store, build string) (*contestant, error) {
	var verdicts []verdict
	for _, candidate := range c.candidates {
		first := 0
		if n := len(p.tuning); n > 0 {
			first = p.tuning[n-1].first + p.tuning[n-1].runs
		}
		tuning, err := e.newSeries(candidate, forTuning, first, build)
		if err != nil {
			return nil, err
		}
		p.tuning = append(p.tuning, tuning...)
		if v, ok := judge(s, tuning); ok {
			verdicts = append(verdicts, v)
		}
	}
	if len(verdicts) < len(c.candidates) {
		return nil, nil
	}
	best := 0
	for i, v := range verdicts {
		if v.beats(verdicts[best], c.entry.Sweep.Metric) {
			best = i
		}
	}
	verdicts[best].winner = true
	p.verdicts = append(p.verdicts, verdicts...)
	return verdicts[best].contestant, nil
}

// judge sums up a candidate's tuning trials. It reports false if one is not stored.
func judge(s store, tuning []*series) (verdict, bool) {
	v := verdict{contestant: tuning[0].contestant}
	for t := range trialsOf(tuning) {
		end, err := s.read(t, func(game *report.Episode) error {
			v.games++
			v.score += int64(game.Score)
			if game.Won {
				v.wins++
			}
			return nil
		})
		if err != nil {
			return v, false
		}
		v.failed = v.failed || end.Failure != ""
	}
	return v, true
}

// beats compares by the metric, then by the other one. Candidates that did not
// fail have played the same number of games, so sums will do.
func (v verdict) beats(other verdict, metric string) bool {
	if v.failed || other.failed {
		return !v.failed
	}
	score, wins := cmp.Compare(v.score, other.score), cmp.Compare(v.wins, other.wins)
	if metric == byWinRate {
		return cmp.Or(wins, score) > 0
	}
	return cmp.Or(score, wins) > 0
}

func (p *plan) all() []*series { return slices.Concat(p.tuning, p.testing) }

// distinct leaves out the series that repeat an earlier one under another name.
func distinct(all []*series) []*series {
	runs := map[string]int{}
	return slices.DeleteFunc(slices.Clone(all), func(s *series) bool {
		repeated := s.runs <= runs[s.key]
		runs[s.key] = max(runs[s.key], s.runs)
		return repeated
	})
}
