package deep

import (
	"context"
	"errors"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

var errOtherGame = errors.New("the checkpoint is of another game: an episode in flight has ended or cannot go on")

// Transition is what a step brought.
type Transition struct {
	Reward float32
	// Terminated means that nothing follows. Truncated means that the step limit
	// cut the episode off, so that the last view still has a value to bootstrap from.
	Terminated, Truncated bool
}

// Ended reports whether the episode is over, either way.
func (t Transition) Ended() bool { return t.Terminated || t.Truncated }

// Game is one of a [Trainer]'s parallel environments. It plays episode after episode.
type Game struct {
	// Index counts the games from 0.
	Index int

	trainer *Trainer
	history history
	episode *learn.Episode
	memory  input.Memory
	rewards Rewards
	team    *team // nil unless the learner plays the ghosts
	// trajectories has each actor's decisions in the latest rollout.
	trajectories [][]Decision
	// ended and played count the episodes and steps of this call of Play.
	ended, played int
}

// history has what is needed to replay a game's current episode.
type history struct {
	Episode int
	Moves   []mazes.Move // those that the learner chose
	Stage   int
	// Steps counts Pac-Man's steps. It is kept only for a team, whose Moves do not tell that.
	Steps int
}

// View returns what Pac-Man knows now, or the ghost that last had a choice.
func (g *Game) View() *input.View {
	if g.team != nil {
		return g.team.view
	}
	return g.memory.View()
}

// Memory returns Pac-Man's memory, for a search to copy.
func (g *Game) Memory() *input.Memory { return &g.memory }

// Model returns the rules and mazes of the current episode.
func (g *Game) Model() pacman.Model { return g.episode.Model }

// Rewards returns the reward function that Step uses in this round.
func (g *Game) Rewards() Rewards { return g.rewards }

func (g *Game) setRewards() {
	g.rewards = g.trainer.learner.options.Rewards(g.View().Rules, g.trainer.deathShare).shaped(g.episode.Shaping)
}

// Random returns random bits that depend only on the episode and the step.
func (g *Game) Random() uint64 {
	return dice.NewStream(g.episode.Seed).At(uint64(len(g.history.Moves)))
}

// Uniform returns Random as a number from 0 up to 1.
func (g *Game) Uniform() float32 { return float32(g.Random()>>40) / (1 << 24) }

// Step plays an action of Pac-Man's. After an episode's last step, call Restart.
func (g *Game) Step(ctx context.Context, action int) (Transition, error) {
	t, move := g.trainer, Move(g.View().Moves, action)
	g.history.Moves, g.played = append(g.history.Moves, move), g.played+1
	result, err := g.step(ctx, move)
	step := Transition{g.rewards.Of(result.Reward, result.Events), result.Terminated, result.Truncated}
	if patience := t.learner.options.Patience; patience > 0 && g.View().Hunger >= patience && !step.Terminated {
		step = Transition{Reward: step.Reward - float32(g.rewards.deathCost()*float32(g.View().World.Lives())), Terminated: true}
	}
	return step, err
}

func (g *Game) step(ctx context.Context, move mazes.Move) (pacman.Result, error) {
	g.trainer.round.Heartbeat()
	result, err := g.episode.Step(ctx, move)
	if err != nil {
		return result, err
	}
	return result, g.memory.Update(g.episode.Observation())
}

// Restart begins the game's next episode.
func (g *Game) Restart(ctx context.Context) error {
	g.history = history{Episode: g.history.Episode + len(g.trainer.games), Moves: g.history.Moves[:0], Stage: g.trainer.round.Stage}
	g.ended++
	g.episode.Close()
	return g.replay(ctx)
}

// replay begins the episode of the history, and makes its moves.
func (g *Game) replay(ctx context.Context) (err error) {
	g.trainer.round.Heartbeat()
	if g.episode, err = g.trainer.round.Begin(ctx, g.history.Stage, g.history.Episode); err != nil {
		return err
	}
	if net := g.trainer.learner.net; net != nil {
		if err := fits(g.trainer.learner.encoding, net.Sizes()[0], g.episode.Model); err != nil {
			return err
		}
	}
	if g.trainer.learner.PlaysGhosts() {
		return g.replayTeam(ctx)
	}
	g.memory.MaxStates = g.trainer.learner.options.BeliefStates
	if err := g.memory.Start(g.episode.Episode); err != nil {
		return err
	}
	if err := g.memory.Update(g.episode.Observation()); err != nil {
		return err
	}
	for _, move := range g.history.Moves {
		if result, err := g.step(ctx, move); err != nil {
			return err
		} else if result.Terminated || result.Truncated {
			return errOtherGame
		}
	}
	g.setRewards()
	return nil
}
