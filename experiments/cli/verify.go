package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
)

func newVerifyCommand(catalogue *experiments.Catalogue) *cobra.Command {
	flags := workFlags{catalogue: catalogue}
	cmd := &cobra.Command{
		Use:   "verify DIR",
		Short: "Rerun a results folder from its manifest, and fail on the first row that differs",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder, err := flags.open(args[0])
			if err != nil {
				return err
			}
			games, err := folder.Verify(cmd.Context(), flags.runOptions(cmd))
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "verified: all %d games, the curves and the summary came out the same\n", games)
			return err
		},
	}
	flags.register(cmd)
	return cmd
}
