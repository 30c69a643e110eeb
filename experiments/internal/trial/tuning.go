package trial

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/pacman"
)

// TuningResult is how a sweep's candidate did on the tuning seeds, over all tasks.
type TuningResult struct {
	Candidate          *config.Agent
	Games, Score, Wins int64
	// Failure is that of its first failed trial, if it has one.
	Failure string
	Winner  bool
}

// MeanScore returns the mean over its games.
func (r TuningResult) MeanScore() float64 { return float64(r.Score) / float64(r.Games) }

// WinRate returns the share of its games that it won.
func (r TuningResult) WinRate() float64 { return float64(r.Wins) / float64(r.Games) }

// addSweep adds an agent's sweep to the plan. Once the sweep is finished, it returns
// the candidate that plays the test seeds: the winner or, if all failed, the first.
func (p *Plan) addSweep(agent *config.Agent, folder store.Folder) (*config.Agent, error) {
	var results []TuningResult
	for _, candidate := range agent.Candidates {
		first := 0
		if n := len(p.Tuning); n > 0 {
			first = p.Tuning[n-1].first + p.Tuning[n-1].Runs
		}
		tuning, err := p.newSeries(candidate, Tuning, first)
		if err != nil {
			return nil, err
		}
		p.Tuning = append(p.Tuning, tuning...)
		if result, ok := sumUp(folder, tuning); ok {
			results = append(results, result)
		}
	}
	if len(results) < len(agent.Candidates) {
		return nil, nil
	}
	best := 0
	for i, result := range results {
		if result.beats(results[best], agent.Entry.Sweep.Metric) {
			best = i
		}
	}
	results[best].Winner = results[best].Failure == ""
	p.TuningResults = append(p.TuningResults, results...)
	return results[best].Candidate, nil
}

// HasWinner reports whether a candidate of the agent's sweep finished.
func (p *Plan) HasWinner(agent string) bool {
	return slices.ContainsFunc(p.TuningResults, func(r TuningResult) bool { return r.Winner && r.Candidate.Entry.Name == agent })
}

// sumUp totals a candidate's tuning trials. It reports false if one is not stored.
func sumUp(folder store.Folder, tuning []*Series) (TuningResult, bool) {
	r := TuningResult{Candidate: tuning[0].Agent}
	for t := range Each(tuning) {
		end, err := folder.ReadTrial(t.ID(), func(game *store.Game) error {
			r.Games++
			r.Score += int64(game.Score)
			if game.Outcome == pacman.Won {
				r.Wins++
			}
			return nil
		})
		if err != nil {
			return r, false
		}
		r.Failure = cmp.Or(r.Failure, end.Failure)
	}
	return r, true
}

// beats compares by the metric, then by the other one. Candidates that did not
// fail have played the same number of games, so sums will do.
func (r TuningResult) beats(other TuningResult, metric string) bool {
	if r.Failure != "" || other.Failure != "" {
		return r.Failure == ""
	}
	score, wins := cmp.Compare(r.Score, other.Score), cmp.Compare(r.Wins, other.Wins)
	if metric == config.ByWinRate {
		return cmp.Or(wins, score) > 0
	}
	return cmp.Or(score, wins) > 0
}
