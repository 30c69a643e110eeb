package main

import (
	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newSolveCommand() *cobra.Command {
	solve := &cobra.Command{
		Use:   "solve",
		Short: "Solve a maze exactly: a route, a game tree or the best expected score",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	solve.AddCommand(newRouteCommands()...)
	solve.AddCommand(newSolveTreeCommand(), newSolveValueCommand())
	return solve
}

// newModel returns the game that a solver's flags describe.
func newModel(spec rules.Spec, mazeName string, read mazes.ReadOptions) (pacman.Model, error) {
	game, err := spec.Rules()
	if err != nil {
		return pacman.Model{}, err
	}
	read.PelletsEverywhere = game.Board.PelletsEverywhere
	maze, err := read.Load(mazeName)
	if err != nil {
		return pacman.Model{}, err
	}
	env, err := pacman.New(game, maze)
	if err != nil {
		return pacman.Model{}, err
	}
	return env.Model(), nil
}
