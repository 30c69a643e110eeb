package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pacman"
)

// Options say how long to train and how to measure progress.
type Options struct {
	// Episodes is the number of training episodes.
	Episodes int
	// Seed decides the training episodes and, on a separate stream, the evaluation episodes.
	Seed uint64
	// EvalEpisodes are played by the frozen agent before training, after every
	// EvalEvery episodes and at the end. They are the same episodes each time.
	// With EvalEpisodes 0 there is no evaluation; with EvalEvery 0, none in between.
	EvalEpisodes int
	EvalEvery    int
	// TargetWinRate, unless 0, stops training at the first evaluation that reaches it.
	TargetWinRate float64

	// TrainOn, if set, are the games to train on in turn; evaluation stays on
	// the main one. This measures play in mazes that the learner has never seen.
	TrainOn []*pacman.Env
	// Resume continues from the progress that AfterEpisode was once shown,
	// given the learner as it was then.
	Resume Progress
	// AfterEpisode, if set, is called after each training episode and any
	// evaluation that follows it. An error ends training.
	AfterEpisode func(Progress) error
	// Heartbeat, if set, is called at every step of training and of evaluation,
	// so that a watchdog can tell a slow learner from a hung one.
	Heartbeat func()
}

// Progress is how far training has come.
type Progress struct {
	Episodes int     `json:"episodes"`
	Steps    int     `json:"steps"`
	Curve    []Point `json:"curve"`
}

// Point is one evaluation on a learning curve.
type Point struct {
	// Episodes and Steps count the training before it.
	Episodes  int     `json:"episodes"`
	Steps     int     `json:"steps"`
	MeanScore float64 `json:"mean_score"`
	WinRate   float64 `json:"win_rate"`
	// Weights are those of a [Weighted] learner.
	Weights []Weight `json:"weights,omitempty"`
}

// Train plays training episodes, letting the learner learn from every step.
// Evaluation never changes what is learnt. After an error, the progress is as
// of the last whole episode.
//
// An untrained agent may neither win nor lose, so set [pacman.Rules.MaxSteps].
func Train(ctx context.Context, env *pacman.Env, learner Learner, options Options) (Progress, error) {
	if check.IsNil(learner) {
		return options.Resume, check.ErrNilAgent
	}
	t := trainer{options, env, learner, options.Resume}
	if err := t.validate(); err != nil {
		return t.progress, err
	}
	if t.Heartbeat == nil {
		t.Heartbeat = func() {}
	}
	if len(t.progress.Curve) == 0 {
		if err := t.evaluate(ctx); err != nil {
			return t.progress, err
		}
	}
	for t.progress.Episodes < t.Episodes && !t.reachedTarget() {
		if err := t.trainEpisode(ctx); err != nil {
			return t.progress, err
		}
	}
	return t.progress, nil
}

type trainer struct {
	Options
	env      *pacman.Env
	learner  Learner
	progress Progress
}

func (o *Options) validate() error {
	switch {
	case o.TargetWinRate > 0 && o.TargetWinRate <= 1 && (o.EvalEpisodes == 0 || o.EvalEvery == 0):
		return fmt.Errorf("a target win rate of %v needs evaluations during training", o.TargetWinRate)
	case slices.Contains(o.TrainOn, nil):
		return errors.New("a game of TrainOn is nil")
	}
	return cmp.Or(
		check.AtLeast("Episodes", o.Episodes, 0),
		check.AtLeast("EvalEpisodes", o.EvalEpisodes, 0),
		check.AtLeast("EvalEvery", o.EvalEvery, 0),
		check.Range("the target win rate", o.TargetWinRate, 0, 1),
		check.AtLeast("Resume.Episodes", o.Resume.Episodes, 0),
		check.AtLeast("Resume.Steps", o.Resume.Steps, 0),
	)
}

func (t *trainer) trainEpisode(ctx context.Context) error {
	env, number := t.env, t.progress.Episodes
	if len(t.TrainOn) > 0 {
		env = t.TrainOn[number%len(t.TrainOn)]
	}
	end, err := agents.Play(ctx, env, t.learner, dice.Derive(t.Seed, "train", number), agents.OnStep(func(step agents.Step) error {
		t.Heartbeat()
		return t.learner.Learn(step)
	}))
	if err != nil {
		return fmt.Errorf("training episode %d: %w", number+1, err)
	}
	t.progress.Episodes++
	t.progress.Steps += end.Steps()
	if done := t.progress.Episodes; done == t.Episodes || t.EvalEvery > 0 && done%t.EvalEvery == 0 {
		if err := t.evaluate(ctx); err != nil {
			return err
		}
	}
	if t.AfterEpisode == nil {
		return nil
	}
	return t.AfterEpisode(t.progress)
}

// evaluate adds a point to the curve.
func (t *trainer) evaluate(ctx context.Context) error {
	if t.EvalEpisodes == 0 {
		return nil
	}
	agent, score, wins := t.learner.Frozen(), 0, 0
	beat := agents.OnStep(func(agents.Step) error {
		t.Heartbeat()
		return nil
	})
	for k := range t.EvalEpisodes {
		end, err := agents.Play(ctx, t.env, agent, dice.Derive(t.Seed, "evaluate", k), beat)
		if err != nil {
			return fmt.Errorf("evaluation after %d episodes: %w", t.progress.Episodes, err)
		}
		score += end.Score()
		if end.Outcome() == pacman.Won {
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
	return t.TargetWinRate > 0 && len(curve) > 0 && curve[len(curve)-1].WinRate >= t.TargetWinRate
}
