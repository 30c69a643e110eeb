package main

import (
	"encoding/json"

	"github.com/spf13/cobra"
)

// printJSON writes a value to standard output on one line.
func printJSON(cmd *cobra.Command, value any) error {
	return json.NewEncoder(cmd.OutOrStdout()).Encode(value)
}
