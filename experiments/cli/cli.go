// Package cli is the command line for experiments: run, list, report, verify,
// merge, bench, play, replay, export and pacbot. A program that adds its own agents to a catalogue
// gets all of them, Slurm included, from [New] and [Main].
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
)

// New returns a command, named as the running program is, whose subcommands
// know the catalogue's agents and ghosts. A program may add others to it.
func New(catalogue *experiments.Catalogue) *cobra.Command {
	root := &cobra.Command{
		Use:           filepath.Base(os.Args[0]),
		Short:         "Reinforcement learning and planning for Pac-Man",
		Version:       experiments.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newRunCommand(catalogue), newListCommand(catalogue), newReportCommand(catalogue),
		newVerifyCommand(catalogue), newMergeCommand(catalogue), newBenchCommand(catalogue),
		newPlayCommand(catalogue, openScreen), newReplayCommand(catalogue), newExportCommand(catalogue),
		newPacbotCommand(catalogue),
	)
	return root
}

// Main runs a command on the program's arguments, and cancels it on Ctrl-C or
// SIGTERM. If it fails, Main prints the error and exits with status 1.
func Main(root *cobra.Command) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	explainMisuse(root)
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
		os.Exit(1)
	}
}
