// Command pacrl runs Pac-Man experiments, solves mazes and shows games.
// Run "pacrl help" for the subcommands.
package main

import (
	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/cli"
)

func main() { cli.Main(newRootCommand()) }

func newRootCommand() *cobra.Command {
	root := cli.New(experiments.NewCatalogue())
	root.Use = "pacrl"
	root.AddCommand(newSolveCommand(), newMazeCommand(), newServeCommand(), newPocmanCommand())
	return root
}
