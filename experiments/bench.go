package experiments

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
)

// Cost is what an agent's play costs on one maze, beside what it achieves.
type Cost struct {
	Agent string `json:"agent"`
	Maze  string `json:"maze"`
	Sight string `json:"sight"`
	// Failure says why the figures are missing, if they are.
	Failure string `json:"failure,omitempty"`

	Games     int     `json:"games"`
	Moves     int     `json:"moves"`
	MeanScore float64 `json:"mean_score"`
	WinRate   float64 `json:"win_rate"`

	NanosecondsPerMove float64 `json:"ns_per_move"`
	AllocationsPerMove float64 `json:"allocs_per_move"`
	BytesPerMove       float64 `json:"bytes_per_move"`
	// Setup is the time outside moves: training, loading, and the start of each game.
	Setup time.Duration `json:"setup_ns"`

	// Team is empty in a config without teams, and its figures are then 0.
	Team      string  `json:"team,omitempty"`
	CatchRate float64 `json:"catch_rate,omitempty"`
	// TeamNanosecondsPerMove is the time of all of a driven team's ghosts, for each move of Pac-Man's.
	TeamNanosecondsPerMove float64 `json:"team_ns_per_move,omitempty"`
}

// Bench measures each agent on each maze against each team, one at a time, and stores nothing. It
// plays the first episodes of run 0, or with 0 episodes the whole run. Learners
// are trained first, and a sweep is not run: the agent keeps its `params`.
// Allocations are counted for the whole process, so let nothing else run in it.
// If agents fail, the costs come together with [ErrTrialsFailed].
func (e *Experiment) Bench(ctx context.Context, episodes int) ([]Cost, error) {
	if episodes < 0 || episodes > config.MaxEpisodes {
		return nil, fmt.Errorf("cannot play %d episodes: the limit is %d", episodes, config.MaxEpisodes)
	}
	if episodes == 0 {
		episodes = e.resolved.File.Episodes
	}
	all, err := trial.Unswept(e.resolved)
	if err != nil {
		return nil, err
	}
	var scratch store.Folder
	if len(e.resolved.Teams) > 0 {
		if scratch.Dir, err = os.MkdirTemp("", "pacrl-bench-"); err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch.Dir)
	}
	var costs []Cost
	failed := 0
	for _, task := range e.resolved.Tasks {
		for _, s := range all {
			if s.Task.Name != task.Name {
				continue
			}
			cost := Cost{Agent: s.Agent.Entry.Name, Maze: task.Name, Team: s.TeamName(), Sight: s.Agent.Sight(task).String()}
			switch total, err := trial.Measure(ctx, s, episodes, scratch); {
			case ctx.Err() != nil:
				return nil, context.Cause(ctx)
			case err != nil:
				cost.Failure = err.Error()
				failed++
			default:
				cost.average(total, episodes)
			}
			costs = append(costs, cost)
		}
	}
	return costs, failures(failed)
}

func (c *Cost) average(total trial.Measurement, games int) {
	moves := float64(total.Moves)
	c.Games, c.Moves, c.Setup = games, total.Moves, total.Setup
	c.MeanScore, c.WinRate = float64(total.Score)/float64(games), float64(total.Wins)/float64(games)
	c.NanosecondsPerMove = float64(total.Thinking) / moves
	c.AllocationsPerMove, c.BytesPerMove = float64(total.Allocations)/moves, float64(total.Bytes)/moves
	if c.Team != "" {
		c.CatchRate, c.TeamNanosecondsPerMove = float64(total.Catches)/float64(games), float64(total.TeamThinking)/moves
	}
}
