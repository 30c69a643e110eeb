package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/report"
)

// workFlags are the flags of the commands that work on a results folder.
type workFlags struct {
	catalogue     *experiments.Catalogue
	options       experiments.RunOptions
	allowCommands bool
}

func (w *workFlags) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&w.options.Workers, "workers", 0, "trials to play at once (default: one for each processor)")
	cmd.Flags().BoolVar(&w.allowCommands, "allow-commands", false, "let a results folder run the commands of its external agents")
}

func (w *workFlags) registerOutput(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&w.options.NoReport, "no-report", false, "write the CSV files, but no page, plots or replays")
	cmd.Flags().BoolVar(&w.options.Reuse, "reuse", false, "keep trials that another build of the program played")
}

func (w *workFlags) open(dir string) (*experiments.Folder, error) {
	folder, err := w.catalogue.Open(dir)
	if err == nil {
		folder.AllowCommands = w.allowCommands
	}
	return folder, err
}

// runOptions sends notes and progress to standard error.
func (w *workFlags) runOptions(cmd *cobra.Command) experiments.RunOptions {
	options := w.options
	showProgress(cmd.ErrOrStderr(), &options)
	return options
}

// printResults prints the ranking if there is one, which failed trials do not prevent, and passes the error on.
func (w *workFlags) printResults(cmd *cobra.Command, dir string, results *report.Results, err error) error {
	if results == nil {
		return err
	}
	err = errors.Join(err, results.WriteTable(cmd.OutOrStdout()))
	if !w.options.NoReport {
		dir = filepath.Join(dir, "report.html")
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "wrote", dir)
	return err
}

// refuseFlags returns an error if one of the flags was given, which would otherwise be ignored.
func refuseFlags(cmd *cobra.Command, why string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s %s", name, why)
		}
	}
	return nil
}
