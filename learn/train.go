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
	// Against are the opponents, who take the episodes in turn, in training and
	// in evaluation. Without any, Pac-Man meets the game's own ghosts. A team needs one.
	Against []Opponent
	// Sharing is that of the learner, if it plays the ghosts.
	Sharing agents.Sharing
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
	Episodes int `json:"episodes"`
	Steps    int `json:"steps"`
	// MeanScore is Pac-Man's. WinRate is the learner's: a team wins by taking his last life.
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

func (t *trainer) validateSides() error {
	_, inRounds := t.learner.(RoundLearner)
	err := cmp.Or(t.Sharing.Validate(), validateOpponents(t.Against, t.ghosts))
	unopposed := t.EvalEpisodes > 0
	for _, stage := range t.Stages {
		err = cmp.Or(err, validateOpponents(stage.Against, t.ghosts))
		unopposed = unopposed || len(stage.Against) == 0
		if t.ghosts && stage.Shaping != nil {
			return errors.New("shaping is for Pac-Man: a team's rewards are among its learner's options")
		}
	}
	switch {
	case t.ghosts && !inRounds:
		return fmt.Errorf("%s plays the ghosts, so it must learn in rounds", t.learner.Kind())
	case t.ghosts && unopposed && len(t.Against) == 0:
		return fmt.Errorf("%s plays the ghosts, so Against must have a Pac-Man", t.learner.Kind())
	}
	return err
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

// setup returns that of a training episode.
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

func (t *trainer) begin(ctx context.Context, stage, number int) (*Episode, error) {
	if err := cmp.Or(check.Range("the stage", stage, 0, len(t.Stages)-1), check.AtLeast("the episode's number", number, 0)); err != nil {
		return nil, err
	}
	return t.newEpisode(ctx, t.setup(&t.Stages[stage], number), t.Stages[stage].Shaping)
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
