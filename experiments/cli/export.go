package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/pacman/batch"
)

func newExportCommand(catalogue *experiments.Catalogue) *cobra.Command {
	flags := workFlags{catalogue: catalogue}
	var dataset experiments.Dataset
	var out string
	cmd := &cobra.Command{
		Use:   "export DIR --agent NAME --out FILE.npz",
		Short: "Write an agent's test games as NumPy arrays, a row a step",
		Long: `Write an agent's test games as NumPy arrays, a row a step.

The arrays are observations, actions, rewards, terminations, truncations, masks
and episodes. The games are played again, which takes as long as it did before.`,
		Example: "  pacrl export results/compare --agent mcts --maze classic --out mcts.npz",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return withUsage(cmd, errors.New("name the file to write with --out"))
			}
			folder, err := flags.open(args[0])
			if err != nil {
				return err
			}
			var games, steps int
			if err := streamFile(out, func(w io.Writer) (err error) {
				games, steps, err = folder.Export(cmd.Context(), w, dataset, flags.runOptions(cmd))
				return err
			}); err != nil {
				return err
			}
			cmd.PrintErrf("wrote %s: %d steps of %d games\n", out, steps, games)
			return nil
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&dataset.Agent, "agent", "", "the agent's name, if the results have several")
	cmd.Flags().StringVar(&dataset.Team, "team", "", "the team's name, if the results have several")
	cmd.Flags().StringVar(&dataset.Maze, "maze", "", "the maze's name, if the results have several")
	cmd.Flags().StringVar((*string)(&dataset.Layout), "observation", string(batch.Vector), "the layout of the observations, as in Python")
	cmd.Flags().StringVar(&out, "out", "", "the .npz file to write")
	return cmd
}
