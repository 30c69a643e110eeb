package main

import "github.com/spf13/cobra"

func newServeCommands() []*cobra.Command { return nil }
