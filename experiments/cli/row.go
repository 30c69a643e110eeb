package cli

import (
	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
)

// rowFlags name one test game of a results folder.
type rowFlags struct {
	catalogue         *experiments.Catalogue
	agent, team, maze string
	run, episode      int
	allowCommands     bool
}

// register leaves --agent and --maze to the command, which may have other uses for them.
func (r *rowFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.team, "team", "", "the row's team, if the results have several")
	cmd.Flags().IntVar(&r.run, "run", 0, "the row's run, counted from 0")
	cmd.Flags().IntVar(&r.episode, "episode", 0, "the row's episode, counted from 0")
	cmd.Flags().BoolVar(&r.allowCommands, "allow-commands", false, "let a results folder run the commands of its external agents")
}

func (r *rowFlags) open(dir string) (*experiments.Game, error) {
	folder, err := r.catalogue.Open(dir)
	if err != nil {
		return nil, err
	}
	folder.AllowCommands = r.allowCommands
	return folder.GameAgainst(r.agent, r.team, r.maze, r.run, r.episode)
}
