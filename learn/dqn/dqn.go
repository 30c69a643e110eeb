// Package dqn is Deep Q-learning (Mnih et al., 2015), with a replay buffer and a
// target network. It has three of Rainbow's additions: double Q-learning,
// n-step returns and a dueling head.
//
// Each round plays a few steps of many games ε-greedily into the buffer, and
// then moves Q towards the targets of steps that are drawn from it.
package dqn

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/nn"
)

// stepsPerRound is the number of steps that each game plays between updates.
const stepsPerRound = 16

// Learner is a [learn.RoundLearner]. Its frozen agent plays the move with the largest Q.
type Learner struct {
	*deep.Learner
	options Options
	trainer *deep.Trainer

	replay  []replayBuffer // one for each game, so that a step's successors follow it
	target  *nn.Network
	updates int

	loss, meanQ float64
}

// replayBuffer holds one game's latest entries, in a ring.
type replayBuffer struct {
	Entries []entry
	Added   int
}

// entry is a state, and the step that was taken from it.
type entry struct {
	State nn.Input
	// Action is noAction for the newest state, and for the last one of a truncated episode.
	Action int
	deep.Transition
}

const noAction = -1

func (r *replayBuffer) at(i int) *entry { return &r.Entries[i%len(r.Entries)] }

// New returns an untrained learner, or an error that names the option at fault.
func New(options Options) (*Learner, error) {
	learner, err := deep.NewLearner(deep.Algorithm{Kind: "dqn", Values: q}, options.Options)
	if err != nil {
		return nil, err
	}
	if err := options.validate(); err != nil {
		return nil, err
	}
	return &Learner{Learner: learner, options: options, trainer: deep.NewTrainer(learner)}, nil
}

// q is the dueling head (Wang et al., 2016). A(s, a) is a move's logit, so the largest logit
// has the largest Q, and V(s) is the mean of the moves' values:
//
//	Q(s, a) = V(s) + A(s, a) - mean A(s, ·)
func q(out *deep.Output) (q [5]float32) {
	offset := float32(0)
	for a := range out.Actions {
		offset += out.Value[a] - out.Logit[a]
	}
	for a := range out.Actions {
		q[a] = out.Logit[a] + offset/float32(out.Actions)
	}
	return q
}

// Round plays some steps, and then replays others.
func (l *Learner) Round(ctx context.Context, r learn.Round) (episodes, steps int, err error) {
	o := &l.options
	stepsPerGame, err := l.trainer.Begin(ctx, r, stepsPerRound)
	if err != nil {
		return 0, 0, err
	}
	if r.Steps == 0 || l.target == nil {
		if err := l.trainer.CanHold("a replay", o.Replay); err != nil {
			return 0, 0, err
		}
		l.replay, l.target, l.updates = make([]replayBuffer, o.Games), l.Network().Clone(), 0
		for i := range l.replay {
			l.replay[i].Entries = make([]entry, o.Replay/o.Games)
		}
	}
	epsilon := float32(o.Epsilon * (1 - r.Spent))
	episodes, steps, err = l.trainer.Play(ctx, func(game *deep.Game, network *deep.Predictor) error {
		return l.replay[game.Index].play(ctx, game, network, stepsPerGame, epsilon)
	})
	random := l.trainer.Random()
	for left := math.Ceil(o.ReplayRatio * float64(steps) / float64(o.Minibatch)); left > 0 && err == nil; left-- {
		err = l.update(ctx, random)
	}
	return episodes, steps, err
}

// play adds ε-greedy steps to the buffer.
func (r *replayBuffer) play(ctx context.Context, game *deep.Game, network *deep.Predictor, steps int, epsilon float32) error {
	observe := func() (deep.Output, error) {
		r.at(r.Added).Action = noAction
		return network.Predict(game.View(), &r.at(r.Added).State)
	}
	for range steps {
		out, err := observe()
		if err != nil {
			return err
		}
		e := r.at(r.Added)
		if e.Action = out.Greedy(); game.Uniform() < epsilon {
			e.Action = int(uint32(game.Random()) % uint32(out.Actions))
		}
		if e.Transition, err = game.Step(ctx, e.Action); err != nil {
			return err
		}
		r.Added++
		if e.Truncated { // keep the state that the time-out left, to bootstrap from
			_, err = observe()
			r.Added++
		}
		if err == nil && e.Ended() {
			err = game.Restart(ctx)
		}
		if err != nil {
			return err
		}
	}
	_, err := observe()
	return err
}

