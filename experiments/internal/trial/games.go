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
	if train := t.Agent.Entry.Train; train.Stages == nil && t.Agent.Stages[0].IsPlain(t.Task) {
		for _, maze := range t.Agent.Stages[0].Mazes {
			env, err := t.Task.NewEnv(t.Agent.Sight(t.Task), maze)
			if err != nil {
				return fmt.Errorf("training maze %s: %w", maze.Name(), err)
			}
			options.TrainOn = append(options.TrainOn, env)
		}
		return nil
	}
	for _, s := range t.Agent.Stages {
		stage := learn.Stage{Length: s.Entry.Budget(), InTurn: s.Mazes != nil, Shaping: s.Shaping, EvalEvery: cmp.Or(*s.Entry.EvalEvery, math.MaxInt)}
		if stage.Games, err = s.Games(t.Agent, t.Task); err != nil {
			return err
		}
		options.Stages = append(options.Stages, stage)
	}
	options.Stages[0].Length += t.Agent.Entry.Train.Spent(t.Loaded().Progress)
	return nil
}

// describeStage identifies the game of a stage.
func (t Trial) describeStage(s *config.Stage) (learn.Game, error) {
	env, err := s.Env(t.Agent, t.Task)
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
