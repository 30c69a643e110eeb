package greedy_test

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

func Example() {
	maze, err := mazes.Builtin("classic")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.PacBuzz(), maze)
	if err != nil {
		log.Fatal(err)
	}
	for _, options := range []greedy.Options{greedy.DefaultOptions(), greedy.DefaultBuzzOptions()} {
		agent, err := greedy.New(options)
		if err != nil {
			log.Fatal(err)
		}
		wins := 0
		for seed := range uint64(50) {
			end, err := agents.Play(context.Background(), env, agent, seed)
			if err != nil {
				log.Fatal(err)
			}
			if end.Outcome() == pacman.Won {
				wins++
			}
		}
		fmt.Println("wins most games:", wins > 25)
	}
	// Output:
	// wins most games: false
	// wins most games: true
}
