package main

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pomdp"
	"github.com/pacrl/pacrl/pomdp/pocman"
)

// pocmanFlags are the flags of pacrl pocman.
type pocmanFlags struct {
	maze, agent, prefer          string
	simulations, episodes, steps int
	seed                         uint64
	json                         bool
}

// pocmanSummary has the means over the episodes.
type pocmanSummary struct {
	Episodes   int     `json:"episodes"`
	Return     float64 `json:"return"`
	ReturnSE   float64 `json:"return_se"`
	Discounted float64 `json:"discounted"`
	Length     float64 `json:"length"`
	Food       float64 `json:"food"`
	Died       float64 `json:"died"`
}

func newPocmanCommand() *cobra.Command {
	var f pocmanFlags
	command := &cobra.Command{
		Use:   "pocman",
		Short: "Play PocMan, the published benchmark for planning under partial observation",
		Long: `Play PocMan (Silver and Veness, 2010), and print the means over the episodes.

The agents are:
  random     any legal move
  preferred  any move that neither turns back nor leads to a ghost in sight
  po-uct     POMCP, with the settings of its authors' program
  best       pacrl's strongest player, from the same observations and rewards`,
		Example: `  pacrl pocman --maze full --agent po-uct --simulations 256 --episodes 100`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := command.Flags()
	flags.StringVar(&f.maze, "maze", "full", "micro, mini or full")
	flags.StringVar(&f.agent, "agent", "best", "random, preferred, po-uct or best")
	flags.IntVar(&f.simulations, "simulations", 0,
		fmt.Sprintf("the budget for each move: po-uct's simulations (%d unless given) or best's scenarios (%d)", pomdp.DefaultOptions().Simulations, pocman.DefaultScenarios))
	flags.StringVar(&f.prefer, "prefer", "never", "where po-uct uses the preferred moves: never, rollouts or always")
	flags.IntVar(&f.episodes, "episodes", 100, "how many episodes to play")
	flags.IntVar(&f.steps, "steps", pocman.Steps, "cut an episode off after this many steps, or never if 0")
	flags.Uint64Var(&f.seed, "seed", 0, "the seed of the episodes")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return command
}

func (f *pocmanFlags) run(cmd *cobra.Command) error {
	if err := cmp.Or(
		suggest.OneOf("agent", f.agent, "random", "preferred", "po-uct", "best"),
		suggest.OneOf("--prefer", f.prefer, "never", "rollouts", "always"),
		check.AtLeast("--episodes", f.episodes, 1),
		check.AtLeast("--steps", f.steps, 0),
	); err != nil {
		return err
	}
	if cmd.Flags().Changed("simulations") && f.simulations < 1 {
		return check.AtLeast("--simulations", f.simulations, 1)
	}
	if f.prefer != "never" && f.agent != "po-uct" {
		return fmt.Errorf("--prefer is for po-uct, not for %s", f.agent)
	}
	game, err := pocman.New(f.maze)
	if err != nil {
		return err
	}
	player, err := f.newPlayer(game)
	if err != nil {
		return err
	}
	s, err := f.play(cmd.Context(), game, player)
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd, s)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), `episodes:   %d
return:     %.2f (standard error %.2f)
discounted: %.2f
length:     %.2f steps
food:       %.2f
died:       %.1f%%
`, s.Episodes, s.Return, s.ReturnSE, s.Discounted, s.Length, s.Food, 100*s.Died)
	return err
}

func (f *pocmanFlags) newPlayer(game *pocman.Game) (pomdp.Player, error) {
	switch f.agent {
	case "random":
		return pocman.NewRandom(game, pomdp.Legal), nil
	case "preferred":
		return pocman.NewRandom(game, pomdp.Preferred), nil
	case "best":
		return pocman.NewBest(game, cmp.Or(f.simulations, pocman.DefaultScenarios), f.steps)
	}
	options := pomdp.DefaultOptions()
	options.Simulations = cmp.Or(f.simulations, options.Simulations)
	if f.prefer != "never" {
		options.Rollout = pomdp.Preferred
	}
	if f.prefer == "always" {
		options.PriorVisits, options.PriorValue = 10, 1 // as in the authors' program
	}
	return pocman.NewPOMCP(game, options)
}

func (f *pocmanFlags) play(ctx context.Context, game *pocman.Game, player pomdp.Player) (pocmanSummary, error) {
	s, squares := pocmanSummary{Episodes: f.episodes}, 0.0
	for i := range f.episodes {
		e, err := pomdp.Play(ctx, game, player, dice.Derive(f.seed, "pocman", i), f.steps)
		if err != nil {
			return s, fmt.Errorf("episode %d: %w", i+1, err)
		}
		total := e.Return(1)
		s.Return += total
		squares += float64(total * total)
		s.Discounted += e.Return(pocman.Discount)
		s.Length += float64(len(e.Rewards))
		s.Food += float64(e.Last.Eaten())
		if e.Last.Died() {
			s.Died++
		}
	}
	n := float64(f.episodes)
	for _, sum := range []*float64{&s.Return, &s.Discounted, &s.Length, &s.Food, &s.Died} {
		*sum /= n
	}
	s.ReturnSE = math.Sqrt(max(0, squares/n-float64(s.Return*s.Return)) / max(1, n-1))
	return s, nil
}
