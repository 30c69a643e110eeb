package trial

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Measurement has the totals of some games, and of what they cost.
type Measurement struct {
	Moves, Score, Wins int
	Allocations, Bytes uint64
	// Thinking is the time within moves, and Setup the time for all else.
	Thinking, Setup time.Duration
	// TeamThinking is the time of a driven team's ghosts.
	TeamThinking time.Duration
	Catches      int
}

// Unswept returns the test series that an experiment would have without its sweeps.
func Unswept(e *config.Experiment) ([]*Series, error) {
	p := &Plan{experiment: e}
	err := p.addAllTests(e.Agents, e.Teams)
	return p.Testing, err
}

// Measure trains as in a series' run 0 and plays that run's first episodes. It stores only the
// trainings that the series needs, so that other series can use them: their time counts in the first.
func Measure(ctx context.Context, s *Series, episodes int, scratch store.Folder) (Measurement, error) {
	start, t := time.Now(), Trial{Series: s}
	if err := storeNeeds(ctx, s, scratch); err != nil {
		return Measurement{}, err
	}
	var total Measurement
	var ghosts referee
	trained := time.Since(start)
	if err := watchdog.Run(ctx, s.Experiment.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) error {
		ghosts.heart = heart
		return t.measure(ctx, &ghosts, episodes, scratch, &total)
	}); err != nil {
		return Measurement{}, ghosts.blame(err)
	}
	total.Setup += trained
	return total, nil
}

// storeNeeds plays run 0 of the trainings that a series needs, and of those that they need.
func storeNeeds(ctx context.Context, s *Series, scratch store.Folder) error {
	for _, needed := range s.Needs() {
		if _, stored := scratch.Finished(Trial{Series: needed}.ID()); stored {
			continue
		}
		if err := storeNeeds(ctx, needed, scratch); err != nil {
			return err
		}
		if _, err := (Player{Store: scratch, CheckpointEvery: time.Hour, running: &running{}}).play(ctx, Trial{Series: needed}); err != nil {
			return err
		}
	}
	return nil
}

// trainInMemory returns the trial's agent after its training.
func (t Trial) trainInMemory(ctx context.Context, heart *watchdog.Heartbeat) (_ *Sides, err error) {
	s := &Sides{}
	if t.Agent.Partner() != nil {
		both, err := t.newSelfPlay(heart, false, nil)
		if err != nil {
			return nil, err
		}
		s.built, _ = both.own()
		if err := both.Train(ctx); err != nil {
			return s, err
		}
		s.Agent, err = t.Agent.ForTesting(s.built)
		return s, err
	}
	if s.built, err = t.newAgent(); err != nil {
		return nil, err
	}
	options, err := t.trainingOptions(heart, false, store.Folder{})
	if err == nil {
		_, err = learn.Train(ctx, t.Env(), s.built.(learn.Learner), options)
	}
	if err == nil {
		s.Agent, err = t.Agent.ForTesting(s.built)
	}
	return s, err
}

func (t Trial) measure(ctx context.Context, ghosts *referee, episodes int, scratch store.Folder, total *Measurement) (err error) {
	start, heart := time.Now(), ghosts.heart
	var sides *Sides
	if t.Trains() {
		sides, err = t.trainInMemory(ctx, heart)
	} else {
		sides, err = t.storedSides(scratch, ghosts)
	}
	defer func() { err = errors.Join(err, sides.Close()) }()
	if err != nil {
		return err
	}
	games, err := t.Games()
	if err != nil {
		return err
	}
	m := &meter{stopwatch: stopwatch{Agent: sides.Agent}, heart: heart, setup: time.Since(start)}
	for episode := range episodes {
		end, err := t.Play(ctx, games, m, episode, agents.DriveTeam(sides.Team))
		m.stop()
		if err != nil {
			return fmt.Errorf("episode %d: %w", episode, err)
		}
		if total.Score += end.Score(); end.Outcome() == pacman.Won {
			total.Wins++
		} else if end.Outcome() == pacman.Lost {
			total.Catches++
		}
	}
	total.Moves, total.Allocations, total.Bytes = m.moves, m.allocations, m.bytes
	total.Thinking, total.Setup, total.TeamThinking = m.thinking(), m.setup, ghosts.thinking
	return nil
}

// stopwatch times an agent's moves.
type stopwatch struct {
	agents.Agent
	moves int
	// spent includes one reading of the clock for each move, which overhead measures.
	spent, overhead time.Duration
}

func (s *stopwatch) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	origin := time.Now()
	before := time.Since(origin)
	start := time.Since(origin)
	move, err := s.Agent.Act(ctx, obs)
	s.spent += time.Since(origin) - start
	s.overhead += min(start-before, time.Microsecond) // longer means that the process was interrupted
	s.moves++
	return move, err
}

func (s *stopwatch) thinking() time.Duration { return max(0, s.spent-s.overhead) }

// meter is a stopwatch that also counts allocations from an episode's first move to its stop.
type meter struct {
	stopwatch
	heart              *watchdog.Heartbeat
	setup              time.Duration
	counting           bool
	before, after      runtime.MemStats
	allocations, bytes uint64
}

func (m *meter) Start(ctx context.Context, episode agents.Episode) error {
	start := time.Now()
	err := m.stopwatch.Start(ctx, episode)
	m.setup += time.Since(start)
	return err
}

func (m *meter) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if m.heart.Beat(); !m.counting {
		m.counting = true
		runtime.ReadMemStats(&m.before)
	}
	return m.stopwatch.Act(ctx, obs)
}

func (m *meter) stop() {
	runtime.ReadMemStats(&m.after)
	m.counting = false
	m.allocations += m.after.Mallocs - m.before.Mallocs
	m.bytes += m.after.TotalAlloc - m.before.TotalAlloc
}
