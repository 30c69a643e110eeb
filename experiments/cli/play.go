package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/gdamore/tcell/v2"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/cli/internal/terminal"
	"github.com/pacrl/pacrl/internal/gameflags"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
)

// playFlags are the flags of pacrl play.
type playFlags struct {
	rowFlags
	player             experiments.AgentSpec
	game               terminal.Game
	rules, sight, save string
	read               *mazes.ReadOptions
}

func newPlayCommand(catalogue *experiments.Catalogue, open func() (tcell.Screen, error)) *cobra.Command {
	f := playFlags{rowFlags: rowFlags{catalogue: catalogue}}
	cmd := &cobra.Command{
		Use:   "play [RESULTS]",
		Short: "Play in the terminal, or watch an agent",
		Long: `Play in the terminal with the arrow keys, or watch an agent.

Given a results folder, it shows one row of episodes.csv, played by the agent as
it was trained there. With --seed that agent plays a new game.

Keys: arrows or WASD steer, space pauses, n makes one step, + and - change the
speed, v switches between the whole board and what Pac-Man sees, and q quits.`,
		Example: `  pacrl play --rules arcade --maze arcade --save mine.json
  pacrl play --agent buzz
  pacrl play results/qlearning --agent qlearning --run 0 --episode 3`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.play(cmd, args, open) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.agent, "agent", "", "the agent to watch (default: you play)")
	flags.StringVar(&f.maze, "maze", "", "a built-in maze's name or a file (default classic), or a maze of the results")
	flags.StringVar(&f.rules, "rules", "pacbuzz", gameflags.RulesUsage)
	flags.StringVar(&f.sight, "sight", "", "Pac-Man's sight: full, corridor or a radius (default: the rules', or full if the agent needs it)")
	flags.StringVar(&f.player.Params, "params", "", `the agent's options, as in a config: "{depth: 3}"`)
	flags.StringVar(&f.player.Load, "load", "", "the `FILE` of a trained agent")
	flags.BoolVar(&f.player.Belief, "belief", false, "let an agent that needs full sight play on a belief")
	flags.Uint64Var(&f.game.Seed, "seed", 0, "the game's seed (default: a new one, or the row's)")
	flags.Float64Var(&f.game.Speed, "speed", 0, "steps a second, from 1 to 200 (default: the rules' pace, or 12 for an agent)")
	flags.BoolVar(&f.game.Paused, "paused", false, "start paused")
	flags.StringVar(&f.save, "save", "", "write the recording to this `FILE`")
	f.read = gameflags.AddMazeFlags(cmd)
	f.register(cmd)
	return cmd
}

func openScreen() (tcell.Screen, error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return nil, errors.New("play needs a terminal for its input and output; without one, see `pacrl run` and `pacrl replay`")
	}
	screen, err := tcell.NewScreen()
	if err != nil {
		return nil, fmt.Errorf("cannot draw on a terminal with TERM=%q: %w", os.Getenv("TERM"), err)
	}
	// Closing the terminal then ends the game as q does, with time to save it.
	signal.Ignore(syscall.SIGHUP)
	return screen, nil
}

func (f *playFlags) play(cmd *cobra.Command, args []string, open func() (tcell.Screen, error)) (err error) {
	setUp := f.fromFlags
	if len(args) == 1 {
		setUp = func(cmd *cobra.Command) (rules.Spec, io.Closer, error) { return f.fromResults(cmd, args[0]) }
	}
	spec, agent, err := setUp(cmd)
	if err != nil {
		return err
	}
	if agent != nil {
		defer func() { err = errors.Join(err, agent.Close()) }()
	}
	if err := checkWritable(f.save); err != nil {
		return err
	}
	screen, err := open()
	if err != nil {
		return err
	}
	played, err := terminal.Play(cmd.Context(), screen, f.game)
	if played == nil || err != nil && len(played.Moves) == 0 {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "outcome %v, score %d, steps %d, seed %d\n",
		played.Last.Outcome(), played.Last.Score(), played.Last.Steps(), f.game.Seed)
	return errors.Join(err, writeOutput(cmd, f.save, func(w io.Writer) error {
		rec, err := record.New(spec, f.game.Env, f.game.Seed, played.Moves)
		if err != nil {
			return err
		}
		return rec.Write(w)
	}))
}

