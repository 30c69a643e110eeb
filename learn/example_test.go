package learn_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Train a learner, save it, and play a copy loaded from the file.
func Example() {
	ctx := context.Background()
	maze, _ := mazes.Builtin("tiny")
	game := rules.Berkeley()
	game.MaxSteps = 500 // a learner may neither win nor lose
	env, _ := pacman.New(game, maze)

	learner, _ := qlearn.NewQLearning(qlearn.DefaultTabularOptions())
	progress, err := learn.Train(ctx, env, learner, learn.Options{Episodes: 3000, EvalEvery: 3000, EvalEpisodes: 100})
	if err != nil {
		log.Fatal(err)
	}
	for _, point := range progress.Curve {
		fmt.Printf("after %d games it mostly wins: %v\n", point.Episodes, point.WinRate > 0.9)
	}

	var file bytes.Buffer
	if err := learn.Save(&file, learner, env.Model()); err != nil {
		log.Fatal(err)
	}
	loaded, _ := qlearn.NewQLearning(qlearn.DefaultTabularOptions())
	if err := learn.Load(&file, loaded, env.Model()); err != nil {
		log.Fatal(err)
	}
	end, _ := agents.Play(ctx, env, loaded.Frozen(), 1)
	fmt.Println(end.Outcome())
	// Output:
	// after 0 games it mostly wins: false
	// after 3000 games it mostly wins: true
	// won
}
