package astar_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/astar"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func Example() {
	maze, err := mazes.Builtin("small")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.Berkeley(), maze)
	if err != nil {
		log.Fatal(err)
	}
	agent, err := astar.New(astar.DefaultOptions())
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
