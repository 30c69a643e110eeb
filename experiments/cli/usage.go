package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// explainMisuse makes wrong arguments and flags, anywhere below root, errors that show the right form.
func explainMisuse(root *cobra.Command) {
	root.SetFlagErrorFunc(withUsage)
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = func(_ *cobra.Command, topic []string) error {
			_, _, err := root.Find(topic)
			return err
		}
	}
	explainArguments(root)
}

func explainArguments(cmd *cobra.Command) {
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error { return withUsage(cmd, check(cmd, args)) }
	}
	for _, child := range cmd.Commands() {
		explainArguments(child)
	}
}

func withUsage(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	usage := cmd.UseLine()
	if cmd.HasAvailableSubCommands() {
		var names []string
		for _, child := range cmd.Commands() {
			names = append(names, child.Name())
		}
		usage = cmd.CommandPath() + " " + strings.Join(names, "|")
	}
	return fmt.Errorf("%w\nusage: %s (--help says more)", err, usage)
}
