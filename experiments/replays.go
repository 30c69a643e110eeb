package experiments

import (
	"context"
	"errors"
	"fmt"
	"path"
	"sync"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/replay"
)

// maxReplayRows keeps an experiment on very many mazes from filling the disk with pages.
const maxReplayRows = 100

// writeReplays gives the report a page for each row's best and worst game. A
// game that cannot be played again costs its link and a note, not the report.
func (f *Folder) writeReplays(ctx context.Context, p *plan, results *report.Results, options RunOptions) error {
	var mutex sync.Mutex
	told := map[string]bool{}
	page := func(ctx context.Context, s *series, stored report.Episode) (string, error) {
		name, err := f.writeReplay(ctx, trial{s, stored.Run}, stored)
		if _, diskFault := errors.AsType[storeError](err); err == nil || diskFault || ctx.Err() != nil {
			return name, err
		}
		mutex.Lock()
		defer mutex.Unlock()
		if !told[s.entry.Name] {
			told[s.entry.Name] = true
			options.note("the report lacks replays of %s: %v", s.entry.Name, err)
		}
		return "", nil
	}
	return inParallel(ctx, options.workers(), f.rowsToReplay(p, options), func(ctx context.Context, s *series) error {
		row, err := results.Row(s.entry.Name, s.task.name)
		if err != nil {
			return err
		}
		best, worst, played := row.Extremes()
		if !played {
			return nil
		}
		bestPage, err := page(ctx, s, best)
		if err != nil {
			return err
		}
		worstPage, err := page(ctx, s, worst)
		row.LinkReplays(bestPage, worstPage)
		return err
	})
}

// rowsToReplay returns every agent's series on the first mazes, as many as the limit allows.
func (f *Folder) rowsToReplay(p *plan, options RunOptions) (rows []*series) {
	tasks := len(f.experiment.tasks)
	shown := max(1, maxReplayRows/len(f.experiment.contestants))
	if shown < tasks {
		options.note("the report has replays for the first %d of %d mazes; `pacrl replay` shows any game", shown, tasks)
	}
	for i, s := range p.testing {
		if i%tasks < shown {
			rows = append(rows, s)
		}
	}
	return rows
}

// writeReplay returns the name of a game's page. One that is there is kept,
// since a change of config moves all pages aside.
func (f *Folder) writeReplay(ctx context.Context, t trial, stored report.Episode) (string, error) {
	name := path.Join(replaysFolder, fmt.Sprintf("%s_%d_%d.html", t.fileName(), t.run, stored.Episode))
	if exists(f.path(name)) {
		return name, nil
	}
	if stored.Steps > replay.MaxSteps {
		return "", replay.ErrTooLong
	}
	var watched *replay.Game
	err := supervise(ctx, f.experiment.moveTimeout(), func(ctx context.Context, heart *pulse) error {
		game, err := f.game(t, stored.Episode)
		if err != nil {
			return err
		}
		defer game.Close()
		watched, err = replay.Watch(ctx, game.Env, shownAgent{watchedAgent{game.Agent, heart}}, game.Seed)
		return err
	})
	if err != nil {
		return "", err
	}
	watched.Title = fmt.Sprintf("%v, episode %d", t, stored.Episode)
	if end := watched.Last(); end.Score() != stored.Score || end.Steps() != stored.Steps {
		return "", fmt.Errorf("%s does not repeat: it scored %d in %d steps, and now %d in %d",
			watched.Title, stored.Score, stored.Steps, end.Score(), end.Steps())
	}
	if err := writeFile(f.dir, f.path(name), watched.WriteHTML); err != nil {
		return "", storeError{err}
	}
	return name, nil
}

// shownAgent passes on the values and beliefs of a watched agent, if it has any.
type shownAgent struct{ watchedAgent }

func (s shownAgent) Values() agents.Values {
	if valuer, ok := s.Agent.(agents.Valuer); ok {
		return valuer.Values()
	}
	return agents.Values{}
}

func (s shownAgent) Belief(ghost int) []float64 {
	if believer, ok := s.Agent.(agents.Believer); ok {
		return believer.Belief(ghost)
	}
	return nil
}
