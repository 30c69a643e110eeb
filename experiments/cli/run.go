package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/escape"
)

const defaultExperiment = "compare"

type runFlags struct {
	workFlags
	out, shard string
	slurm      slurmFlags
}

func newRunCommand(catalogue *experiments.Catalogue) *cobra.Command {
	flags := runFlags{workFlags: workFlags{catalogue: catalogue}}
	cmd := &cobra.Command{
		Use:   "run [CONFIG]",
		Short: "Run an experiment and print its ranking",
		Long: `Run an experiment and print its ranking.

CONFIG is a YAML or JSON file, a built-in experiment (see "pacrl list"), or a
results folder to go on with. The default is "compare". Finished trials are kept,
so after an interruption or a change the same command plays only what is missing.`,
		Example: "  pacrl run\n  pacrl run mine.yaml --out results/mine --workers 4\n  pacrl run mine.yaml --slurm --sbatch=--time=2:00:00",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd, append(args, defaultExperiment)[0])
		},
	}
	flags.register(cmd)
	flags.registerOutput(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "", "the results folder (default results/NAME)")
	cmd.Flags().StringVar(&flags.shard, "shard", "1/1", `play only the share I/N of the trials, from 1/N; "pacrl merge" then writes the results`)
	flags.slurm.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("shard", "slurm")
	cmd.MarkFlagsMutuallyExclusive("workers", "slurm")
	return cmd
}

func (r *runFlags) run(cmd *cobra.Command, source string) error {
	options := r.runOptions(cmd)
	shard, err := experiments.ParseShard(r.shard)
	if err := cmp.Or(err, r.slurm.check(cmd)); err != nil {
		return err
	}
	folder, err := r.prepare(cmd, source, options)
	if err != nil {
		return err
	}
	if r.slurm.enabled {
		return r.submit(cmd, folder, options)
	}
	if cmd.Flags().Changed("shard") {
		return folder.RunShard(cmd.Context(), shard, options)
	}
	results, err := folder.Run(cmd.Context(), options)
	return r.printResults(cmd, r.out, results, err)
}

// prepare returns the folder to run, and sets r.out to its path.
func (r *runFlags) prepare(cmd *cobra.Command, source string, options experiments.RunOptions) (*experiments.Folder, error) {
	if info, err := os.Stat(source); err == nil && info.IsDir() && !config.IsBuiltin(source) {
		if r.out != "" && filepath.Clean(r.out) != filepath.Clean(source) {
			return nil, errors.New("a results folder goes on in place: to run it again elsewhere, name its config.yaml")
		}
		r.out = source
		return r.open(source)
	}
	experiment, err := r.catalogue.Load(source)
	if err != nil {
		return nil, err
	}
	r.out = cmp.Or(r.out, filepath.Join("results", escape.FileName(experiment.Name())))
	return experiment.Prepare(cmd.Context(), r.out, options)
}
