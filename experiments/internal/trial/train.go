package trial

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/learn"
)

// train trains the learner, from a checkpoint's progress if there is one, and
// stores its curve and its file. The learner is never wrapped, so [learn.Train]
// sees all of its optional interfaces.
func (a attempt) train(ctx context.Context, learner learn.Learner, resume *learn.Progress) error {
	options, err := a.trainingOptions(a.heart, a.Purpose == Testing)
	if err != nil {
		return err
	}
	if resume != nil {
		options.Resume = *resume
	}
	due := time.Now().Add(a.player.CheckpointEvery)
	options.AfterEpisode = func(progress learn.Progress) error {
		_, err := finitePoints(progress.Curve[max(0, len(progress.Curve)-1):])
		start := time.Now()
		if err != nil || start.Before(due) {
			return err
		}
		err = a.saveCheckpoint(learner, progress)
		due = time.Now().Add(max(a.player.CheckpointEvery, 20*time.Since(start))) // a huge table is saved less often
		return err
	}
	progress, err := learn.Train(ctx, a.Env(), learner, options)
	curve, notFinite := finitePoints(progress.Curve)
	a.out.Update(func(f *store.Footer) { f.Curve = curve })
	if err = cmp.Or(notFinite, err); err != nil || a.Purpose == Tuning {
		return err
	}
	file, err := a.encode(learner)
	if err != nil {
		return err
	}
	return a.out.SetAgent(file)
}

// trainingOptions translates the agent's `train` block.
func (t Trial) trainingOptions(heart *watchdog.Heartbeat, needCurve bool) (learn.Options, error) {
	train := t.Agent.Entry.Train
	options := learn.Options{
		Episodes: *train.Episodes, Seed: t.TrainingSeed(), Heartbeat: heart.Beat,
		EvalEvery: *train.EvalEvery, EvalEpisodes: *train.EvalEpisodes, TargetWinRate: train.TargetWinRate,
	}
	if !needCurve && train.TargetWinRate == 0 {
		options.EvalEpisodes = 0
	}
	for _, maze := range t.Agent.TrainOn {
		env, err := t.Task.NewEnv(t.Agent.Sight(t.Task), maze)
		if err != nil {
			return options, fmt.Errorf("training maze %s: %w", maze.Name(), err)
		}
		options.TrainOn = append(options.TrainOn, env)
	}
	return options, nil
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

// encode returns the learner's file, for the folder trained/ and for checkpoints.
func (t Trial) encode(learner learn.Learner) ([]byte, error) {
	var file bytes.Buffer
	err := learn.Save(&file, learner, t.Env().Model())
	return file.Bytes(), err
}

func (a attempt) saveCheckpoint(learner learn.Learner, progress learn.Progress) error {
	file, err := a.encode(learner)
	if err != nil {
		return err
	}
	return a.out.SaveCheckpoint(store.Checkpoint{Progress: progress, Agent: file})
}

// restoredAgent returns the agent and the progress of the trial's checkpoint.
// Without a checkpoint that can be used, it returns a new agent and nil.
func (a attempt) restoredAgent() (agents.Agent, *learn.Progress, error) {
	agent, err := a.newAgent()
	if err != nil || a.Agent.Entry.Train == nil {
		return agent, nil, err
	}
	saved, ok := a.player.Store.Checkpoint(a.ID())
	if !ok || !a.isPossible(saved.Progress) {
		return agent, nil, nil
	}
	if learn.Load(bytes.NewReader(saved.Agent), agent.(learn.Learner), a.Env().Model()) == nil {
		return agent, &saved.Progress, nil
	}
	if err := config.Close(agent); err != nil { // it may hold a part of the checkpoint
		return nil, nil, err
	}
	agent, err = a.newAgent()
	return agent, nil, err
}

// isPossible checks a checkpoint's progress, since one of format 1 has no checksum.
func (t Trial) isPossible(p learn.Progress) bool {
	return p.Episodes >= 1 && p.Episodes <= *t.Agent.Entry.Train.Episodes && p.Steps >= p.Episodes
}
