package mdp_test

import (
	"context"
	"fmt"
	"iter"
	"log"

	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// List the states of a small game, and find its best expected score and first move.
func Example() {
	ctx := context.Background()
	maze, _ := mazes.Builtin("tiny")
	env, _ := pacman.New(rules.Berkeley(), maze)

	game, err := mdp.Enumerate(ctx, env.Model(), mdp.DefaultGameOptions())
	if err != nil {
		log.Fatal(err)
	}
	solution, err := mdp.Solve(ctx, game, mdp.DefaultSolveOptions())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d states; go %v and expect %.1f\n", game.States(), game.Move(0, solution.Action(0)), solution.Value(0))
	// Output: 2278 states; go N and expect 529.5
}

// wager has one state. Quitting pays 10; staying pays 4, and the game goes on two times in three.
type wager struct{}

const quit, stay = 0, 1

func (wager) States() int                  { return 1 }
func (wager) Actions(int) int              { return 2 }
func (wager) Reward(_, action int) float64 { return []float64{quit: 10, stay: 4}[action] }

func (wager) Transitions(state, action int) iter.Seq2[int, float64] {
	goesOn := []float64{quit: 0, stay: 2.0 / 3}[action]
	return func(yield func(int, float64) bool) {
		_ = yield(state, goesOn) && yield(mdp.End, 1-goesOn)
	}
}

func ExampleMDP() {
	options := mdp.DefaultSolveOptions()
	options.Method = mdp.PolicyIteration
	solution, err := mdp.Solve(context.Background(), wager{}, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("quitting is worth %.0f, staying %.0f\n", solution.ActionValue(0, quit), solution.ActionValue(0, stay))
	// Output: quitting is worth 10, staying 12
}
