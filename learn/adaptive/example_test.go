package adaptive_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/adaptive"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Only the first ghost can reach Pac-Man here, so only its cost rises.
func Example() {
	maze, err := mazes.Parse(`
%%%%%%%%%
%P 1 .%2%
%%%%%%%%%`)
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.PacBuzz(), maze)
	if err != nil {
		log.Fatal(err)
	}
	learner, err := adaptive.New(adaptive.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	if _, err := learn.Train(context.Background(), env, learner, learn.Options{Episodes: 10}); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", learner.Tuned().GhostCosts[:2])
	// Output: [16.3 10.0]
}
