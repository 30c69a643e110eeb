package main

import "github.com/spf13/cobra"

func newExperimentCommands() []*cobra.Command { return nil }
