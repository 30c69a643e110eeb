package agents

import (
	"context"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Step is one of Pac-Man's moves and what came of it. Its pointers are valid
// only until the function that was handed it returns.
type Step struct {
	// Before is what Pac-Man saw, and After is what he sees now, even if the episode has ended.
	Before, After *pacman.Observation
	// Move is the one that the agent chose.
	Move mazes.Move
	pacman.Result
	// Made is the move that Pac-Man made, which a recording needs. It differs from Move only under [Sticky].
	Made mazes.Move
	// Shaping is set in training with shaped rewards. Reward is then [Step.ExactReward], rounded.
	Shaping *variation.Shaping
}

// ExactReward returns the reward to learn from: the change in score, or what the shaping makes of the step.
func (s *Step) ExactReward() float64 {
	if s.Shaping == nil {
		return float64(s.Reward)
	}
	return s.Shaping.Reward(s.After.Score()-s.Before.Score(), &s.Events)
}

// PlayOption changes how [Play] plays.
type PlayOption func(*match)

// OnStep calls the function after each step. It is shown only what Pac-Man
// sees, so a learner may learn from it. An error ends the episode.
func OnStep(f func(Step) error) PlayOption {
	return func(m *match) { m.onStep = append(m.onStep, f) }
}

// OnState calls the function with the true state at the start and after each
// step, for displays and records. An error ends the episode.
func OnState(f func(pacman.State) error) PlayOption {
	return func(m *match) { m.onState = append(m.onState, f) }
}

// Sticky makes Pac-Man repeat his last move with that probability, whatever the
// agent chose. The agent's model does not know of it.
func Sticky(probability float64) PlayOption {
	return func(m *match) { m.sticky = probability }
}

// DriveGhost lets an agent move ghost i, on that ghost's own observations. It
// keeps to the moves that the ghost's behaviour allows; ghosts.Free allows all.
func DriveGhost(i int, agent Agent) PlayOption {
	return func(m *match) { m.drivers = append(m.drivers, driver{pacman.Ghost(i), agent}) }
}

type driver struct {
	actor pacman.Actor
	agent Agent
}

// match is one episode being played.
type match struct {
	env     *pacman.Env
	state   pacman.State
	sticky  float64
	drivers []driver
	team    *Team
	onStep  []func(Step) error
	onState []func(pacman.State) error
}

// Play plays one episode and returns its last state. The seed decides the
// game's random numbers and, through a one-way hash, the agent's own. After an
// error the state is the one that play had reached.
//
// An episode lasts as long as the rules allow: set [pacman.Rules.MaxSteps] or
// cancel the context if the agent may neither win nor lose.
func Play(ctx context.Context, env *pacman.Env, agent Agent, seed uint64, options ...PlayOption) (pacman.State, error) {
	m := match{env: env, state: env.Reset(seed)}
	for _, option := range options {
		option(&m)
	}
	err := m.play(ctx, agent, seed)
	return m.state, err
}

// NewEpisode returns what [Play] tells the agent of an actor, for programs
// that run their own loop.
func NewEpisode(env *pacman.Env, actor pacman.Actor, seed uint64) Episode {
	return Episode{Model: env.Model(), Actor: actor, Seed: dice.Derive(seed, "agent", int(actor))}
}

func (m *match) play(ctx context.Context, agent Agent, seed uint64) error {
	if err := m.start(ctx, agent, seed); err != nil {
		return err
	}
	var made mazes.Move
	var views [2]pacman.Observation
	before, after := &views[0], &views[1]
	m.env.ObserveInto(before, &m.state, pacman.Pacman)
	for !m.state.Done() {
		if err := ctx.Err(); err != nil {
			return err
		}
		move, err := agent.Act(ctx, *before)
		if err == nil && move > mazes.Stop {
			err = fmt.Errorf("the agent chose %v, which is not a move", move)
		}
		if err != nil {
			return fmt.Errorf("step %d: %w", m.state.Steps()+1, err)
		}
		made = variation.Stick(m.sticky, &m.state, move, made)
		result, err := m.step(ctx, made)
		if err != nil {
			return fmt.Errorf("step %d: %w", m.state.Steps(), err)
		}
		m.env.ObserveInto(after, &m.state, pacman.Pacman)
		for _, f := range m.onStep {
			if err := f(Step{Before: before, After: after, Move: move, Result: result, Made: made}); err != nil {
				return err
			}
		}
		if err := m.showState(); err != nil {
			return err
		}
		before, after = after, before
	}
	return nil
}

func (m *match) start(ctx context.Context, agent Agent, seed uint64) error {
	if err := check.Sticky(m.sticky); err != nil {
		return err
	}
	if m.team != nil {
		if len(m.drivers) > 0 {
			return errors.New("a team drives every ghost, so DriveGhost cannot go with it")
		}
		if err := m.team.Start(ctx, m.env, seed); err != nil {
			return err
		}
	}
	for _, d := range m.drivers {
		if i := d.actor.Index(); i < 0 || i >= m.state.Ghosts() {
			return fmt.Errorf("cannot drive the ghost with index %d: the game has %d ghosts", i, m.state.Ghosts())
		}
		if check.IsNil(d.agent) {
			return fmt.Errorf("%v: %w", d.actor, check.ErrNilAgent)
		}
		if err := d.agent.Start(ctx, NewEpisode(m.env, d.actor, seed)); err != nil {
			return fmt.Errorf("%v: %w", d.actor, err)
		}
	}
	if check.IsNil(agent) {
		return check.ErrNilAgent
	}
	if err := agent.Start(ctx, NewEpisode(m.env, pacman.Pacman, seed)); err != nil {
		return err
	}
	return m.showState()
}

func (m *match) showState() error {
	for _, f := range m.onState {
		if err := f(m.state); err != nil {
			return err
		}
	}
	return nil
}

// step makes Pac-Man's move and the ghost moves after it.
func (m *match) step(ctx context.Context, move mazes.Move) (pacman.Result, error) {
	if m.team != nil {
		return m.team.Step(ctx, &m.state, move)
	}
	if len(m.drivers) == 0 {
		return m.env.StepInPlace(&m.state, move), nil
	}
	score := m.state.Score()
	for {
		result, err := m.env.TakeTurn(&m.state, move)
		actor := m.env.Model().Turn(&m.state.World)
		if err != nil || actor == pacman.Pacman {
			result.Reward = m.state.Score() - score
			return result, err
		}
		if move, err = m.ghostMove(ctx, actor); err != nil {
			return result, fmt.Errorf("%v: %w", actor, err)
		}
	}
}

func (m *match) ghostMove(ctx context.Context, ghost pacman.Actor) (mazes.Move, error) {
	for _, d := range m.drivers {
		if d.actor == ghost {
			return d.agent.Act(ctx, m.env.Observe(m.state, ghost))
		}
	}
	return m.env.GhostMove(&m.state), nil
}
