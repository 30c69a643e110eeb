package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pacrl/pacrl/cmd/pacrl/internal/serve"
)

func newServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Play batches of games for another program, such as the Python package",
		Long: "Serve speaks a binary protocol on standard input and output until its input ends.\n" +
			"The Python package starts it by itself. docs/python.md describes both.",
		Args: cobra.NoArgs,
		RunE: runServe,
	}
}

func runServe(cmd *cobra.Command, _ []string) error {
	if input, ok := cmd.InOrStdin().(*os.File); ok && term.IsTerminal(int(input.Fd())) {
		return errors.New("serve talks to a program, not to a terminal: see docs/python.md, or try `pacrl play`")
	}
	done := make(chan error, 1)
	go func() { done <- serve.Serve(cmd.InOrStdin(), cmd.OutOrStdout()) }()
	select { // a signal cannot interrupt a read of standard input
	case err := <-done:
		return err
	case <-cmd.Context().Done():
		return errors.New("serve was stopped by a signal")
	}
}
