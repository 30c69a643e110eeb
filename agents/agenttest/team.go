package agenttest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// CheckTeam is [Check] for the agents of an [agents.Team]. It plays each game without
// sharing, with it, and with a delay. With no games it plays every rule set, three kinds of
// sight, several lives and levels, and ghosts that may and may not turn back: about 5,000 moves.
// It checks that
//
//   - no agent panics or fails, and each makes only legal moves;
//   - one seed fixes the team's play, and nothing carries over from one episode to the next;
//   - in two games with Pac-Man in different places, a ghost makes the same moves until it
//     sees or is told of a difference, so agents that share memory are found out;
//   - the values of an [agents.Valuer] and the belief of an [agents.Pursuer] are well formed.
//
// In those pairs of games Pac-Man jumps to his place, so a belief must survive a surprise.
func CheckTeam[A agents.Agent](ctx context.Context, newAgent func(ghost int) (A, error), games ...*pacman.Env) error {
	if len(games) == 0 {
		var err error
		if games, err = teamGames(); err != nil {
			return err
		}
	}
	create := func(ghost int) (agents.Agent, error) { return newAgent(ghost) }
	var faults []error
	for _, sharing := range []agents.Sharing{{}, {Share: true}, {Share: true, Delay: 2}} {
		reused := newProbedTeam(create, sharing)
		for _, env := range games {
			fresh, model := newProbedTeam(create, sharing), env.Model()
			err := errors.Join(checkRepeats(ctx, env, fresh, reused), fresh.Close())
			if err == nil {
				err = checkBlind(ctx, env, reused)
			}
			if err != nil {
				faults = append(faults, fmt.Errorf("rules %s, maze %s, %v sight, sharing %+v: %w",
					model.Rules().Name, model.Maze(0).Name(), model.Sight(pacman.Ghost(0)), sharing, err))
			}
		}
		faults = append(faults, reused.Close())
	}
	return errors.Join(faults...)
}

// checkRepeats compares a new team with one that has played other episodes.
func checkRepeats(ctx context.Context, env *pacman.Env, fresh, reused *probedTeam) error {
	if err := fresh.play(ctx, env, 0, nil); err != nil {
		return err
	}
	for _, seed := range []uint64{1, 0} {
		if err := reused.play(ctx, env, seed, nil); err != nil {
			return err
		}
	}
	if want, got := fresh.Moves(), reused.Moves(); !slices.Equal(want, got) {
		return fmt.Errorf("seed 0 gave the moves %q, and after another episode %q: draw only from Episode.Seed, and reset in Start", want, got)
	}
	return nil
}

// checkBlind plays pairs of games that part when Pac-Man is put in one cell or another.
func checkBlind(ctx context.Context, env *pacman.Env, team *probedTeam) error {
	for _, step := range []int{0, 6} {
		var logs [2][][]entry
		for i := range logs {
			if err := team.play(ctx, env, 2, &fork{step: step, last: i == 1}); err != nil {
				return err
			}
			for _, p := range team.probes {
				logs[i] = append(logs[i], p.log)
			}
		}
		for ghost := range logs[0] {
			a, b := logs[0][ghost], logs[1][ghost]
			for i := 0; i < min(len(a), len(b)) && a[i].shown == b[i].shown; i++ {
				if a[i].move != b[i].move {
					return fmt.Errorf("step %d: %v moved %v in one game and %v in another, though they differ only out of its sight",
						a[i].step, pacman.Ghost(ghost), a[i].move, b[i].move)
				}
			}
		}
	}
	return nil
}

// forkSteps is how long a game goes on after a fork.
const forkSteps = 12

// fork puts Pac-Man in the maze's first or last cell after a step. He then
// stands still, so that the score does not give him away.
type fork struct {
	step int
	last bool
}

func (f *fork) place(s *pacman.State) {
	cells := mazes.Cell(s.Maze().Cells())
	for cell := range cells {
		if f.last {
			cell = cells - 1 - cell
		}
		if s.SetPacman(cell, mazes.Stop) == nil {
			return
		}
	}
}

// probedTeam is a team whose agents are each inside a probe.
type probedTeam struct {
	*agents.Team
	probes []*probe
}

func newProbedTeam(create func(int) (agents.Agent, error), sharing agents.Sharing) *probedTeam {
	t := &probedTeam{}
	t.Team, _ = agents.NewTeam(func(ghost int) (agents.Agent, error) { // cannot fail: the sharing is valid
		agent, err := create(ghost)
		if err != nil {
			return nil, fmt.Errorf("creating the agent: %w", err)
		}
		t.probes = append(t.probes, &probe{Agent: agent})
		return t.probes[ghost], nil
	}, sharing)
	return t
}

// play plays an episode against a random Pac-Man. The fork may be nil.
func (t *probedTeam) play(ctx context.Context, env *pacman.Env, seed uint64, f *fork) (err error) {
	s := env.Reset(seed)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("seed %d, step %d: %w", seed, s.Steps(), err)
		}
	}()
	var opponent agents.Random
	err = errors.Join(t.Start(ctx, env, seed), opponent.Start(ctx, agents.NewEpisode(env, pacman.Pacman, seed)))
	for err == nil && !s.Done() && (f == nil || s.Steps() < f.step+forkSteps) {
		move := mazes.Stop
		if f == nil || s.Steps() < f.step {
			move, err = opponent.Act(ctx, env.Observe(s, pacman.Pacman))
		} else if s.Steps() == f.step {
			f.place(&s)
		}
		if err = errors.Join(err, ctx.Err()); err == nil {
			_, err = t.Step(ctx, &s, move)
		}
	}
	return err
}
