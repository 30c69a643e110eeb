package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/internal/gameflags"
	"github.com/pacrl/pacrl/mazes"
)

func newMazeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "maze",
		Short: "Check or generate a maze",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newMazeCheckCommand(), newMazeGenerateCommand())
	return command
}

// mazeSummary is what "maze check --json" prints.
type mazeSummary struct {
	Width        int `json:"width"`
	Height       int `json:"height"`
	Pellets      int `json:"pellets"`
	PowerPellets int `json:"power_pellets"`
	Ghosts       int `json:"ghosts"`
}

func newMazeCheckCommand() *cobra.Command {
	var asJSON, show bool
	command := &cobra.Command{
		Use:   "check MAZE",
		Short: "Read a maze and print its counts, or why it cannot be played",
		Example: `  pacrl maze check classic --json
  pacrl maze check theirs.txt --legend 'X=power_pellet,T=empty' --show > mine.lay`,
		Args: cobra.ExactArgs(1),
	}
	read := gameflags.AddMazeFlags(command)
	command.Flags().BoolVar(&read.PelletsEverywhere, "pellets-everywhere", false, "fill every empty cell, as the rule pellets_everywhere does")
	command.Flags().BoolVar(&asJSON, "json", false, "print the counts as JSON")
	command.Flags().BoolVar(&show, "show", false, "print the maze as it was read, in .lay notation")
	command.MarkFlagsMutuallyExclusive("json", "show")

	command.RunE = func(command *cobra.Command, args []string) error {
		maze, err := read.Load(args[0])
		if err != nil {
			return err
		}
		if read.PelletsEverywhere {
			maze = maze.WithPelletsEverywhere()
		}
		out := command.OutOrStdout()
		s := mazeSummary{maze.Width(), maze.Height(), len(maze.Pellets()), len(maze.PowerPellets()), len(maze.GhostStarts())}
		switch {
		case asJSON:
			err = printJSON(command, s)
		case show:
			_, err = fmt.Fprint(out, maze)
		default:
			_, err = fmt.Fprintf(out, "%s: %dx%d, pellets %d, power pellets %d, ghosts %d\n",
				maze.Name(), s.Width, s.Height, s.Pellets, s.PowerPellets, s.Ghosts)
		}
		return err
	}
	return command
}

func newMazeGenerateCommand() *cobra.Command {
	options := mazes.DefaultGenerateOptions()
	command := &cobra.Command{
		Use:     "generate",
		Short:   "Print a connected, mirrored maze in the arcade's style",
		Example: "  pacrl maze generate --width 28 --height 31 --tunnels 1 --seed 7 > mine.lay",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			maze, err := mazes.Generate(options)
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(command.OutOrStdout(), maze)
			return err
		},
	}
	flags := command.Flags()
	flags.IntVar(&options.Width, "width", options.Width, "columns, border included")
	flags.IntVar(&options.Height, "height", options.Height, "rows, border included")
	flags.Uint64Var(&options.Seed, "seed", options.Seed, "the same seed gives the same maze")
	flags.IntVar(&options.Ghosts, "ghosts", options.Ghosts, "number of ghosts")
	flags.IntVar(&options.PowerPellets, "power-pellets", options.PowerPellets, "number of power pellets")
	flags.IntVar(&options.Tunnels, "tunnels", options.Tunnels, "number of rows that wrap around")
	flags.StringVar((*string)(&options.Style), "style", string(mazes.Lattice), "lattice, or varied for many different mazes of one size")
	return command
}
