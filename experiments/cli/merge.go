package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
)

func newMergeCommand(catalogue *experiments.Catalogue) *cobra.Command {
	flags := workFlags{catalogue: catalogue}
	cmd := &cobra.Command{
		Use:   "merge DIR [OTHER...]",
		Short: "Write the results of an experiment that was run in shards",
		Long: `Write the results of an experiment that was run in shards.

If the shards wrote to separate folders, name them all: the trials of the others
are copied into the first.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder, err := flags.open(args[0])
			if err != nil {
				return err
			}
			options := flags.runOptions(cmd)
			for _, other := range args[1:] {
				copied, err := folder.Import(cmd.Context(), other, options)
				if err != nil {
					return err
				}
				fmt.Fprintf(cmd.ErrOrStderr(), "took %d trials from %s\n", copied, other)
			}
			results, err := folder.Report(cmd.Context(), options)
			return flags.printResults(cmd, args[0], results, err)
		},
	}
	flags.register(cmd)
	flags.registerOutput(cmd)
	return cmd
}
