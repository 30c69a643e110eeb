// Package agenttest checks that an agent keeps the contract of [agents.Agent].
// It serves the library's agents and your own alike.
package agenttest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Check plays a few episodes of each game with agents from newAgent, and
// returns the faults that it finds. With no games it uses [Games], which asks
// for about 1,500 moves. It checks that
//
//   - the agent neither panics nor fails, and makes only legal moves;
//   - one seed fixes its play, seed 0 included;
//   - nothing carries over from one episode to the next, even in another game;
//   - the values of an [agents.Valuer] are numbers, and only for legal moves;
//   - the beliefs of an [agents.Believer] are probabilities over the maze's cells.
//
// An agent may refuse limited sight with the error of [agents.Episode.NeedFullSight].
func Check[A agents.Agent](ctx context.Context, newAgent func() (A, error), games ...*pacman.Env) error {
	if len(games) == 0 {
		var err error
		if games, err = Games(); err != nil {
			return err
		}
	}
	create := func() (agents.Agent, error) { return newAgent() }
	reused, err := create()
	if err != nil {
		return fmt.Errorf("creating the agent: %w", err)
	}
	var faults []error
	played := 0
	for _, env := range games {
		model := env.Model()
		switch err := checkGame(ctx, env, reused, create); {
		case err == nil:
			played++
		case model.Sight(pacman.Pacman) == pacman.FullSight || !errors.Is(err, agents.ErrNeedsFullSight):
			faults = append(faults, fmt.Errorf("rules %s, maze %s, %v sight: %w",
				model.Rules().Name, model.Maze(0).Name(), model.Sight(pacman.Pacman), err))
		}
	}
	if played == 0 && len(faults) == 0 {
		faults = append(faults, errors.New("the agent refused every game for lack of sight"))
	}
	return errors.Join(append(faults, closeAgent(reused))...)
}

// checkGame compares a new agent with one that has played other episodes.
func checkGame(ctx context.Context, env *pacman.Env, reused agents.Agent, create func() (agents.Agent, error)) error {
	fresh, err := create()
	if err != nil {
		return fmt.Errorf("creating the agent: %w", err)
	}
	want, err := play(ctx, env, fresh, 0)
	if err = errors.Join(err, closeAgent(fresh)); err != nil {
		return err
	}
	if _, err := play(ctx, env, reused, 1); err != nil {
		return err
	}
	got, err := play(ctx, env, reused, 0)
	if err == nil && !slices.Equal(want, got) {
		return fmt.Errorf("seed 0 gave the moves %v, and after another episode %v: draw only from Episode.Seed, and reset in Start", want, got)
	}
	return err
}

func play(ctx context.Context, env *pacman.Env, agent agents.Agent, seed uint64) (moves []mazes.Move, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("seed %d, step %d: panic: %v", seed, len(moves)+1, cause)
		}
	}()
	_, err = agents.Play(ctx, env, agent, seed, agents.OnStep(func(step agents.Step) error {
		moves = append(moves, step.Move)
		if err := errors.Join(checkMove(step), checkValues(agent, step.Before), checkBeliefs(agent, step.Before)); err != nil {
			return fmt.Errorf("step %d: %w", len(moves), err)
		}
		return nil
	}))
	if err != nil {
		return moves, fmt.Errorf("seed %d: %w", seed, err)
	}
	return moves, nil
}

func checkMove(step agents.Step) error {
	if legal := step.Before.Legal(); !legal.Has(step.Move) {
		return fmt.Errorf("move %v is not among the legal moves %q", step.Move, legal)
	}
	return nil
}

func checkValues(agent agents.Agent, obs *pacman.Observation) error {
	valuer, ok := agent.(agents.Valuer)
	if !ok {
		return nil
	}
	values := valuer.Values()
	for move := range values.Moves.All() {
		if !obs.Legal().Has(move) {
			return fmt.Errorf("it has a value for the illegal move %v", move)
		}
		if value := values.Of[move]; math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("its value for move %v is %v", move, value)
		}
	}
	return nil
}

func checkBeliefs(agent agents.Agent, obs *pacman.Observation) error {
	believer, ok := agent.(agents.Believer)
	if !ok {
		return nil
	}
	for i := range obs.Ghosts() {
		if err := checkBelief(believer.Belief(i), pacman.Ghost(i), obs.Maze()); err != nil {
			return err
		}
	}
	return nil
}

func checkBelief(belief []float64, about pacman.Actor, maze *mazes.Maze) error {
	total := 0.0
	for _, probability := range belief {
		total += probability
	}
	if belief != nil && (len(belief) != maze.Cells() || !(math.Abs(total-1) < 1e-6) || slices.Min(belief) < 0) {
		return fmt.Errorf("its belief about %v must be %d probabilities, but is %d numbers that sum to %v", about, maze.Cells(), len(belief), total)
	}
	return nil
}

func closeAgent(agent agents.Agent) error {
	if closer, ok := agent.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
