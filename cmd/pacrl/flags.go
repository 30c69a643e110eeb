package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/pacman/rules"
)

const rulesUsage = `a rule set's name, or one with changes as in a config: "{base: berkeley, lives: 3}"`

// parseRules reads the value of a --rules flag.
func parseRules(text string) (rules.Spec, error) {
	var value any
	var spec rules.Spec
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		return spec, fmt.Errorf("--rules: %w", err)
	}
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &spec)
	}
	if err != nil {
		return spec, fmt.Errorf("--rules: %w", err)
	}
	return spec, nil
}

// printJSON writes a value to standard output on one line.
func printJSON(cmd *cobra.Command, value any) error {
	return json.NewEncoder(cmd.OutOrStdout()).Encode(value)
}
