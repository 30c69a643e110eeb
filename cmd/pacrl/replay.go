package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/record"
)

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay RECORDING",
		Short: "Replay a recorded game",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			rec, err := record.Read(file)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			env, err := rec.Env()
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			lines := json.NewEncoder(out)
			_, err = rec.Replay(env, func(_ mazes.Move, s pacman.State) error { return lines.Encode(record.NewFrame(s)) })
			return errors.Join(err, out.Flush())
		},
	}
	cmd.Flags().Bool("json", false, "print a line of JSON for each step")
	return cmd
}
