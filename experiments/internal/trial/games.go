package trial

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Games returns the episodes on which the series is scored.
func (s *Series) Games() (*variation.Games, error) {
	if s.Purpose == Tuning {
		return s.part(variation.Validate)
	}
	return s.part(variation.Test)
}

func (s *Series) part(name string) (*variation.Games, error) {
	return s.Task.Games(s.Agent.Sight(s.Task), name)
}

// variations returns what decides the series' games besides the task's rules and
// levels. It is empty for a config without variations, whose keys so stay the same.
func (s *Series) variations() (parts []any) {
	t := s.Task
	if t.Varies() {
		parts = append(parts, t.Sticky, t.RandomStart)
	}
	for _, part := range variation.Parts() {
		if set := t.Split[part]; set != nil {
			parts = append(parts, set.Hash())
		}
	}
	return parts
}

// addGames gives the options the games to train and evaluate on.
func (t Trial) addGames(options *learn.Options) (err error) {
	if options.EvalOn, err = t.part(variation.Validate); err != nil {
		return err
	}
	if t.trainsPlainly() {
		options.TrainOn, err = t.trainOn()
		return err
	}
	for _, s := range t.Agent.Stages {
		stage := learn.Stage{Length: s.Entry.Budget(), InTurn: s.Mazes != nil, Shaping: s.Shaping, EvalEvery: cmp.Or(*s.Entry.EvalEvery, math.MaxInt)}
		if stage.Games, err = s.Games(t.Agent, t.taskOf(s)); err != nil {
			return err
		}
		options.Stages = append(options.Stages, stage)
	}
	options.Stages[0].Length += t.Agent.Entry.Train.Spent(t.Loaded().Progress)
	return nil
}

// trainsPlainly reports whether the training needs no stages: at most it names mazes.
func (s *Series) trainsPlainly() bool {
	train := s.Agent.Entry.Train
	return train.Stages == nil && train.Against == nil && s.Agent.Stages[0].IsPlain(s.Task)
}

// trainOn returns the games of a plain training's mazes.
func (s *Series) trainOn() (games []*pacman.Env, err error) {
	for _, maze := range s.Agent.Stages[0].Mazes {
		env, err := s.Task.NewEnv(s.Agent.Sight(s.Task), maze)
		if err != nil {
			return nil, fmt.Errorf("training maze %s: %w", maze.Name(), err)
		}
		games = append(games, env)
	}
	return games, nil
}

// taskOf returns the task with the ghosts of a stage.
func (s *Series) taskOf(stage *config.Stage) *config.Task {
	if s.Agent.Ghost {
		return s.Task
	}
	return stage.Task(s.Task.Base())
}

// describeTraining identifies the games in which the training ends.
func (t Trial) describeTraining() (learn.Game, error) {
	if !t.trainsPlainly() {
		return t.describeStage(t.Agent.Stages[len(t.Agent.Stages)-1])
	}
	games, err := t.trainOn()
	if len(games) == 0 {
		return learn.Describe(t.Env().Model()), err
	}
	return describeAll(games), nil
}

// describeStage identifies the game of a stage.
func (t Trial) describeStage(s *config.Stage) (learn.Game, error) {
	env, err := s.Env(t.Agent, t.taskOf(s))
	if err != nil {
		return learn.Game{}, err
	}
	game := learn.Describe(env.Model())
	if set := s.Options(t.Task).Mazes; s.Mazes == nil && set != nil {
		game.Mazes, game.Layout = []string{t.Task.Name}, set.Hash()
	} else if len(s.Mazes) > 1 {
		for _, maze := range s.Mazes[1:] {
			game.Mazes = append(game.Mazes, maze.Name())
		}
		game.Layout = set.Hash()
	}
	return game, nil
}

// scoreOnTraining plays as many games as the test did on the training mazes of a set, with new seeds.
func (a attempt) scoreOnTraining(ctx context.Context, sides *Sides) error {
	games, err := a.part(variation.Train)
	if err != nil {
		return err
	}
	seed := func(episode int) uint64 {
		return dice.Derive(a.Experiment.File.Seed, "training mazes of "+a.Task.Name, a.Run, episode)
	}
	totals := store.Totals{Games: a.Episodes}
	add := func(score int, outcome pacman.Outcome) {
		if totals.Score += int64(score); outcome == pacman.Won {
			totals.Wins++
		}
	}
	if a.hasForfeits() {
		if err := a.playWithForfeits(ctx, games, seed, func(game *store.Game, _ *forfeiters, _ error) error {
			add(game.Score, game.Outcome)
			return nil
		}); err != nil {
			return fmt.Errorf("on the training mazes: %w", err)
		}
	} else {
		watched := a.heart.Watch(sides.Agent)
		for episode := range a.Episodes {
			end, err := a.playSeed(ctx, games, watched, seed(episode), agents.DriveTeam(sides.Team))
			if err != nil {
				return fmt.Errorf("episode %d on the training mazes: %w", episode, err)
			}
			add(end.Score(), end.Outcome())
		}
	}
	a.out.Update(func(f *store.Footer) { f.OnTraining = &totals })
	return nil
}
