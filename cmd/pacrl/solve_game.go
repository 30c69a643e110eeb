package main

import "github.com/spf13/cobra"

func newGameSolveCommands() []*cobra.Command { return nil }
