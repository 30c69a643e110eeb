package experiments

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// trainAndSave trains from the trial's checkpoint, if it has one, and stores the trained agent.
func (p player) trainAndSave(ctx context.Context, t trial, learner learn.Learner, heart *pulse, out *trialWriter) error {
	options, err := t.trainingOptions(t.purpose == forTesting)
	if err != nil {
		return err
	}
	if options.Resume, err = p.restore(t, learner); err != nil {
		return err
	}
	due := time.Now().Add(p.checkpointEvery)
	options.AfterEpisode = func(progress learn.Progress) error {
		start := time.Now()
		if start.Before(due) {
			return nil
		}
		err := p.save(t, learner, progress)
		due = time.Now().Add(max(p.checkpointEvery, 20*time.Since(start))) // a huge table is saved less often
		return err
	}
	progress, err := learn.Train(ctx, t.env(), watchedLearner{learner, heart}, options)
	out.update(func(f *footer) { f.Curve = progress.Curve })
	if err != nil || t.purpose == forTuning {
		return err
	}
	var saved bytes.Buffer
	if err := learn.Save(&saved, learner, t.env().Model()); err != nil {
		return err
	}
	if err := writeBytes(string(p.store), p.store.path(t, agentFile), saved.Bytes()); err != nil {
		return storeError{err}
	}
	out.update(func(f *footer) { f.Agent = fmt.Sprintf("%x", sha256.Sum256(saved.Bytes())) })
	return nil
}

func (t trial) trainingOptions(needCurve bool) (learn.Options, error) {
	train := t.entry.Train
	options := learn.Options{
		Episodes: *train.Episodes, Seed: t.trainingSeed(),
		EvalEvery: *train.EvalEvery, EvalEpisodes: *train.EvalEpisodes, TargetWinRate: train.TargetWinRate,
	}
	if !needCurve && train.TargetWinRate == 0 {
		options.EvalEpisodes = 0
	}
	for _, maze := range t.trainOn {
		env, err := t.task.newEnv(t.sight(t.task), maze)
		if err != nil {
			return options, fmt.Errorf("training maze %s: %w", maze.Name(), err)
		}
		options.TrainOn = append(options.TrainOn, env)
	}
	return options, nil
}

// checkpoint is unfinished training.
type checkpoint struct {
	Format   int             `json:"format"`
	Progress learn.Progress  `json:"progress"`
	Agent    json.RawMessage `json:"agent"`
}

func (p player) save(t trial, learner learn.Learner, progress learn.Progress) error {
	var saved bytes.Buffer
	if err := learn.Save(&saved, learner, t.env().Model()); err != nil {
		return err
	}
	if err := writeFile(string(p.store), p.store.path(t, checkpointFile), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(checkpoint{storeFormat, progress, saved.Bytes()})
	}); err != nil {
		return storeError{err}
	}
	return nil
}

// restore loads the trial's checkpoint. Without a whole one, training starts afresh.
func (p player) restore(t trial, learner learn.Learner) (learn.Progress, error) {
	var saved checkpoint
	data, _ := os.ReadFile(p.store.path(t, checkpointFile))
	if whole := json.Unmarshal(data, &saved) == nil && saved.Format == storeFormat; !whole {
		return learn.Progress{}, nil
	}
	if err := learn.Load(bytes.NewReader(saved.Agent), learner, t.env().Model()); err != nil {
		return learn.Progress{}, fmt.Errorf("%s: %w", p.store.path(t, checkpointFile), err)
	}
	return saved.Progress, nil
}

// watchedLearner has a pulse while it trains and while it is evaluated.
type watchedLearner struct {
	learn.Learner
	heart *pulse
}

func (w watchedLearner) Learn(step agents.Step) error {
	w.heart.beat()
	return w.Learner.Learn(step)
}

func (w watchedLearner) Frozen() agents.Agent { return watchedAgent{w.Learner.Frozen(), w.heart} }

func (w watchedLearner) Weights() []learn.Weight {
	if weighted, ok := w.Learner.(learn.Weighted); ok {
		return weighted.Weights()
	}
	return nil
}

type watchedAgent struct {
	agents.Agent
	heart *pulse
}

func (w watchedAgent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	w.heart.beat()
	return w.Agent.Act(ctx, obs)
}
