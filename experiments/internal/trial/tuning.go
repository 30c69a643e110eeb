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
	Candidate                   *config.Agent
	Games, Score, Wins, Catches int64
	// Failure is that of its first failed trial, if it has one.
	Failure string
	Winner  bool
}

// MeanScore returns the mean over its games.
func (r TuningResult) MeanScore() float64 { return float64(r.Score) / float64(r.Games) }

// WinRate returns the share of its games that it won.
func (r TuningResult) WinRate() float64 { return float64(r.Wins) / float64(r.Games) }

// CatchRate returns the share of its games in which Pac-Man lost his last life.
func (r TuningResult) CatchRate() float64 { return float64(r.Catches) / float64(r.Games) }

// tuneAgent returns the agent that plays the test seeds, or nil until its sweep is
// finished. Candidates meet the rules' own ghosts, so that none is tuned to a team.
func (p *Plan) tuneAgent(agent *config.Agent, folder store.Folder) (*config.Agent, error) {
	return p.addSweep(agent, folder, func(candidate *config.Agent, task *config.Task) []Series {
		return []Series{{Agent: candidate, Task: task}}
	})
}

// tuneTeam is tuneAgent for a team.
func (p *Plan) tuneTeam(team *config.Team, folder store.Folder) (*config.Team, error) {
	if team.Agent == nil {
		return team, nil
	}
	winner, err := p.addSweep(team.Agent, folder, func(candidate *config.Agent, task *config.Task) (all []Series) {
		for _, agent := range p.experiment.Agents {
			if agent.TunesTeams() {
				all = append(all, Series{Agent: agent, Team: team.With(candidate), Task: team.Task(task)})
			}
		}
		return all
	})
	if winner == nil {
		return nil, err
	}
	return team.With(winner), nil
}

// addSweep adds an agent's sweep, if it has one, with the games that a candidate plays on a task. Once the
// sweep is finished, it returns the candidate that plays the test seeds: the winner or, if all failed, the first.
func (p *Plan) addSweep(agent *config.Agent, folder store.Folder, games func(*config.Agent, *config.Task) []Series) (*config.Agent, error) {
	sweep := agent.Entry.Sweep
	if sweep == nil {
		return agent, nil
	}
	var results []TuningResult
	for _, candidate := range agent.Candidates {
		start := len(p.Tuning)
		for _, task := range p.experiment.Tasks {
			for _, s := range games(candidate, task) {
				if n := len(p.Tuning); n > 0 {
					s.first = p.Tuning[n-1].first + p.Tuning[n-1].Runs
				}
				s.Purpose, s.Runs, s.Episodes = Tuning, *sweep.Runs, *sweep.Episodes
				if err := p.add(&p.Tuning, s); err != nil {
					return nil, err
				}
			}
		}
		if result, ok := sumUp(folder, candidate, p.Tuning[start:]); ok {
			results = append(results, result)
		}
	}
	if len(results) < len(agent.Candidates) {
		return nil, nil
	}
	best := 0
	for i, result := range results {
		if result.beats(results[best], sweep.Metric) {
			best = i
		}
	}
	results[best].Winner = results[best].Failure == ""
	p.TuningResults = append(p.TuningResults, results...)
	return results[best].Candidate, nil
}

// IsWinner reports whether the agent is a candidate that won its sweep.
func (p *Plan) IsWinner(agent *config.Agent) bool {
	return slices.ContainsFunc(p.TuningResults, func(r TuningResult) bool { return r.Winner && r.Candidate == agent })
}

// sumUp totals a candidate's tuning trials. It reports false if one is not stored.
func sumUp(folder store.Folder, candidate *config.Agent, tuning []*Series) (TuningResult, bool) {
	r := TuningResult{Candidate: candidate}
	for t := range Each(tuning) {
		end, err := folder.ReadTrial(t.ID(), func(game *store.Game) error {
			r.Games++
			r.Score += int64(game.Score)
			switch game.Outcome {
			case pacman.Won:
				r.Wins++
			case pacman.Lost:
				r.Catches++
			default:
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
	if r.Candidate != nil && r.Candidate.Ghost { // a team wants Pac-Man to do badly
		score, wins = -score, -wins
	}
	switch metric {
	case config.ByWinRate:
		return cmp.Or(wins, score) > 0
	case config.ByCatchRate:
		return cmp.Or(cmp.Compare(r.Catches, other.Catches), score) > 0
	}
	return cmp.Or(score, wins) > 0
}
