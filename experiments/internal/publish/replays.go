package publish

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"sync"

	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/replay"
)

// maxReplayRows keeps an experiment on very many mazes from filling the disk with pages.
const maxReplayRows = 100

// writeReplays gives the report a page for each row's best and worst game. A
// game that cannot be played again gets a note in place of its link.
func (p Publisher) writeReplays(ctx context.Context, plan *trial.Plan, results *report.Results) error {
	var mutex sync.Mutex
	told := map[string]bool{}
	page := func(ctx context.Context, s *trial.Series, stored report.Episode) (string, error) {
		name, err := p.writeReplay(ctx, trial.Trial{Series: s, Run: stored.Run}, stored)
		if _, diskFault := errors.AsType[store.DiskError](err); err == nil || diskFault || ctx.Err() != nil {
			return name, err
		}
		mutex.Lock()
		defer mutex.Unlock()
		if sides := s.SideNames(); !told[sides] {
			told[sides] = true
			p.Note("the report lacks replays of %s: %v", sides, err)
		}
		return "", nil
	}
	return trial.InParallel(ctx, p.Workers, p.rowsToReplay(plan), func(ctx context.Context, s *trial.Series) error {
		row, err := results.RowAgainst(s.Agent.Entry.Name, s.TeamName(), s.Task.Name)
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
func (p Publisher) rowsToReplay(plan *trial.Plan) (rows []*trial.Series) {
	tasks, teams := len(p.Experiment.Tasks), max(1, len(plan.Teams))
	shown := max(1, maxReplayRows/len(plan.Agents)/teams)
	if shown < tasks {
		p.Note("the report has replays for the first %d of %d mazes; `pacrl replay` shows any game", shown, tasks)
	}
	for i, s := range plan.Testing {
		if i/teams%tasks < shown {
			rows = append(rows, s)
		}
	}
	return rows
}

// writeReplay returns the name of a game's page. One that is there is kept,
// since all pages are archived when the results change.
func (p Publisher) writeReplay(ctx context.Context, t trial.Trial, stored report.Episode) (string, error) {
	name := path.Join(replaysFolder, fmt.Sprintf("%s_%d.html", t.FileStem(), stored.Episode))
	if p.Store.Has(name) {
		return name, nil
	}
	if stored.Steps > replay.MaxSteps {
		return "", replay.ErrTooLong
	}
	var watched *replay.Game
	err := watchdog.Run(ctx, p.Experiment.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) error {
		sides, err := p.Sides(t)
		if err != nil {
			return err
		}
		defer func() { _ = sides.Close() }()
		games, err := t.Games()
		if err != nil {
			return err
		}
		seed := t.EpisodeSeed(stored.Episode)
		watched, err = replay.WatchTeam(ctx, games.Env(seed), heart.Watch(sides.Agent), sides.Team, seed, t.Task.Sticky)
		return err
	})
	if err != nil {
		return "", err
	}
	watched.Report = "../report.html"
	watched.Title = fmt.Sprintf("%v, episode %d", t, stored.Episode)
	if end := watched.Last(); end.Score() != stored.Score || end.Steps() != stored.Steps {
		return "", fmt.Errorf("%s does not repeat: it scored %d in %d steps, and now %d in %d",
			watched.Title, stored.Score, stored.Steps, end.Score(), end.Steps())
	}
	var page bytes.Buffer // an error in making the page is the agent's, not the disk's
	if err := watched.WriteHTML(&page); err != nil {
		return "", err
	}
	return name, p.Store.WriteBytes(name, page.Bytes())
}
