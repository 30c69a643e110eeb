package config

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/catalogue"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/pacman"
)

// Trying an agent finds, before any work starts, what would fail all of its trials.

// try runs an agent's code. A panic or a hang is no mistake in the config, and is left to fail its trials.
func (l *loader) try(work func(context.Context) error) error {
	err := watchdog.Run(context.Background(), l.file.Timeout(), func(ctx context.Context, _ *watchdog.Heartbeat) error { return work(ctx) })
	if _, crashed := errors.AsType[watchdog.Crash](err); crashed {
		return nil
	}
	return err
}

// tryConstructor has the agent check its options.
func (l *loader) tryConstructor(a *Agent, path string) error {
	if a.Kind.RunsCommand && l.inputs.fromFolder {
		return nil
	}
	var checksGames atomic.Bool // a hung constructor may return late
	err := l.try(func(context.Context) error {
		agent, err := a.build(l.inputs)
		if err != nil {
			return err
		}
		_, checks := agent.(catalogue.GameChecker)
		checksGames.Store(checks)
		return Close(agent)
	})
	if a.checksGames = checksGames.Load(); err == nil {
		return nil
	}
	// Constructors name the option that they refuse, which gives the line.
	for _, word := range strings.FieldsFunc(err.Error(), func(r rune) bool { return strings.ContainsRune(" :,\"`", r) }) {
		if strictyaml.Field(reflect.ValueOf(a.Kind.Options()).Elem(), word).IsValid() {
			return l.Errorf(strictyaml.Join(path, word), "%w", err)
		}
	}
	return l.Errorf(path, "%w", err)
}

// tryGames refuses a task that the agent cannot load for, start on or train for.
// A results folder is not tried: it must open even if its trials failed.
func (l *loader) tryGames(a *Agent, path string) error {
	if l.inputs.fromFolder {
		return nil
	}
	for _, t := range l.tasks {
		if err := l.tryStages(a, t, path); err != nil {
			return err
		}
	}
	played := l.teamTasks
	if len(l.teams) == 0 || a.Entry.Train != nil || a.Entry.Sweep != nil {
		played = slices.Concat(l.tasks, played)
	}
	for _, t := range played {
		if !a.Kind.CheckStart && !a.variants()[0].checksGames && a.loads == nil {
			continue
		}
		if err := l.tryVariants(a, func(ctx context.Context, tried *Agent) error { return tried.tryTask(ctx, l.inputs, t) }); err != nil {
			return l.Errorf(path, "%s cannot play %v: %w", a.Entry.Name, t, err)
		}
	}
	return nil
}

// tryVariants fails only if the work fails for every variant, since a sweep goes ahead if one candidate can play.
func (l *loader) tryVariants(a *Agent, work func(context.Context, *Agent) error) (err error) {
	for _, tried := range a.variants() {
		if err = l.try(func(ctx context.Context) error { return work(ctx, tried) }); err == nil {
			break
		}
	}
	return err
}

// variants returns a sweep's candidates, or else the agent itself.
func (a *Agent) variants() []*Agent {
	if len(a.Candidates) > 0 {
		return a.Candidates
	}
	return []*Agent{a}
}

// tryTask tries each run's file, and each size of maze in a set.
func (a *Agent) tryTask(ctx context.Context, files *inputs, t *Task) error {
	for run := range max(1, len(a.loads)) {
		if err := a.tryGame(ctx, files, run, t.Env(a.Sight(t))); err != nil {
			return err
		}
	}
	for _, maze := range t.eachSize() {
		env, err := t.NewEnv(a.Sight(t), maze)
		if err == nil {
			err = a.tryGame(ctx, files, 0, env)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *Agent) tryGame(ctx context.Context, files *inputs, run int, env *pacman.Env) (err error) {
	built, err := a.buildLoaded(files, run, env.Model())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, Close(built)) }()
	if checker, ok := built.(catalogue.GameChecker); ok {
		model := env.Model()
		if a.Belief != nil {
			model = model.WithFullSight()
		}
		if err := checker.CheckGame(ctx, model); err != nil {
			return err
		}
	}
	if !a.Kind.CheckStart {
		return nil
	}
	playing, err := a.ForTesting(built)
	if err != nil {
		return err
	}
	return playing.Start(ctx, agents.NewEpisode(env, pacman.Pacman, 0))
}
