// Package trial plans an experiment's trials, and plays them into a store. A
// trial is one run of one agent on one task: its training, then its episodes.
//
// With teams, a learner's training is a trial of its own, which has no episodes. Its games
// against each team are further trials, which wait for it: see [Series.Needs].
package trial

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The purposes of trials. Each has seeds of its own.
const (
	Testing = "test"
	Tuning  = "tune"
)

// Series is all the runs of one agent on one task.
type Series struct {
	Experiment *config.Experiment
	// Agent plays Pac-Man, except in a team's training, where it is the team's.
	Agent *config.Agent
	// Team is nil against the rules' own ghosts. Otherwise Task has the team's ghosts.
	Team           *config.Team
	Task           *config.Task
	Purpose        string
	Runs, Episodes int
	Key            string

	// training is the series that trains the agent, if this one does not.
	training *Series
	// teamTraining is the series that trains its team.
	teamTraining *Series
	// awaited has, for a training, the series that train its opponents.
	awaited []*Series
	build   string // that Key is for
	first   int    // the number of its first trial among all of that purpose
}

// Trial is one run of a series, and the work that one worker does at a time.
type Trial struct {
	*Series
	Run int
}

// KeyFor hashes all that decides the series' trials when that build of the
// program plays them. The agent's name and the number of runs decide nothing.
//
// Stored trials are found by this hash. Anything new must stay out of it unless a config uses it.
func (s *Series) KeyFor(build string) (string, error) {
	const keyFormat = 1
	entry := s.Agent.Entry
	entry.Name, entry.Sweep, entry.Sight = "", nil, nil
	settings, err := config.PlainJSON(entry)
	if err != nil {
		return "", err
	}
	match, err := s.matchKey(build)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	var trainOn []string
	for _, stage := range s.Agent.Stages {
		trainOn = append(trainOn, texts(stage.Mazes)...)
	}
	err = json.NewEncoder(hash).Encode(append([]any{
		keyFormat, build, s.Purpose, s.Experiment.File.Seed, s.Episodes, s.Experiment.File.MaxSteps,
		s.Task.Name, s.Task.Spec, texts(s.Task.Levels), s.Agent.Sight(s.Task), settings, trainOn,
	}, append(s.variations(), match...)...))
	return fmt.Sprintf("%.12x", hash.Sum(nil)), err
}

// matchKey returns what decides a match besides its task, which has the ghosts that the engine plays.
func (s *Series) matchKey(build string) (parts []any, err error) {
	if s.Team != nil && s.Team.Driven() {
		entry := s.Team.Entry
		entry.Name, entry.Sweep = "", nil
		settings, err := config.PlainJSON(entry)
		if err != nil {
			return nil, err
		}
		parts = append(parts, settings)
	}
	for _, needed := range s.Needs() {
		key := needed.Key
		if build != needed.build { // another folder's trials are being looked up
			if key, err = needed.KeyFor(build); err != nil {
				return nil, err
			}
		}
		parts = append(parts, key)
	}
	opponents, err := s.opponentsKey()
	return append(parts, opponents...), err
}

// Needs returns the series whose trial of the same run must be stored before one of this series is played.
func (s *Series) Needs() []*Series {
	return slices.DeleteFunc(append([]*Series{s.training, s.teamTraining}, s.awaited...), func(needed *Series) bool { return needed == nil })
}

// Trains reports whether the series' own trials train the agent.
func (s *Series) Trains() bool { return s.Agent.Entry.Train != nil && s.training == nil }

// AgentName returns the value of the column "agent", which is empty for a team's training.
func (s *Series) AgentName() string {
	if s.Agent.Ghost {
		return ""
	}
	return s.Agent.Entry.Name
}

// TeamName returns the value of the column "team".
func (s *Series) TeamName() string {
	if s.Team == nil {
		return ""
	}
	return s.Team.Entry.Name
}

// SideNames says who plays, as in "buzz" or "buzz against pack".
func (s *Series) SideNames() string {
	switch {
	case s.Team == nil:
		return s.Agent.Entry.Name
	case s.Agent.Ghost:
		return "the team " + s.TeamName()
	}
	return s.Agent.Entry.Name + " against " + s.TeamName()
}

func texts(levels []*mazes.Maze) (all []string) {
	for _, maze := range levels {
		all = append(all, maze.String())
	}
	return all
}

// Each yields each trial of the series, in the order of the tables.
func Each(all []*Series) iter.Seq[Trial] {
	return func(yield func(Trial) bool) {
		for _, s := range all {
			for run := range s.Runs {
				if !yield(Trial{s, run}) {
					return
				}
			}
		}
	}
}

// Env returns the task's game as the agent sees it, without its variations: [Series.Games] has the episodes to play.
func (s *Series) Env() *pacman.Env { return s.Task.Env(s.Agent.Sight(s.Task)) }

// ID returns the trial's name in a store.
func (t Trial) ID() store.ID { return store.ID{Key: t.Key, Run: t.Run, Episodes: t.Episodes} }

// Shard returns which of count shards plays the trial, from 1. Trials are dealt
// out in turn, so each shard gets its part of a slow agent's runs.
func (t Trial) Shard(count int) int { return (t.first+t.Run)%count + 1 }

// EpisodeSeed returns the seed of a game. No seed depends on the agent or on the team, so all meet the same games.
func (t Trial) EpisodeSeed(episode int) uint64 {
	return dice.Derive(t.Experiment.File.Seed, t.Purpose+" on "+t.Task.Name, t.Run, episode)
}

// TrainingSeed returns the seed of the training and of its evaluations.
func (t Trial) TrainingSeed() uint64 {
	return dice.Derive(t.Experiment.File.Seed, "train to "+t.Purpose+" on "+t.Task.Name, t.Run)
}

// Loaded returns the file that the trial loads.
func (t Trial) Loaded() config.Loaded { return t.Agent.Loaded(t.Run) }

func (t Trial) newAgent() (agents.Agent, error) {
	return t.Experiment.NewAgent(t.Agent, t.Run, t.Env().Model())
}

func (t Trial) String() string {
	name := t.SideNames()
	switch {
	case t.Purpose == Tuning && t.Team != nil:
		name += " " + t.Team.Agent.Choice
	case t.Purpose == Tuning:
		name += " " + t.Agent.Choice
	}
	return fmt.Sprintf("%s on %s, run %d", name, t.Task.Name, t.Run)
}
