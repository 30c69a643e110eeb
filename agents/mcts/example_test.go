package mcts_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/mcts"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func Example() {
	maze, err := mazes.Builtin("small")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.PacBuzz(), maze) // Pac-Man sees only down the corridors
	if err != nil {
		log.Fatal(err)
	}
	options := mcts.DefaultPOMCPOptions()
	options.Simulations = 100
	agent, err := mcts.NewPOMCP(options)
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
