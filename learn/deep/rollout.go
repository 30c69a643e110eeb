package deep

import (
	"context"
	"slices"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/pacman"
)

// Decision is one choice of an actor, and what followed until its next. Pac-Man
// decides at every step, and a ghost only when it is due and has more than one move.
type Decision struct {
	State nn.Input
	// Policy is what the [Explorer] made of the state, and Action what was played.
	Policy Policy
	Action int
	// Transition has the discounted sum of the rewards of the k steps that followed. Discount is γ^k.
	Transition
	Discount float32
	// NextValue is V at the actor's next decision, or 0 if the episode terminated first.
	NextValue float32
}

// Explorer chooses the actions of a rollout. The zero value draws them from the network's policy.
type Explorer struct {
	// Think overwrites the state with the encoding of the game's view, and returns the logits and values
	// of its moves. It is called for different games at the same time. If it is nil, the network alone gives them.
	Think func(game *Game, network *Predictor, state *nn.Input) (Output, error)
	// Greedy plays the largest logit, in place of drawing from their softmax.
	Greedy bool
}

// Rollout is what the games played in a round. The next round overwrites it.
type Rollout struct {
	// Trajectories has, for each actor of each game, its decisions in order. One may span several episodes.
	Trajectories [][]Decision
	// Episodes counts those that ended, and Steps Pac-Man's moves.
	Episodes, Steps int
}

// Rollout begins a round, and plays up to horizon steps of every game.
func (t *Trainer) Rollout(ctx context.Context, r learn.Round, horizon int, explorer Explorer) (rollout Rollout, err error) {
	if horizon, err = t.Begin(ctx, r, horizon); err != nil {
		return Rollout{}, err
	}
	if explorer.Think == nil {
		explorer.Think = func(game *Game, network *Predictor, state *nn.Input) (Output, error) {
			return network.Predict(game.View(), state)
		}
	}
	rollout.Episodes, rollout.Steps, err = t.Play(ctx, func(g *Game, network *Predictor) error {
		for actor := range g.trajectories {
			g.trajectories[actor] = g.trajectories[actor][:0]
		}
		return (&recorder{g, network, explorer}).play(ctx, horizon)
	})
	for _, g := range t.games {
		rollout.Trajectories = append(rollout.Trajectories, g.trajectories...)
	}
	return rollout, err
}

// recorder plays one game's part of a rollout.
type recorder struct {
	*Game
	network  *Predictor
	explorer Explorer
}

func (r *recorder) play(ctx context.Context, horizon int) error {
	for t := range horizon {
		step, err := r.playStep(ctx)
		if err == nil && !step.Terminated && (step.Truncated || t == horizon-1) {
			err = r.bootstrap()
		}
		if err == nil && step.Ended() {
			err = r.Restart(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// playStep plays one of Pac-Man's steps, with the decisions that fall in it.
func (r *recorder) playStep(ctx context.Context) (Transition, error) {
	if r.team == nil {
		action, err := r.decide()
		if err != nil {
			return Transition{}, err
		}
		step, err := r.Step(ctx, action)
		r.credit(0, step)
		return step, err
	}
	result, err := r.stepTeam(ctx, r.decide)
	step := Transition{Terminated: result.Terminated, Truncated: result.Truncated}
	for actor := 1; actor < len(r.trajectories); actor++ {
		step.Reward = float32(r.trainer.learner.ghostRewards.Reward(actor-1, &result.Events))
		r.credit(actor, step)
	}
	return step, err
}

// decide adds a decision to the trajectory of the actor whose view the game has.
func (r *recorder) decide() (action int, err error) {
	actor := int(r.View().Actor)
	for len(r.trajectories) <= actor {
		r.trajectories = append(r.trajectories, nil)
	}
	n := len(r.trajectories[actor])
	trajectory := slices.Grow(r.trajectories[actor], 1)[:n+1] // an earlier round's state keeps its memory
	r.trajectories[actor] = trajectory
	d := &trajectory[n]
	out, err := r.explorer.Think(r.Game, r.network, &d.State)
	if err != nil {
		return 0, err
	}
	*d = Decision{State: d.State, Policy: out.Policy(), Action: out.Greedy(), Discount: 1}
	if !r.explorer.Greedy {
		d.Action = draw(d.Policy.P[:out.Actions], r.Uniform())
	}
	if n > 0 && !trajectory[n-1].Ended() {
		trajectory[n-1].NextValue = d.Policy.V
	}
	return d.Action, nil
}

// open returns the actor's latest decision, or nil if it has made none in this episode and rollout.
func (r *recorder) open(actor int) *Decision {
	if trajectory := r.trajectories[actor]; len(trajectory) > 0 && !trajectory[len(trajectory)-1].Ended() {
		return &trajectory[len(trajectory)-1]
	}
	return nil
}

// credit adds a step to the actor's latest decision.
func (r *recorder) credit(actor int, step Transition) {
	if d := r.open(actor); d != nil {
		step.Reward = d.Reward + float32(d.Discount*step.Reward)
		d.Transition, d.Discount = step, d.Discount*float32(r.trainer.learner.options.Gamma)
	}
}

// bootstrap sets NextValue where a time-out or the rollout's end has cut an episode. For Pac-Man it is V of the
// current state. A ghost has a state only when it is choosing, so V of its last decision stands in.
func (r *recorder) bootstrap() error {
	for actor, trajectory := range r.trajectories {
		if len(trajectory) == 0 {
			continue
		}
		if d := &trajectory[len(trajectory)-1]; pacman.Actor(actor) == pacman.Pacman {
			var state nn.Input
			out, err := r.explorer.Think(r.Game, r.network, &state)
			if err != nil {
				return err
			}
			d.NextValue = out.Policy().V
		} else if !d.Terminated {
			d.NextValue = d.Policy.V
		}
	}
	return nil
}
