package agents_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// grazer walks to the nearest pellet, and minds no ghost.
type grazer struct{}

func (grazer) Start(_ context.Context, episode agents.Episode) error {
	return episode.NeedFullSight("grazer")
}

func (grazer) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	maze, best, least := obs.Maze(), mazes.Stop, mazes.Unreachable
	for move := range obs.Legal().All() {
		for cell := range obs.Items() {
			if distance := maze.Distance(maze.Next(obs.Cell(), move), cell); distance < least {
				best, least = move, distance
			}
		}
	}
	return best, nil
}

func ExamplePlay() {
	maze, err := mazes.Builtin("classic")
	if err != nil {
		log.Fatal(err)
	}
	r := rules.Berkeley()
	r.Ghosts.Team = nil
	env, err := pacman.New(r, maze)
	if err != nil {
		log.Fatal(err)
	}
	last, err := agents.Play(context.Background(), env, grazer{}, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(last.Outcome(), "with", last.PelletsLeft(), "pellets left")
	// Output: won with 0 pellets left
}
