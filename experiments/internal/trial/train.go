package trial

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/learn"
)

// train trains the learner, from a checkpoint's progress if there is one, and
// stores its curve and its file. The learner is never wrapped, so [learn.Train]
// sees all of its optional interfaces.
func (a attempt) train(ctx context.Context, learner learn.Learner, resume *learn.Progress) (err error) {
	options, err := a.trainingOptions(a.heart, a.Purpose == Testing)
	if err != nil {
		return err
	}
	if resume != nil {
		options.Resume = *resume
	}
	events, err := a.newEventLog(learner, options.Resume, resume != nil)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(events.close(), err) }()
	a.gauge.setTraining(options.Resume)
	due := time.Now().Add(a.player.CheckpointEvery)
	options.AfterEpisode = func(progress learn.Progress) error {
		_, err := finitePoints(progress.Curve[max(0, len(progress.Curve)-1):])
		a.gauge.setTraining(progress)
		start := time.Now()
		if err = cmp.Or(events.update(progress), err); err != nil || start.Before(due) {
			return err
		}
		if err := events.save(); err != nil {
			return err
		}
		parts := []func(io.Writer) error{a.fileWriter(learner, options, progress)}
		if checkpointer, ok := learner.(learn.Checkpointer); ok {
			parts = append(parts, func(w io.Writer) error { return checkpointer.WriteCheckpoint(beatingWriter{w, a.heart}) })
		}
		err = a.out.SaveCheckpoint(progress, parts...)
		due = time.Now().Add(max(a.player.CheckpointEvery, 20*time.Since(start))) // a huge table is saved less often
		return err
	}
	progress, err := learn.Train(ctx, a.Env(), learner, options)
	curve, notFinite := finitePoints(progress.Curve)
	a.out.Update(func(f *store.Footer) { f.Curve = curve })
	if err = cmp.Or(notFinite, err, events.update(progress)); err != nil {
		return err
	}
	if a.Purpose == Tuning && !a.Agent.Entry.Forfeit { // with forfeits, the file gives a fresh agent after a fault
		return nil
	}
	return a.out.SaveAgent(a.fileWriter(learner, options, progress))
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
// from where its file stopped, with the games that would have come next.
func (t Trial) trainingOptions(heart *watchdog.Heartbeat, needCurve bool) (learn.Options, error) {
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
	err := t.addGames(&options)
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
