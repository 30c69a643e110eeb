package pacman_test

import (
	"fmt"
	"log"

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
	s := env.Reset(1)
	for !s.Done() {
		obs := env.Observe(s, pacman.Pacman)
		if !obs.Legal().Has(mazes.East) {
			break
		}
		s, _ = env.Step(s, mazes.East)
	}
	fmt.Println(s.Steps(), "steps,", s.Score(), "points")
	// Output: 7 steps, 70 points
}

// A planner looks ahead on copies of a world, with the ghosts' true odds.
func ExampleModel() {
	maze, err := mazes.Parse("%%%%%%%\n%.P G %\n%%%%%%%")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.Berkeley(), maze)
	if err != nil {
		log.Fatal(err)
	}
	model := env.Model()
	w := model.Start()
	model.Apply(&w, mazes.East)
	odds := model.Odds(&w)
	for move := range model.Legal(&w).All() {
		next := w
		model.Apply(&next, move)
		fmt.Println(model.Turn(&w), move, odds[move], next.Outcome())
	}
	// Output:
	// ghost 1 E 0.5 running
	// ghost 1 W 0.5 lost
}
