package batch_test

import (
	"fmt"
	"log"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/rules"
)

func Example() {
	maze, err := mazes.Parse("%%%%%%\n%.P G%\n%%%%%%")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.Berkeley(), maze)
	if err != nil {
		log.Fatal(err)
	}
	options := batch.DefaultOptions()
	options.Games = 3
	games, err := batch.New(env, options)
	if err != nil {
		log.Fatal(err)
	}
	out := games.NewOutput()
	if err := games.Reset([]uint64{1, 2, 3}, out); err != nil {
		log.Fatal(err)
	}
	fmt.Println(games.Encoder().Shape(), out.Masks[:batch.Actions])
	if err := games.Step([]mazes.Move{mazes.West, mazes.East, mazes.Stop}, out); err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Rewards, out.Terminated)
	// Output:
	// [27] [false true false true true]
	// [509 -501 -1] [true true false]
}
