package trial

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
)

// fileWriter returns a function that writes the learner's file, for the folder trained/ or a checkpoint.
func (t Trial) fileWriter(learner learn.Learner, progress learn.Progress) func(io.Writer) error {
	return func(w io.Writer) error {
		file, err := learn.NewFile(learner, t.Env().Model())
		if err != nil {
			return err
		}
		if file.Options, err = config.PlainJSON(t.Agent.Entry.Params); err != nil {
			return err
		}
		if file.Progress = progress; len(progress.Curve) > 0 {
			file.EvaluatedOn = t.gameHash()
		}
		if file.TrainedOn, err = t.describeTraining(); err != nil {
			return err
		}
		return file.Write(w)
	}
}

// describeAll identifies some games, each once.
func describeAll(games []*pacman.Env) learn.Game {
	all := learn.Describe(games[0].Model())
	layouts := []string{all.Layout}
	for _, env := range games[1:] {
		if game := learn.Describe(env.Model()); !slices.Contains(layouts, game.Layout) {
			layouts, all.Mazes = append(layouts, game.Layout), append(all.Mazes, game.Mazes...)
		}
	}
	if len(layouts) > 1 {
		all.Layout = fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(layouts, "\n"))))
	}
	return all
}

// gameHash identifies the game in which the series is evaluated, whatever its name and seeds.
func (s *Series) gameHash() string {
	hash := sha256.New()
	game := []any{s.Experiment.File.MaxSteps, s.Task.Spec, texts(s.Task.Levels), s.Agent.Sight(s.Task)}
	_ = json.NewEncoder(hash).Encode(append(game, s.variations()...)) // its key has the same parts
	return fmt.Sprintf("%.12x", hash.Sum(nil))
}

// restoredAgent returns the agent and the progress of the trial's checkpoint.
// Without a checkpoint that can be used, it returns a new agent and nil.
func (a attempt) restoredAgent() (agents.Agent, *learn.Progress, error) {
	agent, err := a.newAgent()
	if err != nil || a.Agent.Entry.Train == nil {
		return agent, nil, err
	}
	saved, ok := a.checkpoint()
	if !ok || !a.isPossible(saved.Progress) {
		return agent, nil, nil
	}
	if a.restore(agent.(learn.Learner), saved.Parts) == nil {
		return agent, &saved.Progress, nil
	}
	if err := config.Close(agent); err != nil { // it may hold a part of the checkpoint
		return nil, nil, err
	}
	agent, err = a.newAgent()
	return agent, nil, err
}

func (a attempt) checkpoint() (store.Checkpoint, bool) {
	defer a.heart.Pause()() // the file may be large, and none of the agent's code runs
	return a.player.Store.Checkpoint(a.ID())
}

func (a attempt) restore(learner learn.Learner, parts [][]byte) error {
	err := learn.Load(bytes.NewReader(parts[0]), learner, a.Env().Model())
	if checkpointer, ok := learner.(learn.Checkpointer); ok && err == nil {
		return checkpointer.ReadCheckpoint(beatingReader{bytes.NewReader(parts[len(parts)-1]), a.heart})
	}
	return err
}

// isPossible checks a checkpoint's progress, since one of format 1 has no checksum.
func (t Trial) isPossible(p learn.Progress) bool {
	train := t.Agent.Entry.Train
	trained := train.Spent(p) - train.Spent(t.Loaded().Progress)
	canOvershoot := train.Steps != nil || t.Agent.Kind.Neural()
	return trained >= 0 && (trained <= train.Budget() || canOvershoot) && p.Steps > 0 && p.Steps >= p.Episodes
}
