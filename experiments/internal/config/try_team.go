package config

import (
	"cmp"
	"context"
	"errors"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
)

// tryTeam refuses a task that the team's agent cannot see enough of, or cannot start on.
func (l *loader) tryTeam(t *Team, path string) error {
	if t.Agent == nil || l.inputs.fromFolder {
		return nil
	}
	for _, task := range l.tasks {
		task = t.Task(task)
		if sight := task.Rules.Ghosts.Sight; t.Agent.Kind.FullSight && sight != pacman.FullSight {
			return l.Errorf(path, "%[1]s needs full sight but has %[2]v sight on %[3]q: write {agent: %[1]s, sight: full}", t.Entry.Agent, sight, task.Name)
		}
		if !t.Agent.Kind.CheckStart {
			continue
		}
		if err := l.tryVariants(t.Agent, func(ctx context.Context, tried *Agent) error {
			return t.With(tried).tryStart(ctx, l.inputs, task.Env(task.Rules.Pacman.Sight))
		}); err != nil {
			return l.Errorf(path, "%s cannot play %q: %w", t.Entry.Name, task.Name, err)
		}
	}
	return nil
}

func (t *Team) tryStart(ctx context.Context, files *inputs, env *pacman.Env) error {
	team, err := agents.NewTeam(t.ghosts(files, 0, env.Model(), ""), t.Sharing())
	if err != nil {
		return err
	}
	return errors.Join(team.Start(ctx, env, 0), team.Close())
}

// checkPlaysGhosts refuses a team whose learner can only learn to play Pac-Man.
func (l *loader) checkPlaysGhosts(a *Agent, path string) error {
	return l.try(func(context.Context) error {
		built, err := a.build(l.inputs)
		if err != nil {
			return nil //nolint:nilerr // tryConstructor names the option
		}
		if sided, ok := built.(learn.Sided); !ok || !sided.PlaysGhosts() {
			err = l.Errorf(path+".agent", "%s learns as Pac-Man does, which a team cannot", a.Entry.Agent)
		}
		return cmp.Or(err, Close(built))
	})
}
