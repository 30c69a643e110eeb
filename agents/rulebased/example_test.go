package rulebased_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// The game of the Drools example, with both sides played by rules: Pac-Man
// goes left and stops at the wall, and the monster comes down for him.
func Example() {
	agent, err := rulebased.New(rulebased.Options{Text: `
rules:
  - {name: go left, move: west, salience: 1}
  - {name: wait, move: stop}
`})
	if err != nil {
		log.Fatal(err)
	}
	monster, err := rulebased.NewGhost(rulebased.Options{File: "examples/tracker.yaml"})
	if err != nil {
		log.Fatal(err)
	}
	maze, err := mazes.Builtin("drools")
	if err != nil {
		log.Fatal(err)
	}
	r := rules.Drools()
	r.Ghosts.Team = []pacman.Behaviour{monster}
	env, err := pacman.New(r, maze)
	if err != nil {
		log.Fatal(err)
	}
	end, err := agents.Play(context.Background(), env, agent, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v with score %d, by the rule %q\n", end.Outcome(), end.Score(), agent.Rule())
	// Output: lost with score 8, by the rule "wait"
}

func ExampleNew_misspeltFact() {
	_, err := rulebased.New(rulebased.Options{Text: `rules:
  - when: ghost.distanse < 3
    move: back`})
	fmt.Println(err)
	// Output: line 2: rules[0].when: unknown fact "ghost.distanse": did you mean "ghost.distance"?
}
