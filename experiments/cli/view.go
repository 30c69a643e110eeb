package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
)

// rowFlags name one test game of a results folder.
type rowFlags struct {
	catalogue     *experiments.Catalogue
	agent, maze   string
	run, episode  int
	allowCommands bool
}

// register leaves --agent and --maze to the command, which may have other uses for them.
func (r *rowFlags) register(cmd *cobra.Command) {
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
	return folder.Game(r.agent, r.maze, r.run, r.episode)
}

// refuseFlags returns an error if one of the flags was given, which would otherwise be ignored.
func refuseFlags(cmd *cobra.Command, why string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s %s", name, why)
		}
	}
	return nil
}

// checkWritable finds a bad path before the game is played, and changes nothing. An empty path is fine.
func checkWritable(path string) error {
	if path == "" {
		return nil
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // opening a pipe would use it up
	}
	isNew := errors.Is(err, fs.ErrNotExist)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil || !isNew {
		return err
	}
	return os.Remove(path)
}

// writeOutput writes a file, unless the path is empty. If write fails, an older file stays as it was.
func writeOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := os.WriteFile(path, content.Bytes(), 0o666); err != nil {
		return err
	}
	cmd.PrintErrln("wrote", path)
	return nil
}
