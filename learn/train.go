package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Options say how long to train and how to measure progress.
type Options struct {
	// Episodes is the number of training episodes.
	Episodes int
	// Steps, unless 0, is the budget in place of Episodes. Training goes on to the
	// end of the episode or round in which it is reached, and EvalEvery counts steps.
	Steps int
	// Seed decides the training episodes and, on a separate stream, the evaluation episodes.
	Seed uint64
	// EvalEpisodes are played by the frozen agent before training, after every
	// EvalEvery episodes and at the end. They are the same episodes each time.
	// With EvalEpisodes 0 there is no evaluation; with EvalEvery 0, none in between.
	EvalEpisodes int
	EvalEvery    int
	// TargetWinRate, unless 0, stops training at the first evaluation that reaches
	// it, once the last stage has begun.
	TargetWinRate float64

	// TrainOn, if set, are the games to train on in turn; evaluation stays on
	// the main one. This measures play in mazes that the learner has never seen.
	TrainOn []*pacman.Env
	// Stages, if set, say what to train on and how to reward it. Several make a curriculum.
	Stages []Stage
	// EvalOn, if set, gives the evaluation episodes in place of the main game.
	EvalOn *variation.Games
	// Resume continues from the progress that AfterEpisode was once shown,
	// given the learner as it was then.
	Resume Progress
	// AfterEpisode, if set, is called after each training episode or round, and
	// any evaluation that follows it. An error ends training.
	AfterEpisode func(Progress) error
	// Heartbeat, if set, is called all through training and evaluation, to show
	// that the learner has not hung. It may be called from several goroutines.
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

// Train plays training episodes, letting the learner learn from every step, or
// lets a [RoundLearner] play its rounds. Evaluation never changes what is
// learnt. After an error, the progress is as of the last whole episode or round.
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
	if len(t.Stages) == 0 {
		t.Stages = []Stage{{}}
	}
	if t.Heartbeat == nil {
		t.Heartbeat = func() {}
	}
	if len(t.progress.Curve) == 0 {
		if err := t.evaluate(ctx); err != nil {
			return t.progress, err
		}
	}
	for t.spent() < t.budget() && !t.reachedTarget() {
		if err := t.advance(ctx); err != nil {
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
	case o.Episodes > 0 && o.Steps > 0:
		return errors.New("the budget is either Episodes or Steps, not both")
	case slices.Contains(o.TrainOn, nil):
		return errors.New("a game of TrainOn is nil")
	}
	return cmp.Or(
		validateStages(o.Stages),
		check.AtLeast("Episodes", o.Episodes, 0),
		check.AtLeast("Steps", o.Steps, 0),
		check.AtLeast("EvalEpisodes", o.EvalEpisodes, 0),
		check.AtLeast("EvalEvery", o.EvalEvery, 0),
		check.Range("the target win rate", o.TargetWinRate, 0, 1),
		check.AtLeast("Resume.Episodes", o.Resume.Episodes, 0),
		check.AtLeast("Resume.Steps", o.Resume.Steps, 0),
	)
}

// budget and spent count steps if the budget is in steps, and otherwise episodes.
func (t *trainer) budget() int { return cmp.Or(t.Steps, t.Episodes) }

func (t *trainer) spent() int { return t.count(t.progress.Episodes, t.progress.Steps) }

func (t *trainer) count(episodes, steps int) int {
	if t.Steps > 0 {
		return steps
	}
	return episodes
}

// advance trains for an episode or a round, and evaluates if that is due.
func (t *trainer) advance(ctx context.Context) error {
	train := t.playEpisode
	if _, ok := t.learner.(RoundLearner); ok {
		train = t.playRound
	}
	episodes, steps, err := train(ctx)
	if err != nil {
		return err
	}
	before := t.spent()
	stage := t.stageAt(before)
	every := cmp.Or(t.Stages[stage].EvalEvery, t.EvalEvery)
	t.progress.Episodes += episodes
	t.progress.Steps += steps
	if t.spent() >= t.budget() || t.stageAt(t.spent()) != stage || every > 0 && t.spent()/every > before/every {
		if err := t.evaluate(ctx); err != nil {
			return err
		}
	}
	if t.AfterEpisode == nil {
		return nil
	}
	return t.AfterEpisode(t.progress)
}

// game returns the game and the seed of a training episode.
func (t *trainer) game(stage *Stage, number int) (*pacman.Env, uint64) {
	seed := dice.Derive(t.Seed, "train", number)
	switch {
	case stage.Games != nil:
		return stage.env(number, seed), seed
	case len(t.TrainOn) > 0:
		return t.TrainOn[number%len(t.TrainOn)], seed
	}
	return t.env, seed
}

func (t *trainer) playEpisode(ctx context.Context) (episodes, steps int, err error) {
	stage := &t.Stages[t.stageAt(t.spent())]
	env, seed := t.game(stage, t.progress.Episodes)
	end, err := agents.Play(ctx, env, t.learner, seed, agents.Sticky(sticky(stage.Games)), agents.OnStep(func(step agents.Step) error {
		t.Heartbeat()
		if step.Shaping = stage.Shaping; step.Shaping != nil {
			step.Reward = int(math.Round(step.ExactReward()))
		}
		return t.learner.Learn(step)
	}))
	if err != nil {
		return 0, 0, fmt.Errorf("training episode %d: %w", t.progress.Episodes+1, err)
	}
	return 1, end.Steps(), nil
}

func (t *trainer) playRound(ctx context.Context) (episodes, steps int, err error) {
	if err := ctx.Err(); err != nil {
		return 0, 0, err
	}
	round := Round{
		Steps: t.progress.Steps, StepsLeft: math.MaxInt, Spent: float64(t.spent()) / float64(t.budget()),
		Seed: dice.Derive(t.Seed, "learner"), Heartbeat: t.Heartbeat,
		Stage: t.stageAt(t.spent()), Begin: t.begin,
	}
	if t.Steps > 0 {
		round.StepsLeft = t.Steps - t.progress.Steps
	}
	t.Heartbeat()
	episodes, steps, err = t.learner.(RoundLearner).Round(ctx, round)
	if err == nil && (steps < 1 || episodes < 0) {
		err = fmt.Errorf("a round must play a step, but reported %d steps and %d episodes", steps, episodes)
	}
	if err != nil {
		return 0, 0, fmt.Errorf("training, after %d steps: %w", t.progress.Steps, err)
	}
	return episodes, steps, nil
}

func (t *trainer) begin(stage, number int) (*Episode, error) {
	if err := cmp.Or(check.Range("the stage", stage, 0, len(t.Stages)-1), check.AtLeast("the episode's number", number, 0)); err != nil {
		return nil, err
	}
	env, seed := t.game(&t.Stages[stage], number)
	return newEpisode(env, seed, &t.Stages[stage]), nil
}

// evaluate adds a point to the curve.
func (t *trainer) evaluate(ctx context.Context) error {
	if t.EvalEpisodes == 0 {
		return nil
	}
	agent, score, wins := t.learner.Frozen(), 0, 0
	alive := agents.OnStep(func(agents.Step) error {
		t.Heartbeat()
		return nil
	})
	for k := range t.EvalEpisodes {
		env, seed := t.env, dice.Derive(t.Seed, "evaluate", k)
		if t.EvalOn != nil {
			env = t.EvalOn.Env(seed)
		}
		end, err := agents.Play(ctx, env, agent, seed, agents.Sticky(sticky(t.EvalOn)), alive)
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
	if t.TargetWinRate == 0 || len(curve) == 0 {
		return false
	}
	last := curve[len(curve)-1]
	return last.WinRate >= t.TargetWinRate && t.stageAt(t.count(last.Episodes, last.Steps)) == len(t.Stages)-1
}
