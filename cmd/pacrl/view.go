package main

import "github.com/spf13/cobra"

func newViewCommands() []*cobra.Command { return []*cobra.Command{newReplayCommand()} }
