package deep

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/internal/checkpoints"
	"github.com/pacrl/pacrl/learn/nn"
)

// activeInputs is about how many features an encoding sets. It scales the first layer's initial weights.
const activeInputs = 100

// Trainer trains a learner's network. Each round starts with a call of Rollout, or of Begin and then Play.
type Trainer struct {
	learner *Learner
	round   learn.Round
	adam    nn.Adam
	games   []*Game
	// deathShare is how much of the death cost applies in this round.
	deathShare float64

	net        *nn.Network // that the predictors and passes were made for
	predictors [halves]*Predictor
	passes     map[*nn.Network]*[halves]*nn.Pass
}

// NewTrainer returns a trainer for the learner.
func NewTrainer(learner *Learner) *Trainer { return &Trainer{learner: learner} }

// Begin readies the network and the games for a round. It returns the number
// of steps that each game should play: horizon, or fewer at the budget's end.
func (t *Trainer) Begin(ctx context.Context, r learn.Round, horizon int) (steps int, err error) {
	l := t.learner
	if t.round = r; r.Steps == 0 || t.games == nil {
		t.adam, t.games = nn.Adam{}, make([]*Game, l.options.Games)
		for i := range t.games {
			t.games[i] = &Game{Index: i, trainer: t, history: history{Episode: l.steps + i, Stage: r.Stage}}
		}
	}
	for _, g := range t.games {
		if g.episode == nil || g.episode.Closed() {
			if err := g.replay(ctx); err != nil {
				return 0, err
			}
		}
	}
	if l.net == nil {
		if l.net, err = nn.New(l.sizes(l.encoding.Size(t.games[0].View().World.Maze()))...); err != nil {
			return 0, fmt.Errorf("input %q: %w", l.encoding.Name, err)
		}
		l.net.Randomise(activeInputs, dice.New(r.Seed))
		for _, g := range t.games {
			g.episode.Close()
		}
		t.games = nil // begin them again, and so check them against the network
		return t.Begin(ctx, r, horizon)
	}
	if t.net != l.net {
		if err := t.CanHold("a round", horizon*len(t.games)); err != nil {
			return 0, err
		}
		t.net, t.passes = l.net, map[*nn.Network]*[halves]*nn.Pass{}
		for i := range t.predictors {
			t.predictors[i] = NewPredictor(l.encoding, l.net)
		}
	}
	if t.deathShare = 1; l.steps == r.Steps { // the network was new when this training began
		t.deathShare = min(1, 0.05+float64(1.9*r.Spent))
	}
	for _, g := range t.games {
		g.setRewards()
	}
	return min(horizon, (r.StepsLeft-1)/len(t.games)+1), nil
}

// CanHold returns an error if so many states, of the size of those in play, would not fit a
// checkpoint or most machines. The options alone cannot tell, since a state may grow with the maze.
func (t *Trainer) CanHold(what string, states int) error {
	const featureBytes = 8
	if t.learner.PlaysGhosts() { // a ghost's view is whole only on its turn, and its states do not grow with the maze
		return nil
	}
	predictor := NewPredictor(t.learner.encoding, t.learner.net)
	var in nn.Input
	for _, g := range t.games {
		t.round.Heartbeat()
		if _, err := predictor.Predict(g.View(), &in); err != nil {
			return err
		}
		features := len(in.Shared())
		for row := range in.Rows() {
			features += len(in.Row(row))
		}
		if size := int64(states) * int64(features) * featureBytes; size > checkpoints.MaxBytes {
			return fmt.Errorf("%s of %d states would take %d MiB with input %q in maze %q, and the limit is %d MiB",
				what, states, size>>20, t.learner.encoding.Name, g.View().World.Maze().Name(), checkpoints.MaxBytes>>20)
		}
	}
	return nil
}

// Random returns a generator for the round's own draws.
func (t *Trainer) Random() *rand.Rand {
	return dice.New(dice.Derive(t.round.Seed, "round", t.learner.steps))
}

// Play calls play for every game, two at a time, and counts the episodes that ended and the steps.
func (t *Trainer) Play(ctx context.Context, play func(*Game, *Predictor) error) (episodes, steps int, err error) {
	errs := make([]error, len(t.games))
	var taken atomic.Int32
	inParallel(func(half int) {
		for i := int(taken.Add(1)) - 1; i < len(t.games); i = int(taken.Add(1)) - 1 {
			g := t.games[i]
			if g.ended, g.played, errs[i] = 0, 0, ctx.Err(); errs[i] == nil {
				errs[i] = play(g, t.predictors[half])
			}
		}
	})
	for _, g := range t.games {
		episodes, steps = episodes+g.ended, steps+g.played
	}
	t.learner.steps += steps
	return episodes, steps, cmp.Or(errs...)
}

// inParallel runs both halves of some work. A panic in either reaches the caller.
func inParallel(work func(half int)) {
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		work(1)
	}()
	defer func() {
		if cause := <-done; cause != nil {
			panic(cause)
		}
	}()
	work(0)
}
