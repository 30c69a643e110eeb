package experiments_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// muncher eats a pellet next to it, and otherwise moves at random.
type muncher struct {
	agents.Random
	options
}

type options struct {
	Hungry bool `yaml:"hungry"`
}

func (m *muncher) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	for move := range obs.Legal().All() {
		if m.Hungry && obs.Item(obs.Maze().Next(obs.Cell(), move)) != mazes.Empty {
			return move, nil
		}
	}
	return m.Random.Act(ctx, obs)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A program adds its own agent, tunes it, compares it with a built-in one, and verifies the results.
func Example() {
	ctx, dir := context.Background(), must(os.MkdirTemp("", "results"))
	defer os.RemoveAll(dir)

	catalogue := experiments.NewCatalogue()
	must(0, catalogue.Add(experiments.Define("muncher", "eats what is next to it",
		func() options { return options{Hungry: true} },
		func(o options) (*muncher, error) { return &muncher{options: o}, nil })))

	experiment := must(catalogue.Parse(`
mazes: [small]
agents: [random, {agent: muncher, sweep: {grid: {hungry: [false, true]}}}]`))
	results := must(experiment.Run(ctx, dir, experiments.RunOptions{})) // and dir/report.html
	for _, standing := range results.Summary() {
		fmt.Println(standing.Agent, "has rank", standing.Rank)
	}
	fmt.Println(must(must(catalogue.Open(dir)).Verify(ctx, experiments.RunOptions{})), "games verified")
	// Output:
	// random has rank 2
	// muncher has rank 1
	// 400 games verified
}