// experience is a replayed step: n rewards, and the state that they led to.
type experience struct {
	state, next *nn.Input
	action      int
	// reward is r(t) + γ r(t+1) + ..., and discount is γ^n, or 0 if the episode terminated.
	reward, discount float32
}

// sample draws a step uniformly, and follows it for up to n steps.
func (r *replayBuffer) sample(random *rand.Rand, n int, gamma float32) experience {
	held := min(r.Added, len(r.Entries)-1) // the newest state has taken the oldest one's place
	t := r.Added - 1 - random.IntN(held)
	for r.at(t).Action == noAction {
		t = r.Added - 1 - random.IntN(held)
	}
	x := experience{state: &r.at(t).State, action: r.at(t).Action, discount: 1}
	for ; n > 0 && x.discount > 0 && r.at(t).Action != noAction; n, t = n-1, t+1 {
		x.reward += float32(x.discount * r.at(t).Reward)
		if x.discount *= gamma; r.at(t).Terminated {
			x.discount = 0
		}
	}
	x.next = &r.at(t).State
	return x
}

// update draws a minibatch and learns from it.
func (l *Learner) update(ctx context.Context, random *rand.Rand) error {
	minibatch := make([]experience, l.options.Minibatch)
	for i := range minibatch {
		minibatch[i] = l.replay[random.IntN(len(l.replay))].sample(random, l.options.NStep, float32(l.options.Gamma))
	}
	if l.updates%l.options.TargetEvery == 0 {
		l.target.Set(l.Network())
	}
	l.updates++
	return l.descend(ctx, minibatch)
}

// descend takes a gradient step on (Q(s, a) - y)²/2. In double Q-learning (van
// Hasselt et al., 2016) the online network picks the next action, and the target network values it:
//
//	y = r(t) + γ r(t+1) + ... + γ^n Q_target(s', argmax Q(s', ·))
func (l *Learner) descend(ctx context.Context, minibatch []experience) error {
	states, nextStates := make([]*nn.Input, len(minibatch)), make([]*nn.Input, len(minibatch))
	for i, x := range minibatch {
		states[i], nextStates[i] = x.state, x.next
	}
	online, target := l.trainer.Evaluate(l.Network(), nextStates), l.trainer.Evaluate(l.target, nextStates)
	values, tdErrors := make([]float32, len(minibatch)), make([]float32, len(minibatch))
	err := l.trainer.Descend(ctx, states, func(i int, out *deep.Output) (d deep.Output) {
		x := &minibatch[i]
		tdTarget := x.reward + float32(x.discount*q(&target[i])[online[i].Greedy()])
		values[i] = q(out)[x.action]
		tdErrors[i] = values[i] - tdTarget
		// With n actions, ∂Q(s, a)/∂Value(b) = 1/n and ∂Q(s, a)/∂Logit(b) = [a = b] - 1/n.
		for a := range out.Actions {
			d.Value[a], d.Logit[a] = tdErrors[i]/float32(out.Actions), -tdErrors[i]/float32(out.Actions)
		}
		d.Logit[x.action] += tdErrors[i]
		return d
	})
	l.loss, l.meanQ = 0, 0
	for i, tdError := range tdErrors {
		l.loss += float64(tdError*tdError) / float64(2*len(minibatch))
		l.meanQ += float64(values[i]) / float64(len(minibatch))
	}
	return err
}

// Scalars returns the loss and the mean Q of the latest update.
func (l *Learner) Scalars() []learn.Weight {
	return []learn.Weight{{Name: "td_loss", Value: l.loss}, {Name: "q", Value: l.meanQ}}
}
