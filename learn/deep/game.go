package deep

import (
	"errors"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// pelletsPerUnit scales rewards, so that values are of the order of 1 to 10.
const pelletsPerUnit = 20

// Rewards turns what happens in a step into the reward that a network learns from.
type Rewards struct {
	perPoint, step, death, clear float32
	shaping                      *variation.Shaping // nil for none
}

// Rewards returns those that the options give under the rules, with that share of the death cost.
func (o *Options) Rewards(rules *pacman.Rules, deathShare float64) Rewards {
	r := Rewards{
		perPoint: float32(1 / float64(pelletsPerUnit*max(1, rules.Scores.Pellet))),
		death:    float32(o.DeathCost * deathShare / float64(pelletsPerUnit*rules.Lives)),
	}
	r.step = float32(o.StepWeight-1) * float32(rules.Scores.Step) * r.perPoint
	if rules.Scores.Clear <= 0 {
		r.clear = float32(o.ClearBonus / pelletsPerUnit)
	}
	return r
}

// shaped returns the rewards under a shaping, whose step, death and clear replace the options'.
func (r Rewards) shaped(shaping *variation.Shaping) Rewards {
	if r.shaping = shaping; shaping != nil && shaping.Death != 0 {
		r.death = 0
	}
	if shaping != nil && shaping.Step != 0 {
		r.step = 0
	}
	if shaping != nil && shaping.Clear != 0 {
		r.clear = 0
	}
	return r
}

// deathCost returns what losing a life costs, besides any points.
func (r Rewards) deathCost() float32 {
	if r.shaping != nil && r.shaping.Death != 0 {
		return float32(r.perPoint * float32(-r.shaping.Death))
	}
	return r.death
}

// Of returns the reward of a step that gained the points.
func (r Rewards) Of(points int, events pacman.Events) float32 {
	reward := float32(r.perPoint * float32(points))
	if r.shaping != nil {
		reward = float32(r.perPoint * float32(r.shaping.Reward(points, &events)))
	}
	reward += r.step
	if events.Died {
		reward -= r.death
	}
	if events.Cleared {
		reward += r.clear
	}
	return reward
}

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
	// ended and played count the episodes and steps of this call of Play.
	ended, played int
}

// history is all that it takes to play a game back to where it is.
type history struct {
	Episode int
	Moves   []mazes.Move
	Stage   int
}

// View returns what Pac-Man knows now.
func (g *Game) View() *input.View { return g.memory.View() }

// Memory returns what makes the view, for a search to copy.
func (g *Game) Memory() *input.Memory { return &g.memory }

// Model returns the rules and mazes of the current episode.
func (g *Game) Model() pacman.Model { return g.episode.Model }

// Rewards returns those that Step gives in this round.
func (g *Game) Rewards() Rewards {
	return g.trainer.learner.options.Rewards(g.View().Rules, g.trainer.deathShare).shaped(g.episode.Shaping)
}

// Random returns random bits that depend only on the episode and the step.
func (g *Game) Random() uint64 {
	return dice.NewStream(g.episode.Seed).At(uint64(len(g.history.Moves)))
}

// Uniform returns Random as a number from 0 up to 1.
func (g *Game) Uniform() float32 { return float32(g.Random()>>40) / (1 << 24) }

// Step plays an action. After an episode's last step, call Restart.
func (g *Game) Step(action int) (Transition, error) {
	t, move := g.trainer, Move(g.View().Moves, action)
	g.history.Moves, g.played = append(g.history.Moves, move), g.played+1
	result, err := g.step(move)
	rewards := g.Rewards()
	step := Transition{rewards.Of(result.Reward, result.Events), result.Terminated, result.Truncated}
	if patience := t.learner.options.Patience; patience > 0 && g.View().Hunger >= patience && !step.Terminated {
		step = Transition{Reward: step.Reward - float32(rewards.deathCost()*float32(g.View().World.Lives())), Terminated: true}
	}
	return step, err
}

func (g *Game) step(move mazes.Move) (pacman.Result, error) {
	g.trainer.round.Heartbeat()
	result := g.episode.Step(move)
	return result, g.memory.Update(g.episode.Observation())
}

// Restart begins the game's next episode.
func (g *Game) Restart() error {
	g.history = history{g.history.Episode + len(g.trainer.games), g.history.Moves[:0], g.trainer.round.Stage}
	g.ended++
	return g.replay()
}

// replay begins the episode of the history, and makes its moves.
func (g *Game) replay() (err error) {
	g.trainer.round.Heartbeat()
	if g.episode, err = g.trainer.round.Begin(g.history.Stage, g.history.Episode); err != nil {
		return err
	}
	if net := g.trainer.learner.net; net != nil {
		if err := fits(g.trainer.learner.encoding, net.Sizes()[0], g.episode.Model); err != nil {
			return err
		}
	}
	if err := g.memory.Start(g.episode.Episode); err != nil {
		return err
	}
	if err := g.memory.Update(g.episode.Observation()); err != nil {
		return err
	}
	for _, move := range g.history.Moves {
		if result, err := g.step(move); err != nil {
			return err
		} else if result.Terminated || result.Truncated {
			return errors.New("the checkpoint is of another game: an episode in flight has ended")
		}
	}
	return nil
}
