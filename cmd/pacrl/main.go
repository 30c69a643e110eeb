// Command pacrl runs Pac-Man experiments, solves mazes and shows games.
// Run "pacrl help" for the subcommands.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	if err := newRootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "pacrl:", err)
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "pacrl",
		Short:         "Reinforcement learning and planning for Pac-Man",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newExperimentCommands()...)
	root.AddCommand(newViewCommands()...)
	root.AddCommand(newServeCommands()...)
	root.AddCommand(newSolveCommand(), newMazeCommand())
	return root
}
