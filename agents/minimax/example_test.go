package minimax_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/minimax"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func smallGame() *pacman.Env {
	maze, err := mazes.Builtin("small")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.Berkeley(), maze)
	if err != nil {
		log.Fatal(err)
	}
	return env
}

// This agent adds a term of its own to the default evaluation: it saves the power pellets.
func Example() {
	env := smallGame()
	options, heuristic := minimax.DefaultOptions(), minimax.NewHeuristic(env.Model())
	options.Evaluate = func(w *pacman.World) float64 { return heuristic(w) + float64(300*w.PowerPelletsLeft()) }
	agent, err := minimax.NewExpectimax(options)
	if err != nil {
		log.Fatal(err)
	}
	end, err := agents.Play(context.Background(), env, agent, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(end.Outcome())
	// Output: won
}

func ExampleSolve() {
	model := smallGame().Model()
	options := minimax.Options{Depth: 6, Nodes: 10_000_000, Evaluation: minimax.Score}
	for _, method := range []minimax.Method{minimax.Minimax, minimax.AlphaBeta, minimax.Deepening} {
		solution, err := minimax.Solve(context.Background(), model, model.Start(), method, options)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(method, solution.Value, solution.Move, solution.Nodes)
	}
	// Output:
	// minimax 54 E 262987
	// alphabeta 54 E 7082
	// deepening 54 E 4836
}
