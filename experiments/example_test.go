package experiments_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/pacrl/pacrl/experiments"
)

// Run an experiment, read its ranking, and verify the results folder.
func Example() {
	dir, err := os.MkdirTemp("", "results")
	check(err)
	defer os.RemoveAll(dir)
	ctx, catalogue, options := context.Background(), experiments.NewCatalogue(), experiments.RunOptions{NoReport: true}

	experiment, err := catalogue.Parse("{mazes: [small], agents: [greedy, random]}")
	check(err)
	results, err := experiment.Run(ctx, dir, options)
	check(err)
	for _, standing := range results.Summary() {
		fmt.Println(standing.Agent, "has rank", standing.Rank)
	}

	folder, err := catalogue.Open(dir)
	check(err)
	games, err := folder.Verify(ctx, options)
	check(err)
	fmt.Println(games, "games verified")
	// Output:
	// greedy has rank 1
	// random has rank 2
	// 400 games verified
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
