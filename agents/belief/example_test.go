package belief_test

import (
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Pac-Man stands still. The ghost goes left or right, and when it fails to
// show up at the end of his corridor, he knows which.
func ExampleFilter() {
	maze, err := mazes.Parse(`
%%%%%%%%
%..G...%
%P%%%%%%
%%%%%%%%`)
	if err != nil {
		log.Fatal(err)
	}
	game := rules.Berkeley()
	game.Pacman.Sight = pacman.CorridorSight
	env, err := pacman.New(game, maze)
	if err != nil {
		log.Fatal(err)
	}
	filter, err := belief.NewFilter(belief.DefaultFilterOptions())
	if err != nil {
		log.Fatal(err)
	}
	if err := filter.Start(agents.NewEpisode(env, pacman.Pacman, 0)); err != nil {
		log.Fatal(err)
	}

	state := env.Reset(0)
	for range 3 {
		obs := env.Observe(state, pacman.Pacman)
		if err := filter.Update(&obs); err != nil {
			log.Fatal(err)
		}
		fmt.Println(filter.Belief(0)[:6]) // the top row
		state, _ = env.Step(state, mazes.Stop)
	}
	// Output:
	// [0 0 1 0 0 0]
	// [0 0.5 0 0.5 0 0]
	// [0 0 0 0 1 0]
}
