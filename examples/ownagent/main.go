// Command ownagent adds an agent of its own to the catalogue. It then has the
// same subcommands for experiments and replays as pacrl:
//
//	go run ./examples/ownagent run examples/ownagent/muncher.yaml
//	go run ./examples/ownagent replay results/muncher --agent muncher
package main

import (
	"context"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/catalogue"
	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/cli"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// options are the agent's `params` in a config.
type options struct {
	Hungry bool `yaml:"hungry"`
}

// muncher eats a pellet next to it, and otherwise moves at random.
type muncher struct {
	agents.Random
	options
}

func (m *muncher) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	for move := range obs.Legal().All() {
		if m.Hungry && obs.Item(obs.Maze().Next(obs.Cell(), move)) != mazes.Empty {
			return move, nil
		}
	}
	return m.Random.Act(ctx, obs)
}

func main() {
	names := experiments.NewCatalogue()
	kind := catalogue.Define("muncher", "eats what is next to it",
		func() options { return options{Hungry: true} },
		func(o options) (*muncher, error) { return &muncher{options: o}, nil })
	if err := names.Add(kind); err != nil {
		log.Fatal(err)
	}
	cli.Main(cli.New(names))
}
