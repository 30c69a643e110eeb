package replay_test

import (
	"context"
	"log"
	"os"

	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/replay"
)

func Example() {
	game, err := replay.Open(context.Background(), record.Recording{
		Rules:  rules.Spec{Base: "berkeley"},
		Maze:   "%%%%%%%\n%.P..G%\n%%%%%%%\n",
		Pacman: "EE",
	})
	if err != nil {
		log.Fatal(err)
	}
	// WriteHTML and WriteGIF are used alike.
	if err := game.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Under berkeley rules, sight full, seed 0.
	// Lost after 2 steps with a score of -482 and 1 pellet left.
	//
	// Step 2: Caught by ghost 1 (random) at [4, 1] after choosing east.
	// Step 1
	// %%%%%%%
	// %. PG %
	// %%%%%%%
}
