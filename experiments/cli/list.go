package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/configs"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newListCommand(catalogue *experiments.Catalogue) *cobra.Command {
	topics := []string{"agents", "teams", "ghosts", "rules", "mazes", "experiments"}
	listers := []func(io.Writer) error{
		func(out io.Writer) error { return listKinds(out, catalogue.Kinds()) },
		func(out io.Writer) error { return listKinds(out, catalogue.Teams()) },
		func(out io.Writer) error { return listGhosts(out, catalogue) },
		listRules, listMazes, listExperiments,
	}
	return &cobra.Command{
		Use:       "list [" + strings.Join(topics, "|") + "|EXPERIMENT]",
		Short:     "Show what a config can name, or a built-in experiment's config",
		Example:   "  pacrl list agents\n  pacrl list compare > mine.yaml\n  pacrl list ghosts.yaml   # the experiment, not the topic",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: topics,
		RunE: func(cmd *cobra.Command, args []string) error {
			out := cmd.OutOrStdout()
			if len(args) == 0 {
				for i, list := range listers {
					fmt.Fprintf(out, "%s%s:\n", strings.Repeat("\n", min(i, 1)), topics[i])
					if err := list(out); err != nil {
						return err
					}
				}
				return nil
			}
			if i := slices.Index(topics, args[0]); i >= 0 {
				return listers[i](out)
			}
			text, err := configs.Text(strings.TrimSuffix(args[0], ".yaml"))
			if err != nil {
				return suggest.Unknown("topic or experiment", args[0], slices.Concat(topics, configs.Names()))
			}
			_, err = out.Write(text)
			return err
		},
	}
}

// listEntry prints a name, and beside it each text wrapped between its commas.
func listEntry(out io.Writer, name string, texts ...string) {
	const width = 80
	for _, text := range texts {
		line := ""
		for _, part := range strings.SplitAfter(text, ", ") {
			if line != "" && len(line)+len(part) > width {
				fmt.Fprintf(out, "  %-16s %s\n", name, strings.TrimRight(line, " "))
				name, line = "", " "
			}
			line += part
		}
		fmt.Fprintf(out, "  %-16s %s\n", name, line)
		name = ""
	}
}

func listKinds(out io.Writer, kinds []experiments.Kind) error {
	for _, kind := range kinds {
		defaults, err := kind.Defaults()
		if err != nil {
			return err
		}
		texts := []string{kind.Summary}
		if kind.FullSight {
			texts[0] += " (needs full sight)"
		}
		if kind.Learns() {
			texts[0] += " (learns)"
		}
		if kind.Sharing.Share {
			texts[0] += " (shares sightings)"
		}
		if defaults != "{}" {
			texts = append(texts, defaults)
		}
		listEntry(out, kind.Name, texts...)
	}
	return nil
}

func listGhosts(out io.Writer, catalogue *experiments.Catalogue) error {
	_, err := fmt.Fprintln(out, " ", strings.Join(catalogue.Ghosts(), " "))
	return err
}

func listRules(out io.Writer) error {
	for _, r := range rules.All() {
		var team []string
		for _, ghost := range r.Ghosts.Team {
			team = append(team, ghost.Name)
		}
		listEntry(out, r.Name, fmt.Sprintf("lives: %d, sight: %v, ghosts: [%s]", r.Lives, r.Pacman.Sight, strings.Join(team, ", ")))
	}
	return nil
}

func listMazes(out io.Writer) error {
	for _, name := range mazes.Names() {
		maze, err := mazes.Builtin(name)
		if err != nil {
			return err
		}
		listEntry(out, name, fmt.Sprintf("%dx%d, pellets: %d, power pellets: %d, ghosts: %d",
			maze.Width(), maze.Height(), len(maze.Pellets()), len(maze.PowerPellets()), len(maze.GhostStarts())))
	}
	return nil
}

func listExperiments(out io.Writer) error {
	for _, name := range configs.Names() {
		description, err := configs.Description(name)
		if err != nil {
			return err
		}
		listEntry(out, name, description)
	}
	return nil
}
