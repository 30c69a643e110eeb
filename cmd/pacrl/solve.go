package main

import "github.com/spf13/cobra"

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
