package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/internal/gameflags"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// valueFlags are the flags of pacrl solve value.
type valueFlags struct {
	mdp.Options
	maze, rules string
	ghosts      []string
	read        *mazes.ReadOptions
	json        bool
}

func newSolveValueCommand() *cobra.Command {
	f := valueFlags{Options: mdp.DefaultOptions()}
	command := &cobra.Command{
		Use:   "value",
		Short: "Find the best expected score of a small game",
		Long: `Find the best expected score of a small game, by listing all its states.

Pac-Man is taken to see the whole board. Under rules that limit his sight, the
value is an upper bound.`,
		Example: `  pacrl solve value --maze tiny --rules berkeley
  pacrl solve value --maze tiny --rules berkeley --ghosts directional --objective win`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := command.Flags()
	flags.StringVar(&f.maze, "maze", "tiny", "a built-in maze's name, or a file")
	flags.StringVar(&f.rules, "rules", "pacbuzz", gameflags.RulesUsage)
	flags.StringSliceVar(&f.ghosts, "ghosts", nil, `behaviours that replace the rule set's team; "" removes the ghosts`)
	flags.StringVar((*string)(&f.Method), "method", string(f.Method), "value-iteration, policy-iteration or lp")
	flags.Float64Var(&f.Gamma, "gamma", f.Gamma, "the discount, from 0 to 1")
	flags.StringVar((*string)(&f.Objective), "objective", string(f.Objective), "score, or win for the best probability of winning")
	flags.IntVar(&f.MaxStates, "max-states", f.MaxStates, "refuse a game with more states")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.read = gameflags.AddMazeFlags(command)
	return command
}

func (f *valueFlags) run(cmd *cobra.Command) error {
	if _, err := mdp.New(f.Options); err != nil { // a bad flag fails before the long search
		return err
	}
	model, err := f.model(cmd)
	if err != nil {
		return err
	}
	game, err := mdp.Enumerate(cmd.Context(), model, f.GameOptions)
	if err != nil {
		return err
	}
	solution, err := mdp.Solve(cmd.Context(), game, f.SolveOptions)
	if err != nil {
		return err
	}
	if sight := model.Sight(pacman.Pacman); sight != pacman.FullSight {
		cmd.PrintErrf("This is the value under full sight, and an upper bound for these rules' sight (%v).\n", sight)
	}
	result := struct {
		Value  float64 `json:"value"`
		States int     `json:"states"`
		Move   string  `json:"move"`
	}{solution.Value(0), game.States(), game.Move(0, solution.Action(0)).String()}
	if f.json {
		return printJSON(cmd, result)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "value:  %.6f\nstates: %d\nmove:   %s\n", result.Value, result.States, result.Move)
	return err
}

func (f *valueFlags) model(cmd *cobra.Command) (pacman.Model, error) {
	spec, err := gameflags.ParseRules(f.rules)
	if err != nil {
		return pacman.Model{}, err
	}
	if cmd.Flags().Changed("ghosts") {
		spec.Ghosts = rules.Names{}
		for _, name := range f.ghosts {
			spec.Ghosts = append(spec.Ghosts, strings.TrimSpace(name))
		}
	}
	return newModel(spec, f.maze, *f.read)
}
