package learn

import (
	"context"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pacman"
)

// Point is one evaluation on a learning curve.
type Point struct {
	// Episodes and Steps count the training before it.
	Episodes int `json:"episodes"`
	Steps    int `json:"steps"`
	// MeanScore is Pac-Man's. WinRate is the learner's: a team wins by taking Pac-Man's last life.
	MeanScore float64 `json:"mean_score"`
	WinRate   float64 `json:"win_rate"`
	// Weights are those of a [Weighted] learner.
	Weights []Weight `json:"weights,omitempty"`
}

// evaluate adds a point to the curve.
func (t *trainer) evaluate(ctx context.Context) error {
	if t.EvalEpisodes == 0 {
		return nil
	}
	agent, score, wins, victory := t.learner.Frozen(), 0, 0, pacman.Won
	var team *agents.Team
	if t.ghosts {
		team, _ = FrozenTeam(t.learner, t.Sharing) // the sharing was validated
		victory = pacman.Lost
	}
	for k := range t.EvalEpisodes {
		s := setup{env: t.env, seed: dice.Derive(t.Seed, "evaluate", k)}
		s.opponent, _ = inTurn(t.Against, k)
		end, err := t.play(ctx, s.draw(t.EvalOn, -1), agent, team, func(agents.Step) error {
			t.Heartbeat()
			return nil
		})
		if err != nil {
			return fmt.Errorf("evaluation after %d episodes: %w", t.progress.Episodes, err)
		}
		score += end.Score()
		if end.Outcome() == victory {
			wins++
		}
	}
	games := float64(t.EvalEpisodes)
	point := Point{Episodes: t.progress.Episodes, Steps: t.progress.Steps, MeanScore: float64(score) / games, WinRate: float64(wins) / games}
	if weighted, ok := t.learner.(Weighted); ok {
		point.Weights = weighted.Weights()
	}
	t.progress.Curve = append(t.progress.Curve, point)
	return nil
}

func (t *trainer) reachedTarget() bool {
	curve := t.progress.Curve
	if t.TargetWinRate == 0 || len(curve) == 0 {
		return false
	}
	last := curve[len(curve)-1]
	return last.WinRate >= t.TargetWinRate && t.stageAt(t.count(last.Episodes, last.Steps)) == len(t.Stages)-1
}
