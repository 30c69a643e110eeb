package pack_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/agents/pack"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func Example() {
	maze, err := mazes.Builtin("classic")
	if err != nil {
		log.Fatal(err)
	}
	r := rules.PacBuzz()
	r.Ghosts.Team = []pacman.Behaviour{ghosts.RandomWalk()} // what Pac-Man expects, and the team's legal moves
	env, err := pacman.New(r, maze)
	if err != nil {
		log.Fatal(err)
	}
	newGhost := func(int) (agents.Agent, error) { return pack.New(pack.DefaultOptions()) }
	team, err := agents.NewTeam(newGhost, agents.Sharing{Share: true})
	if err != nil {
		log.Fatal(err)
	}
	buzz, err := greedy.New(greedy.DefaultBuzzOptions())
	if err != nil {
		log.Fatal(err)
	}
	last, err := agents.Play(context.Background(), env, buzz, 1, agents.DriveTeam(team))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(last.Outcome())
	// Output: lost
}
