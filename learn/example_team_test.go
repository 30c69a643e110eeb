package learn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A team trains briefly against a random Pac-Man, and then plays one.
func ExampleFrozenTeam() {
	r := rules.PacBuzz()
	r.Ghosts.Team, r.MaxSteps = []pacman.Behaviour{ghosts.RandomWalk()}, 1000 // driven ghosts that may turn back
	env := must(pacman.New(r, must(mazes.Builtin("small"))))

	learner, sharing := must(ppo.NewTeam(ppo.DefaultTeamOptions())), agents.Sharing{Share: true}
	must(learn.Train(context.Background(), env, learner, learn.Options{
		Steps: 4096, Sharing: sharing,
		Against: []learn.Opponent{{Name: "random", Pacman: func() (agents.Agent, error) { return &agents.Random{}, nil }}},
	}))

	team := must(learn.FrozenTeam(learner, sharing))
	end := must(agents.Play(context.Background(), env, &agents.Random{}, 1, agents.DriveTeam(team)))
	fmt.Println("Pac-Man has", end.Outcome())
	// Output: Pac-Man has lost
}
