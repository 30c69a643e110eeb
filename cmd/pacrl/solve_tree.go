package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/agents/minimax"
	"github.com/pacrl/pacrl/internal/gameflags"
	"github.com/pacrl/pacrl/mazes"
)

// treeFlags are the flags of pacrl solve tree.
type treeFlags struct {
	minimax.Options
	maze, rules, method string
	read                *mazes.ReadOptions
	json                bool
}

func newSolveTreeCommand() *cobra.Command {
	f := treeFlags{Options: minimax.Options{Evaluation: minimax.Score}}
	command := &cobra.Command{
		Use:   "tree",
		Short: "Search the game tree from the start to a fixed depth",
		Long: `Search the game tree from the start to a fixed depth.

A depth is one move of Pac-Man and the ghost moves after it. Stop is a move,
a leaf is worth its score, and Pac-Man is taken to see the whole board.`,
		Example: `  pacrl solve tree --maze small --rules berkeley --method alphabeta --depth 8`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := command.Flags()
	flags.StringVar(&f.maze, "maze", "tiny", "a built-in maze's name, or a file")
	flags.StringVar(&f.rules, "rules", "pacbuzz", gameflags.RulesUsage)
	flags.StringVar(&f.method, "method", string(minimax.AlphaBeta), "minimax, alphabeta, expectimax or deepening")
	flags.IntVar(&f.Depth, "depth", 4, "how many of Pac-Man's moves to look ahead")
	flags.IntVar(&f.Nodes, "max-nodes", 200_000_000, "give up on a tree with more nodes")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.read = gameflags.AddMazeFlags(command)
	return command
}

func (f *treeFlags) run(cmd *cobra.Command) error {
	spec, err := gameflags.ParseRules(f.rules)
	if err != nil {
		return err
	}
	model, err := newModel(spec, f.maze, *f.read)
	if err != nil {
		return err
	}
	solution, err := minimax.Solve(cmd.Context(), model, model.Start(), minimax.Method(f.method), f.Options)
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd, struct {
			Value float64 `json:"value"`
			Move  string  `json:"move"`
			Nodes int     `json:"nodes"`
		}{solution.Value, solution.Move.String(), solution.Nodes})
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "value: %.10g\nmove:  %v\nnodes: %d\n", solution.Value, solution.Move, solution.Nodes)
	return err
}
