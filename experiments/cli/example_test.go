package cli_test

import (
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/cli"
)

// A program's main function. The folder examples/ownagent has a whole program.
func Example() {
	catalogue := experiments.NewCatalogue()
	if err := catalogue.Add(experiments.Define("mine", "my agent", greedy.DefaultOptions, greedy.New)); err != nil {
		panic(err)
	}
	root := cli.New(catalogue)
	root.SetArgs([]string{"list", "mazes"}) // in place of the program's own
	cli.Main(root)
}
