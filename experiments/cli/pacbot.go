package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/pacbot"
)

// pacbotFlags are the flags of pacrl pacbot.
type pacbotFlags struct {
	catalogue    *experiments.Catalogue
	player       experiments.AgentSpec
	options      pacbot.Options
	advise, json bool
	save, check  string
}

func newPacbotCommand(catalogue *experiments.Catalogue) *cobra.Command {
	f := pacbotFlags{catalogue: catalogue, options: pacbot.DefaultOptions()}
	cmd := &cobra.Command{
		Use:   "pacbot",
		Short: "Play on the PacBot competition's server",
		Long: `Let an agent play on a Pacbot-2 server, at a robot's pace, and print each game's result.

With --advise it sends nothing, and prints the next moves as lines of JSON, for a
robot whose place the camera reports. Results then go to standard error.`,
		Example: `  pacrl pacbot --agent mcts --save game.jsonl
  pacrl pacbot --agent ppo --load results/mine/trained/ppo_pacbot2_0.safetensors --games 5
  pacrl pacbot --server ws://192.168.0.10:3002 --advise --lookahead 3`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("check") {
				return f.checkLog(cmd)
			}
			return f.play(cmd)
		},
	}
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&o.Server, "server", o.Server, "the server's WebSocket")
	flags.StringVar(&f.player.Agent, "agent", "mcts", "the agent that plays")
	flags.StringVar(&f.player.Params, "params", "", `the agent's options, as in a config: "{depth: 3}"`)
	flags.StringVar(&f.player.Load, "load", "", "the `FILE` of a trained agent")
	flags.IntVar(&o.TicksPerMove, "ticks-per-move", o.TicksPerMove, "the robot's pace, from 2 to 240; a second has 24 ticks")
	flags.IntVar(&o.Games, "games", o.Games, "games to play to their end, or 0 to go on until interrupted")
	flags.Uint64Var(&o.Seed, "seed", 0, "the seed of the agent's own draws")
	flags.DurationVar(&o.Patience, "patience", o.Patience, "how long to try to connect again after a drop")
	flags.BoolVar(&f.advise, "advise", false, "send nothing, and print the next moves")
	flags.IntVar(&o.Lookahead, "lookahead", o.Lookahead, "the moves in each advice, from 1 to 32")
	flags.BoolVar(&f.json, "json", false, "print each result as a line of JSON")
	flags.StringVar(&f.save, "save", "", "log each game to `FILE` or, if that exists, to FILE with -2, -3 and so on")
	flags.StringVar(&f.check, "check", "", "play nothing, but test that the model predicts each frame of this `LOG`")
	return cmd
}

func (f *pacbotFlags) play(cmd *cobra.Command) (err error) {
	o, out := f.options, cmd.OutOrStdout()
	if f.advise {
		lines := json.NewEncoder(out)
		o.Advise, out = func(a pacbot.Advice) error { return lines.Encode(a) }, cmd.ErrOrStderr()
	} else if err := refuseFlags(cmd, "needs --advise", "lookahead"); err != nil {
		return err
	}
	if f.save != "" {
		if o.Log, err = f.logs(cmd); err != nil {
			return err
		}
	}
	o.Note = func(text string) { fmt.Fprintln(cmd.ErrOrStderr(), text) }
	o.OnGame = func(r pacbot.Result) error {
		return f.print(out, r, fmt.Sprintf("game %d: outcome %s, score %d, level %d, ticks %d, moves %d, late moves %d, lost frames %d",
			r.Game, r.Outcome, r.Score, r.Level, r.Ticks, r.Moves, r.LateMoves, r.LostFrames))
	}
	tracker, err := pacbot.NewTracker(o.TicksPerMove)
	if err != nil {
		return err
	}
	agent, err := f.catalogue.NewAgent(f.player, tracker.Env().Model())
	if err != nil {
		return err
	}
	if closer, ok := agent.(io.Closer); ok {
		defer func() { err = errors.Join(err, closer.Close()) }()
	}
	_, err = pacbot.Play(cmd.Context(), agent, o)
	switch {
	case err != context.Canceled: //nolint:errorlint // with another error joined to it, that one must show
		return err
	case o.Games == 0:
		return nil // the only way to stop
	default:
		return errors.New("interrupted; the game goes on, and the same command joins it again")
	}
}

// logs returns what opens each game's log. A game on the server cannot be played again, so no file is ever
// replaced: a log takes the first free name, which also lets the same command rejoin a game.
func (f *pacbotFlags) logs(cmd *cobra.Command) (func(int) (io.WriteCloser, error), error) {
	extension, number := filepath.Ext(f.save), 1
	return func(int) (io.WriteCloser, error) {
		for ; ; number++ {
			path := f.save
			if number > 1 {
				path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(f.save, extension), number, extension)
			}
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if err == nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "writing", path)
			}
			if !errors.Is(err, fs.ErrExist) {
				return file, err
			}
		}
	}, checkWritable(f.save)
}

func (f *pacbotFlags) checkLog(cmd *cobra.Command) error {
	err := refuseFlags(cmd, "does not go with --check", "server", "agent", "params", "load", "ticks-per-move", "games", "seed", "patience", "advise", "lookahead", "save")
	if err != nil {
		return err
	}
	file, err := os.Open(f.check)
	if err != nil {
		return err
	}
	defer file.Close()
	var a pacbot.Agreement
	log, err := pacbot.ReadLog(file)
	if err == nil {
		a, err = log.Check()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.check, err)
	}
	return f.print(cmd.OutOrStdout(), a, fmt.Sprintf("predicted %d frames up to level %d, with %d random moves; skipped %d", a.Predicted, a.Level, a.RandomMoves, a.Skipped))
}

// print writes the value under --json, and otherwise the text.
func (f *pacbotFlags) print(w io.Writer, value any, text string) error {
	if f.json {
		return json.NewEncoder(w).Encode(value)
	}
	_, err := fmt.Fprintln(w, text)
	return err
}
