package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/internal/escape"
)

func newBenchCommand(catalogue *experiments.Catalogue) *cobra.Command {
	var episodes int
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "bench [CONFIG]",
		Short: "Show the time and allocations a move of a config's agents, beside their score",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			experiment, err := catalogue.Load(append(args, defaultExperiment)[0])
			if err != nil {
				return err
			}
			costs, err := experiment.Bench(cmd.Context(), episodes)
			switch {
			case costs == nil:
				return err
			case asJSON:
				return errors.Join(err, json.NewEncoder(cmd.OutOrStdout()).Encode(costs))
			}
			return errors.Join(err, printCosts(cmd.OutOrStdout(), costs))
		},
	}
	cmd.Flags().IntVar(&episodes, "episodes", 0, "games for each agent on each maze (default: the config's episodes)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printCosts(out io.Writer, costs []experiments.Cost) error {
	table := tablewriter.NewTable(out,
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithRendition(tw.Rendition{Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}}}),
		tablewriter.WithAlignment(tw.Alignment{
			tw.AlignLeft, tw.AlignLeft, tw.AlignLeft,
			tw.AlignRight, tw.AlignRight, tw.AlignRight, tw.AlignRight, tw.AlignRight, tw.AlignRight, tw.AlignRight,
			tw.AlignRight, tw.AlignRight,
		}))
	header := []string{"maze", "agent", "sight", "games", "score", "wins", "µs/move", "allocs/move", "B/move", "setup"}
	if costs[0].Team != "" {
		header = append(header, "caught", "team µs/move")
	}
	table.Header(header)
	var failures string
	for _, c := range costs {
		if c.Team != "" {
			c.Agent += " against " + c.Team
		}
		if c.Failure != "" {
			failures += fmt.Sprintf("%s on %s failed: %s\n", c.Agent, c.Maze, escape.Brief(c.Failure))
			continue
		}
		if err := table.Append([]string{
			c.Maze, c.Agent, c.Sight, fmt.Sprint(c.Games), fmt.Sprintf("%.1f", c.MeanScore), fmt.Sprintf("%.0f%%", 100*c.WinRate),
			fmt.Sprintf("%.2f", c.NanosecondsPerMove/1000), fmt.Sprintf("%.2f", c.AllocationsPerMove), fmt.Sprintf("%.0f", c.BytesPerMove),
			c.Setup.Round(time.Millisecond).String(), fmt.Sprintf("%.0f%%", 100*c.CatchRate), fmt.Sprintf("%.2f", c.TeamNanosecondsPerMove/1000),
		}[:len(header)]); err != nil {
			return err
		}
	}
	if err := table.Render(); err != nil {
		return err
	}
	_, err := io.WriteString(out, failures)
	return err
}
