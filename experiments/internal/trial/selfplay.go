package trial

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman/variation"
)

// selfPlay is a trial's self-play, with both sides as trials that train.
type selfPlay struct {
	*learn.SelfPlay
	pacman, team Trial
	ghosts       bool // whether the trial's own learner is the team
}

// newSelfPlay builds both sides afresh. The function after is called when either ends an episode or a round.
func (t Trial) newSelfPlay(heart *watchdog.Heartbeat, needCurve bool, after func(learn.Progress) error) (*selfPlay, error) {
	partner := t.Agent.Partner()
	other := Trial{&Series{Experiment: t.Experiment, Agent: partner.Agent, Team: partner.Team, Purpose: t.Purpose}, t.Run}
	own := Trial{new(*t.Series), t.Run}
	s := &selfPlay{pacman: own, team: other, ghosts: t.Agent.Ghost}
	if s.ghosts {
		s.pacman, s.team = other, own
	}
	task := s.team.Team.Task(t.Task.Base())
	s.pacman.Task, s.team.Task = task, task
	var sides [2]learn.Side
	for i, side := range []Trial{s.pacman, s.team} {
		options, err := side.trainingOptions(heart, needCurve, store.Folder{})
		if err != nil {
			return nil, err
		}
		if options.Stages[0].Games, err = side.Agent.Stages[0].Games(s.pacman.Agent, task); err != nil {
			return nil, err
		}
		if options.EvalOn, err = s.pacman.part(variation.Validate); err != nil {
			return nil, err
		}
		options.AfterEpisode = after
		sides[i] = learn.Side{Options: options, New: func() (learn.Learner, error) {
			agent, err := side.newAgent()
			learner, _ := agent.(learn.Learner)
			return learner, err
		}}
	}
	var err error
	s.SelfPlay, err = learn.NewSelfPlay(s.pacman.Env(), sides[0], sides[1], *t.Agent.Entry.Train.Turns)
	return s, err
}

// own returns the trial's learner, and how far it has come.
func (s *selfPlay) own() (learn.Learner, learn.Progress) {
	if s.ghosts {
		return s.Team()
	}
	return s.Pacman()
}

// trainBySelfPlay trains both sides, from the trial's checkpoint if it has one that can be used.
func (a attempt) trainBySelfPlay(ctx context.Context) (learn.Learner, error) {
	var s *selfPlay
	var afterEpisode func(learn.Progress) error
	begin := func() (err error) {
		s, err = a.newSelfPlay(a.heart, a.Purpose == Testing, func(learn.Progress) error {
			_, progress := s.own()
			return afterEpisode(progress)
		})
		return err
	}
	if err := begin(); err != nil {
		return nil, err
	}
	saved, resumed := a.checkpoint()
	if resumed && s.ReadCheckpoint(beatingReader{bytes.NewReader(saved.Parts[0]), a.heart}) != nil {
		resumed = false
		if err := begin(); err != nil {
			return nil, err
		}
	}
	learner, start := s.own()
	err := a.supervise(course{
		learner: learner, start: start, resumed: resumed,
		train: func(after func(learn.Progress) error) (learn.Progress, error) {
			afterEpisode = after
			err := s.Train(ctx)
			_, progress := s.own()
			return progress, err
		},
		checkpoint: func(learn.Progress) []func(io.Writer) error {
			return []func(io.Writer) error{func(w io.Writer) error { return s.WriteCheckpoint(beatingWriter{w, a.heart}) }}
		},
	})
	if err != nil || !a.Agent.Partner().Listed {
		return learner, err
	}
	var file bytes.Buffer
	if err := s.team.fileWriter(s.Team())(&file); err != nil {
		return learner, err
	}
	a.out.Update(func(f *store.Footer) { f.Partner = file.Bytes() })
	return learner, nil
}

// takeFromPartner stores the team that the self-play of its Pac-Man has trained.
func (a attempt) takeFromPartner() error {
	end, _ := a.player.Store.Finished(Trial{a.awaited[0], a.Run}.ID())
	if end.Failure != "" {
		return fmt.Errorf("in the training of its partner: %s", end.Failure)
	}
	file, err := learn.ReadFile(bytes.NewReader(end.Partner))
	if err != nil {
		return err
	}
	events, err := a.newEventLog(nil, learn.Progress{}, false)
	if err != nil {
		return err
	}
	a.out.Update(func(f *store.Footer) { f.Curve = file.Progress.Curve })
	return errors.Join(events.update(file.Progress), events.close(), a.out.SaveAgent(file.Write))
}
