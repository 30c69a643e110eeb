package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/internal/slurm"
)

type slurmFlags struct {
	enabled, wait bool
	tasks         int
	options       []string
}

func (s *slurmFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.enabled, "slurm", false, "submit the trials as a Slurm job array, and a job that merges them")
	cmd.Flags().IntVar(&s.tasks, "tasks", 100, "with --slurm, the most tasks in the array")
	cmd.Flags().StringArrayVar(&s.options, "sbatch", nil, "with --slurm, an option for sbatch, as in --sbatch=--time=2:00:00; may be repeated")
	cmd.Flags().BoolVar(&s.wait, "wait", false, "with --slurm, wait for the jobs and print the ranking")
}

func (s *slurmFlags) check(cmd *cobra.Command) error {
	for _, name := range []string{"tasks", "sbatch", "wait"} {
		if !s.enabled && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --slurm", name)
		}
	}
	if s.tasks < 1 {
		return fmt.Errorf("--tasks is %d, but must be at least 1", s.tasks)
	}
	return nil
}

func (r *runFlags) submit(cmd *cobra.Command, folder *experiments.Folder, options experiments.RunOptions) error {
	rounds, err := folder.Backlog(r.slurm.tasks, options)
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(r.out)
	if err != nil {
		return err
	}
	if r.slurm.wait {
		options.Note("waiting for Slurm; Ctrl-C ends the wait, not the jobs")
	}
	common := []string{dir, fmt.Sprint("--allow-commands=", folder.AllowCommands), fmt.Sprint("--reuse=", options.Reuse)}
	submission, err := slurm.Submit(cmd.Context(), slurm.Job{
		Name: folder.Name(), Folder: dir, Shards: r.slurm.tasks, Rounds: rounds, Options: r.slurm.options, Wait: r.slurm.wait,
		ShardArgs: slices.Concat([]string{"run"}, common, []string{"--shard"}),
		MergeArgs: slices.Concat([]string{"merge"}, common, []string{fmt.Sprint("--no-report=", options.NoReport)}),
	})
	if jobs := strings.Join(append(submission.Arrays, submission.Merge), " "); jobs != "" {
		fmt.Fprintf(cmd.ErrOrStderr(), "submitted the jobs %s; their logs are in %s\n", jobs, submission.Logs)
	}
	fmt.Fprint(cmd.OutOrStdout(), submission.Output)
	return err
}
