package rules_test

import (
	"fmt"
	"log"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// A rule set of your own is a built-in one with fields changed.
func Example() {
	r := rules.Berkeley()
	r.Name = "hard-berkeley"
	r.Lives = 3
	r.Pacman.Sight = pacman.Radius(5)
	r.Ghosts.Team = []pacman.Behaviour{ghosts.Directional()}

	maze, err := mazes.Builtin("small")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(r, maze)
	if err != nil {
		log.Fatal(err)
	}
	s := env.Reset(0)
	fmt.Println(s.Lives(), "lives,", env.Model().Sight(pacman.Pacman))
	// Output: 3 lives, radius 5
}
