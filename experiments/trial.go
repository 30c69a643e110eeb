package experiments

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The purposes of trials. Each has seeds of its own.
const (
	forTesting = "test"
	forTuning  = "tune"
)

// series is all the runs of one contestant on one task.
type series struct {
	*contestant
	task           *task
	purpose        string
	seed           uint64
	runs, episodes int
	first          int // the number of its first trial among all of that purpose
	key            string
}

// trial is the unit of work: one run's training and then its episodes.
type trial struct {
	*series
	run int
}

// newSeries returns a contestant's series on each task, with trials numbered from first.
func (e *Experiment) newSeries(c *contestant, purpose string, first int, build string) (all []*series, err error) {
	runs, episodes := e.config.Runs, e.config.Episodes
	if purpose == forTuning {
		runs, episodes = *c.entry.Sweep.Runs, *c.entry.Sweep.Episodes
	}
	for i, t := range e.tasks {
		s := &series{contestant: c, task: t, purpose: purpose, seed: e.config.Seed, runs: runs, episodes: episodes, first: first + i*runs}
		if s.key, err = e.key(s, build); err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

// key hashes all that decides a series' trials, the build of the program that
// plays them included. The agent's name and the number of runs decide nothing.
func (e *Experiment) key(s *series, build string) (string, error) {
	entry := s.entry
	entry.Name, entry.Sweep, entry.Sight = "", nil, nil
	settings, err := plainJSON(entry)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	err = json.NewEncoder(hash).Encode([]any{
		storeFormat, build, s.purpose, s.seed, s.episodes, e.config.MaxSteps,
		s.task.name, s.task.spec, texts(s.task.levels), s.sight(s.task), settings, texts(s.trainOn),
	})
	return fmt.Sprintf("%.12x", hash.Sum(nil)), err
}

func texts(levels []*mazes.Maze) (all []string) {
	for _, maze := range levels {
		all = append(all, maze.String())
	}
	return all
}

// trialsOf yields each trial of the series, in the order of the tables.
func trialsOf(all []*series) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for _, s := range all {
			for run := range s.runs {
				if !yield(trial{s, run}) {
					return
				}
			}
		}
	}
}

func (s *series) env() *pacman.Env { return s.task.envs[s.sight(s.task)] }

// Seeds do not depend on the agent, so all agents meet the same games.

func (t trial) episodeSeed(episode int) uint64 {
	return dice.Derive(t.seed, t.purpose+" on "+t.task.name, t.run, episode)
}

func (t trial) trainingSeed() uint64 {
	return dice.Derive(t.seed, "train to "+t.purpose+" on "+t.task.name, t.run)
}

func (t trial) String() string {
	name := t.entry.Name
	if t.purpose == forTuning {
		name += " " + t.choice
	}
	return fmt.Sprintf("%s on %s, run %d", name, t.task.name, t.run)
}
