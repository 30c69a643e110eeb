package learn

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pacman"
)

// Progress is how far training has come.
type Progress struct {
	Episodes int     `json:"episodes"`
	Steps    int     `json:"steps"`
	Curve    []Point `json:"curve"`
}

// Train plays training episodes, letting the learner learn from every step, or
// lets a [RoundLearner] play its rounds. Evaluation never changes what is
// learnt. After an error, the progress is as of the last whole episode or round.
//
// An untrained agent may neither win nor lose, so set [pacman.Rules.MaxSteps].
func Train(ctx context.Context, env *pacman.Env, learner Learner, options Options) (Progress, error) {
	t, err := newTrainer(env, learner, options)
	if err != nil {
		return options.Resume, err
	}
	err = t.train(ctx)
	return t.progress, cmp.Or(err, t.players.close())
}

type trainer struct {
	Options
	env      *pacman.Env
	learner  Learner
	ghosts   bool // whether the learner plays them
	progress Progress
	players  players
}

func newTrainer(env *pacman.Env, learner Learner, options Options) (*trainer, error) {
	if check.IsNil(learner) {
		return nil, check.ErrNilAgent
	}
	t := &trainer{Options: options, env: env, learner: learner, ghosts: playsGhosts(learner), progress: options.Resume}
	if len(t.Stages) == 0 {
		t.Stages = []Stage{{}}
	}
	if t.Heartbeat == nil {
		t.Heartbeat = func() {}
	}
	return t, cmp.Or(t.validate(), t.validateSides())
}

func (t *trainer) train(ctx context.Context) (err error) {
	if len(t.progress.Curve) == 0 {
		err = t.evaluate(ctx)
	}
	for err == nil && !t.done() {
		err = t.advance(ctx)
	}
	return err
}

func (t *trainer) done() bool { return t.spent() >= t.budget() || t.reachedTarget() }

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
	if t.stageAt(t.spent()) != stage {
		if err := t.players.closeIdle(); err != nil {
			return err
		}
	}
	if t.AfterEpisode == nil {
		return nil
	}
	return t.AfterEpisode(t.progress)
}

// setup returns a training episode's game, seed and opponent.
func (t *trainer) setup(stage *Stage, number int) setup {
	s, against := setup{env: t.env, seed: dice.Derive(t.Seed, "train", number)}, stage.Against
	if len(against) == 0 {
		against = t.Against
	}
	if s.opponent, number = inTurn(against, number); len(t.TrainOn) > 0 {
		s.env = t.TrainOn[number%len(t.TrainOn)]
	}
	if !stage.InTurn {
		number = -1
	}
	return s.draw(stage.Games, number)
}

// play plays a whole episode. Of pac and team, the opponent replaces the one whose side it plays.
func (t *trainer) play(ctx context.Context, s setup, pac agents.Agent, team *agents.Team, onStep func(agents.Step) error) (pacman.State, error) {
	p, err := t.players.take(s.opponent)
	if err != nil {
		return pacman.State{}, err
	}
	defer t.players.put(p)
	if p.pacman != nil {
		pac = p.pacman
	}
	end, err := agents.Play(ctx, s.env, pac, s.seed, agents.DriveTeam(cmp.Or(p.team, team)), agents.Sticky(s.sticky), agents.OnStep(onStep))
	return end, p.blame(err)
}

func (t *trainer) playEpisode(ctx context.Context) (episodes, steps int, err error) {
	stage := &t.Stages[t.stageAt(t.spent())]
	end, err := t.play(ctx, t.setup(stage, t.progress.Episodes), t.learner, nil, func(step agents.Step) error {
		t.Heartbeat()
		if step.Shaping = stage.Shaping; step.Shaping != nil {
			step.Reward = int(math.Round(step.ExactReward()))
		}
		return t.learner.Learn(step)
	})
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

// begin is [Round.Begin]. It refuses a later stage, whose opponents self-play has not made yet.
func (t *trainer) begin(ctx context.Context, stage, number int) (*Episode, error) {
	if err := cmp.Or(check.Range("the stage", stage, 0, t.stageAt(t.spent())), check.AtLeast("the episode's number", number, 0)); err != nil {
		return nil, err
	}
	return t.newEpisode(ctx, t.setup(&t.Stages[stage], number), t.Stages[stage].Shaping)
}
