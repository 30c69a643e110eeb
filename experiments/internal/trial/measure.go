package trial

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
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
}

// Measure trains an agent as in run 0 and plays that run's first episodes. It stores nothing.
func Measure(ctx context.Context, e *config.Experiment, agent *config.Agent, task *config.Task, episodes int) (Measurement, error) {
	t := Trial{Series: &Series{Experiment: e, Agent: agent, Task: task, Purpose: Testing, Episodes: episodes}}
	var total Measurement
	if err := watchdog.Run(ctx, e.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) error {
		return t.measure(ctx, heart, &total)
	}); err != nil {
		return Measurement{}, err
	}
	return total, nil
}

func (t Trial) measure(ctx context.Context, heart *watchdog.Heartbeat, total *Measurement) (err error) {
	start := time.Now()
	built, err := t.newAgent()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, config.Close(built)) }()
	if t.Agent.Entry.Train != nil {
		options, err := t.trainingOptions(heart, false)
		if err != nil {
			return err
		}
		if _, err := learn.Train(ctx, t.Env(), built.(learn.Learner), options); err != nil {
			return err
		}
	}
	agent, err := t.Agent.ForTesting(built)
	if err != nil {
		return err
	}
	games, err := t.Games()
	if err != nil {
		return err
	}
	m := &meter{stopwatch: stopwatch{Agent: agent}, heart: heart, setup: time.Since(start)}
	for episode := range t.Episodes {
		end, err := t.Play(ctx, games, m, episode)
		m.stop()
		if err != nil {
			return fmt.Errorf("episode %d: %w", episode, err)
		}
		if total.Score += end.Score(); end.Outcome() == pacman.Won {
			total.Wins++
		}
	}
	total.Moves, total.Allocations, total.Bytes = m.moves, m.allocations, m.bytes
	total.Thinking, total.Setup = m.thinking(), m.setup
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
