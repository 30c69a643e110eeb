package experiments

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Cost is what an agent's play costs on one maze, beside what it achieves.
type Cost struct {
	Agent string `json:"agent"`
	Maze  string `json:"maze"`
	Sight string `json:"sight"`
	// Failure says why the figures are missing, if they are.
	Failure string `json:"failure,omitempty"`

	Games     int     `json:"games"`
	Moves     int     `json:"moves"`
	MeanScore float64 `json:"mean_score"`
	WinRate   float64 `json:"win_rate"`

	NanosecondsPerMove float64 `json:"ns_per_move"`
	AllocationsPerMove float64 `json:"allocs_per_move"`
	BytesPerMove       float64 `json:"bytes_per_move"`
	// Setup is the time outside moves: training, loading, and the start of each game.
	Setup time.Duration `json:"setup_ns"`
}

// Bench measures each agent on each maze, one at a time, and stores nothing. It
// plays the first episodes of run 0, or with 0 episodes the whole run. Learners
// are trained first, and a sweep is not run: the agent keeps its `params`.
// Allocations are counted for the whole process, so let nothing else run in it.
// If agents fail, the costs come together with [ErrTrialsFailed].
func (e *Experiment) Bench(ctx context.Context, episodes int) ([]Cost, error) {
	if episodes < 0 || episodes > maxEpisodes {
		return nil, fmt.Errorf("cannot play %d episodes: the limit is %d", episodes, maxEpisodes)
	}
	if episodes == 0 {
		episodes = e.config.Episodes
	}
	var costs []Cost
	failed := 0
	for _, t := range e.tasks {
		for _, c := range e.contestants {
			first := trial{series: &series{contestant: c, task: t, purpose: forTesting, seed: e.config.Seed, episodes: episodes}}
			cost := Cost{Agent: c.entry.Name, Maze: t.name, Sight: c.sight(t).String()}
			measured := cost
			switch err := supervise(ctx, e.moveTimeout(), func(ctx context.Context, heart *pulse) error {
				return e.measure(ctx, first, heart, &measured)
			}); {
			case ctx.Err() != nil:
				return nil, context.Cause(ctx)
			case err != nil:
				cost.Failure = err.Error()
				failed++
			default:
				cost = measured
			}
			costs = append(costs, cost)
		}
	}
	return costs, failures(failed, nil)
}

func (e *Experiment) measure(ctx context.Context, t trial, heart *pulse, cost *Cost) (err error) {
	start := time.Now()
	built, err := t.buildLoaded(e.inputs, t.env().Model())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, release(built)) }()
	if t.entry.Train != nil {
		options, err := t.trainingOptions(false)
		if err != nil {
			return err
		}
		if _, err := learn.Train(ctx, t.env(), watchedLearner{built.(learn.Learner), heart}, options); err != nil {
			return err
		}
	}
	agent, err := t.readyToPlay(built)
	if err != nil {
		return err
	}
	m := &meter{stopwatch: stopwatch{Agent: agent}, heart: heart, setup: time.Since(start)}
	score, wins := 0, 0
	for episode := range t.episodes {
		end, err := agents.Play(ctx, t.env(), m, t.episodeSeed(episode))
		m.stop()
		if err != nil {
			return fmt.Errorf("episode %d: %w", episode, err)
		}
		if score += end.Score(); end.Outcome() == pacman.Won {
			wins++
		}
	}
	games, moves := float64(t.episodes), float64(m.moves)
	cost.Games, cost.Moves, cost.Setup = t.episodes, m.moves, m.setup
	cost.MeanScore, cost.WinRate = float64(score)/games, float64(wins)/games
	cost.NanosecondsPerMove = float64(m.thinking()) / moves
	cost.AllocationsPerMove, cost.BytesPerMove = float64(m.allocations)/moves, float64(m.bytes)/moves
	return nil
}

// meter is a stopwatch that also counts allocations from an episode's first move to its stop.
type meter struct {
	stopwatch
	heart              *pulse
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
	if m.heart.beat(); !m.counting {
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
