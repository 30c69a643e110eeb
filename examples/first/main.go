// Command first plays one game with a built-in agent.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func main() {
	maze, err := mazes.Builtin("classic")
	check(err)
	env, err := pacman.New(rules.PacBuzz(), maze)
	check(err)
	agent, err := greedy.New(greedy.DefaultBuzzOptions())
	check(err)
	last, err := agents.Play(context.Background(), env, agent, 1)
	check(err)
	fmt.Println(last.Outcome(), "with", last.Score(), "points")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
