package learn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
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
