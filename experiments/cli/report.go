package cli

import (
	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
)

func newReportCommand(catalogue *experiments.Catalogue) *cobra.Command {
	flags := workFlags{catalogue: catalogue}
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Rebuild a results folder's tables, plots and report from its trials",
		Long: `Rebuild a results folder's tables, plots and report from its trials.

While trials are missing, as during a run, it reports on those that are finished
and on the learning curves so far, into DIR/partial.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder, err := flags.open(args[0])
			if err != nil {
				return err
			}
			results, dir, err := folder.ReportSoFar(cmd.Context(), flags.runOptions(cmd))
			return flags.printResults(cmd, dir, results, err)
		},
	}
	flags.register(cmd)
	return cmd
}
