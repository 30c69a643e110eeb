// Package adaptive is the learner that pacBuzz's author planned. It tunes the
// weights of package greedy's corridor scorer in two ways: a ghost that kills
// Pac-Man costs more from then on, and a timer moves the discount on far
// pellets towards faster clears, by hill climbing.
package adaptive

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Learner tunes a corridor scorer. It is a [learn.Learner] and [learn.Weighted].
type Learner struct {
	options Options
	known   knowledge
	scorer  *greedy.Agent
	coin    *rand.Rand
	// board names the board being played, which began at the tick boardStart.
	board      string
	boardStart int
}

// New returns an untrained learner, or an error that names the option at fault.
func New(options Options) (*Learner, error) {
	scorer, err := greedy.New(options.Options)
	if err != nil {
		return nil, err
	}
	if err := options.validate(); err != nil {
		return nil, err
	}
	known := knowledge{GhostCosts: slices.Clone(options.GhostCosts), Discount: options.Discount, Times: map[string]int{}}
	return &Learner{options: options, known: known, scorer: scorer}, nil
}

// Start begins a training episode.
func (l *Learner) Start(ctx context.Context, episode agents.Episode) error {
	if err := episode.NeedPacman(l.Kind()); err != nil {
		return err
	}
	l.coin = dice.New(dice.Derive(episode.Seed, "coin"))
	start := episode.Model.Start()
	l.beginBoard(&start)
	if err := l.scorer.Start(ctx, episode); err != nil {
		return err
	}
	return l.scorer.SetWeights(l.discountInPlay(), l.known.GhostCosts)
}

// Act returns the scorer's move.
func (l *Learner) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	return l.scorer.Act(ctx, obs)
}

// Values returns the scores behind the last move.
func (l *Learner) Values() agents.Values { return l.scorer.Values() }

// Learn acts on each death and each board's end. The new weights play from the next move.
func (l *Learner) Learn(step agents.Step) error {
	ended := step.Terminated || step.Truncated
	if !step.Died && !step.Cleared && !ended {
		return nil
	}
	if step.Died && l.options.LearnCosts {
		cost := &l.known.GhostCosts[step.Killer]
		*cost = min(*cost*(1+l.options.CostRate), l.options.MaxCost)
	}
	if step.Cleared {
		l.learnFromTime(step.After.Tick() - l.boardStart)
		l.beginBoard(&step.After.World)
	} else if ended {
		l.learnFromTime(notCleared)
	}
	return l.scorer.SetWeights(l.discountInPlay(), l.known.GhostCosts)
}

// beginBoard starts the clock, and repeats the costs until each ghost has its own.
func (l *Learner) beginBoard(w *pacman.World) {
	l.board, l.boardStart = boardName(w), w.Tick()
	for i, given := 0, len(l.known.GhostCosts); given+i < w.Ghosts(); i++ {
		l.known.GhostCosts = append(l.known.GhostCosts, l.known.GhostCosts[i])
	}
}

// Frozen returns a [*greedy.Agent] with [Learner.Tuned] options.
func (l *Learner) Frozen() agents.Agent {
	scorer, _ := greedy.New(l.Tuned()) // the weights are checked whenever they change
	return scorer
}

// Tuned returns the scorer's options with the weights learnt so far.
func (l *Learner) Tuned() greedy.Options {
	options := l.options.Options
	options.Discount, options.GhostCosts = l.known.Discount, slices.Clone(l.known.GhostCosts)
	return options
}

// Weights returns the discount, and the ghosts' costs numbered from 1.
func (l *Learner) Weights() []learn.Weight {
	weights := []learn.Weight{{Name: "discount", Value: l.known.Discount}}
	for i, cost := range l.known.GhostCosts {
		weights = append(weights, learn.Weight{Name: fmt.Sprintf("ghost %d cost", i+1), Value: cost})
	}
	return weights
}
