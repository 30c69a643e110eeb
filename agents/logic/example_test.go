package logic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/logic"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// The nearer pellet lies west, but a ghost that Pac-Man has never seen could get there
// in time. He can prove the way east.
func Example() {
	maze, err := mazes.Parse(`
%%%%%%%%%%
%. P    .%
% %%%%%% %
%G       %
%%%%%%%%%%`)
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.PacBuzz(), maze)
	if err != nil {
		log.Fatal(err)
	}
	options := logic.DefaultOptions()
	options.Horizon = 5
	agent, err := logic.New(options)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	if err := agent.Start(ctx, agents.NewEpisode(env, pacman.Pacman, 0)); err != nil {
		log.Fatal(err)
	}
	if _, err := agent.Act(ctx, env.Observe(env.Reset(0), pacman.Pacman)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(agent.Plan())
	// Output: [E E E E E] 5
}