// fromResults sets up a row's game. It returns the rules, and what to close afterwards.
func (f *playFlags) fromResults(cmd *cobra.Command, dir string) (rules.Spec, io.Closer, error) {
	if err := refuseFlags(cmd, "is set by the results folder", "rules", "sight", "params", "load", "belief", "legend", "start"); err != nil {
		return rules.Spec{}, nil, err
	}
	row, err := f.open(dir)
	if err != nil {
		return rules.Spec{}, nil, err
	}
	if row.Team != nil {
		return rules.Spec{}, nil, errors.Join(fmt.Errorf("the terminal cannot show %q, whose ghosts are agents: use `pacrl replay` with --html or --gif", row.TeamName), row.Close())
	}
	if f.game.Env, f.game.Agent, f.game.Sticky = row.Env, row.Agent, row.Sticky; !cmd.Flags().Changed("seed") {
		f.game.Seed = row.Seed
	}
	return row.Rules, row, nil
}

// fromFlags sets up a new game. It returns the rules, and anything to close afterwards.
func (f *playFlags) fromFlags(cmd *cobra.Command) (spec rules.Spec, _ io.Closer, err error) {
	if err = refuseFlags(cmd, "needs a results folder", "team", "run", "episode", "allow-commands"); err == nil && f.agent == "" {
		err = refuseFlags(cmd, "needs --agent", "params", "load", "belief")
	}
	if err != nil {
		return spec, nil, err
	}
	if spec, err = f.spec(); err != nil {
		return spec, nil, err
	}
	if f.game.Env, err = f.env(spec); err != nil {
		return spec, nil, err
	}
	if !cmd.Flags().Changed("seed") {
		f.game.Seed = rand.Uint64N(1_000_000) // short enough to type again
	}
	if f.player.Agent = f.agent; f.agent != "" {
		f.game.Agent, err = f.catalogue.NewAgent(f.player, f.game.Env.Model())
	}
	closer, _ := f.game.Agent.(io.Closer)
	return spec, closer, err
}

func (f *playFlags) spec() (rules.Spec, error) {
	spec, err := gameflags.ParseRules(f.rules)
	if err != nil {
		return spec, err
	}
	if f.sight != "" {
		sight, err := pacman.ParseSight(f.sight)
		if err != nil {
			return spec, fmt.Errorf("--sight: %w", err)
		}
		spec.Sight = &sight
	}
	kind, _ := f.catalogue.Kind(f.agent) // a wrong name is refused when the agent is built
	switch {
	case !kind.FullSight || f.player.Belief:
	case spec.Sight == nil:
		spec.Sight = new(pacman.FullSight)
	case *spec.Sight != pacman.FullSight:
		return spec, fmt.Errorf("%s needs full sight but has %v sight: add --belief to let it guess what it cannot see", f.agent, *spec.Sight)
	}
	return spec, nil
}

func (f *playFlags) env(spec rules.Spec) (*pacman.Env, error) {
	var fromFiles []pacman.Behaviour
	for _, name := range spec.Ghosts {
		if !strings.ContainsAny(name, "./") {
			continue
		}
		ghost, err := rulebased.NewGhost(rulebased.Options{File: name})
		if err != nil {
			return nil, err
		}
		ghost.Name = name
		fromFiles = append(fromFiles, ghost)
	}
	game, err := spec.Rules(fromFiles...)
	if err != nil {
		return nil, err
	}
	f.read.PelletsEverywhere = game.Board.PelletsEverywhere
	maze, err := f.read.Load(cmp.Or(f.maze, "classic"))
	if err != nil {
		return nil, err
	}
	return pacman.New(game, maze)
}
