package serve

import (
	"context"
	"errors"
	"iter"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// turnGame is one game in which the client moves each actor in turn. Its ghosts are an
// [agents.Team], as in an experiment. The episode is a coroutine that waits whenever a move is needed.
type turnGame struct {
	env  *pacman.Env
	team *agents.Team
	// player moves Pac-Man. It is a built-in agent, or else the client.
	player       agents.Agent
	shaping      variation.Shaping
	ghostRewards variation.GhostRewards
	encoder      turnEncoder

	state  pacman.State
	shared []pacman.Observation
	// rewards are each actor's, since they were last reported.
	rewards []float64

	resume func() (struct{}, bool)
	stop   func()
	wait   func(struct{}) bool
	move   mazes.Move // the client's latest
	err    error      // that ended the episode
}

var errAbandoned = errors.New("the episode was abandoned")

// client is the agent whose moves the client makes.
type client struct{ game *turnGame }

func (client) Start(context.Context, agents.Episode) error { return nil }

func (c client) Act(context.Context, pacman.Observation) (mazes.Move, error) {
	if !c.game.wait(struct{}{}) {
		return mazes.Stop, errAbandoned
	}
	return c.game.move, nil
}

func (c client) Watch(_ context.Context, _ *pacman.Observation, shared []pacman.Observation) error {
	c.game.shared = append(c.game.shared[:0], shared...)
	return nil
}

// reset starts an episode, and plays it up to the client's first turn.
func (g *turnGame) reset(seed uint64) error {
	g.close()
	g.state, g.shared, g.err = g.env.Reset(seed), nil, nil
	clear(g.rewards)
	g.resume, g.stop = iter.Pull(func(wait func(struct{}) bool) {
		g.wait = wait
		g.err = g.play(context.Background(), seed)
	})
	return g.advance(mazes.Stop)
}

// advance hands the episode a move, and plays on to the client's next turn or the end.
func (g *turnGame) advance(move mazes.Move) error {
	g.move = move
	g.resume()
	return g.err
}

func (g *turnGame) close() {
	if g != nil && g.stop != nil {
		g.stop()
	}
}

func (g *turnGame) play(ctx context.Context, seed uint64) error {
	err := errors.Join(g.team.Start(ctx, g.env, seed), g.player.Start(ctx, agents.NewEpisode(g.env, pacman.Pacman, seed)))
	for err == nil && !g.state.Done() {
		err = g.playStep(ctx)
	}
	return err
}

func (g *turnGame) playStep(ctx context.Context) error {
	move, err := g.player.Act(ctx, g.env.Observe(g.state, pacman.Pacman))
	if err != nil {
		return err
	}
	result, err := g.team.Step(ctx, &g.state, move)
	if err != nil {
		return err
	}
	g.rewards[pacman.Pacman] += g.shaping.Reward(result.Reward, &result.Events)
	for i := range len(g.rewards) - 1 {
		g.rewards[pacman.Ghost(i)] += g.ghostRewards.Reward(i, &result.Events)
	}
	return nil
}

func (g *turnGame) turn() pacman.Actor { return g.env.Model().Turn(&g.state.World) }
