package trial

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/learn"
)

// trainedAgent builds the trial's agent and, if it has a training, trains it from any checkpoint.
// The learner is never wrapped, so [learn.Train] sees all of its optional interfaces.
func (a attempt) trainedAgent(ctx context.Context) (agents.Agent, error) {
	agent, resume, err := a.restoredAgent()
	if err != nil {
		return nil, err
	} else if a.Agent.Entry.Train == nil {
		return agent, nil
	}
	options, err := a.trainingOptions(a.heart, a.Purpose == Testing, a.player.Store)
	if err != nil {
		return agent, err
	}
	if resume != nil {
		options.Resume = *resume
	}
	learner := agent.(learn.Learner)
	return agent, a.supervise(course{
		learner: learner, start: options.Resume, resumed: resume != nil,
		train: func(after func(learn.Progress) error) (learn.Progress, error) {
			options.AfterEpisode = after
			return learn.Train(ctx, a.Env(), learner, options)
		},
		checkpoint: func(progress learn.Progress) []func(io.Writer) error {
			parts := []func(io.Writer) error{a.fileWriter(learner, progress)}
			if checkpointer, ok := learner.(learn.Checkpointer); ok {
				parts = append(parts, func(w io.Writer) error { return checkpointer.WriteCheckpoint(beatingWriter{w, a.heart}) })
			}
			return parts
		},
	})
}

// course is a training that is ready to go on, alone or by self-play.
type course struct {
	learner learn.Learner
	start   learn.Progress
	resumed bool
	// train calls after whenever a checkpoint could be written, and checkpoint returns the parts of one.
	train      func(after func(learn.Progress) error) (learn.Progress, error)
	checkpoint func(learn.Progress) []func(io.Writer) error
}

// supervise runs a training with its checkpoints and events, and stores its curve and its file.
func (a attempt) supervise(c course) (err error) {
	events, err := a.newEventLog(c.learner, c.start, c.resumed)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(events.close(), err) }()
	a.gauge.setTraining(c.start)
	due := time.Now().Add(a.player.CheckpointEvery)
	progress, err := c.train(func(progress learn.Progress) error {
		_, err := finitePoints(progress.Curve[max(0, len(progress.Curve)-1):])
		a.gauge.setTraining(progress)
		start := time.Now()
		if err = cmp.Or(events.update(progress), err); err != nil || start.Before(due) {
			return err
		}
		if err := events.save(); err != nil {
			return err
		}
		err = a.out.SaveCheckpoint(progress, c.checkpoint(progress)...)
		due = time.Now().Add(max(a.player.CheckpointEvery, 20*time.Since(start))) // a huge table is saved less often
		return err
	})
	curve, notFinite := finitePoints(progress.Curve)
	a.out.Update(func(f *store.Footer) { f.Curve = curve })
	if err = cmp.Or(notFinite, err, events.update(progress)); err != nil {
		return err
	}
	if a.Purpose == Tuning && !a.Agent.Entry.Forfeit { // with forfeits, the file gives a fresh agent after a fault
		return nil
	}
	return a.out.SaveAgent(a.fileWriter(c.learner, progress))
}

// beatingWriter and beatingReader keep the time that a large checkpoint takes from counting as a hang.
type beatingWriter struct {
	to    io.Writer
	heart *watchdog.Heartbeat
}

func (w beatingWriter) Write(data []byte) (int, error) {
	w.heart.Beat()
	return w.to.Write(data)
}

type beatingReader struct {
	from  io.Reader
	heart *watchdog.Heartbeat
}

func (r beatingReader) Read(data []byte) (int, error) {
	r.heart.Beat()
	return r.from.Read(data)
}

// trainingOptions translates the agent's `train` block. A loaded agent goes on
// from where its file stopped, with the games that would have come next. The folder has its trained opponents.
func (t Trial) trainingOptions(heart *watchdog.Heartbeat, needCurve bool, folder store.Folder) (learn.Options, error) {
	train := t.Agent.Entry.Train
	options := learn.Options{
		Seed: t.TrainingSeed(), Heartbeat: heart.Beat,
		EvalEvery: *train.EvalEvery, EvalEpisodes: *train.EvalEpisodes, TargetWinRate: train.TargetWinRate,
	}
	if total := train.Spent(t.Loaded().Progress) + train.Budget(); train.Steps != nil {
		options.Steps = total
	} else {
		options.Episodes = total
	}
	if !needCurve && train.TargetWinRate == 0 {
		options.EvalEpisodes = 0
	}
	options.Resume = t.loadedProgress(options)
	if t.Agent.Ghost {
		options.Sharing = t.Team.Sharing()
	}
	err := t.addGames(&options)
	if err == nil && t.Agent.Opponents() != nil {
		err = t.addOpponents(&options, folder)
	}
	return options, err
}

// loadedProgress returns the progress in the agent's `load` file. Of its curve
// it keeps the points that this training would have had, had it begun at 0.
func (t Trial) loadedProgress(options learn.Options) learn.Progress {
	progress := t.Loaded().Progress
	sameGame := len(progress.Curve) > 0 && options.EvalEpisodes > 0 && t.Loaded().EvaluatedOn == t.gameHash()
	progress.Curve = slices.DeleteFunc(slices.Clone(progress.Curve), func(p learn.Point) bool {
		// In steps, a point comes at the end of an episode, so there is no telling which were due.
		due := options.Steps > 0 || p.Episodes == 0 || p.Episodes == options.Episodes || options.EvalEvery > 0 && p.Episodes%options.EvalEvery == 0
		return !sameGame || !due
	})
	return progress
}

// finitePoints cuts a curve before its first weight that is NaN or infinite, and names that weight in an error.
func finitePoints(curve []learn.Point) ([]learn.Point, error) {
	for i, point := range curve {
		for _, weight := range point.Weights {
			if math.IsNaN(weight.Value) || math.IsInf(weight.Value, 0) {
				return curve[:i], fmt.Errorf("the weight %q is %v after %d training episodes", weight.Name, weight.Value, point.Episodes)
			}
		}
	}
	return curve, nil
}
