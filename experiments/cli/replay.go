package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacbot"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/replay"
)

// replayFlags are the flags of pacrl replay.
type replayFlags struct {
	rowFlags
	json            bool
	html, gif, save string
	view            string
	from, to        int
	animation       replay.GIFOptions
}

func newReplayCommand(catalogue *experiments.Catalogue) *cobra.Command {
	f := replayFlags{rowFlags: rowFlags{catalogue: catalogue}}
	cmd := &cobra.Command{
		Use:   "replay RECORDING|RESULTS",
		Short: "Replay a recording, or one game of a results folder",
		Long: `Replay a recording, a log of pacrl pacbot, or one row of a results folder's episodes.csv.

Without --html, --gif, --json or --save it prints an account of each death. A row
is played again by its agent, so it also has the agent's values and beliefs.`,
		Example: `  pacrl replay mine.json --gif mine.gif
  pacrl replay results/compare --agent buzz --maze classic --run 0 --episode 3 --html game.html`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.replay(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.agent, "agent", "", "the row's agent, if the results have several")
	flags.StringVar(&f.maze, "maze", "", "the row's maze, if the results have several")
	flags.BoolVar(&f.json, "json", false, "print a line of JSON for each step")
	flags.StringVar(&f.html, "html", "", "write an offline page to this `FILE`")
	flags.StringVar(&f.gif, "gif", "", "write an animation to this `FILE`")
	flags.StringVar(&f.save, "save", "", "write the row's recording to this `FILE`")
	flags.StringVar(&f.view, "view", "", "whose view to show in a game against a team: pacman, team, or a ghost's number")
	flags.IntVar(&f.from, "from", 0, "the first step to show")
	flags.IntVar(&f.to, "to", 0, "the last step to show (default: the end)")
	flags.IntVar(&f.animation.CellSize, "cell-size", 0, "the animation's pixels a cell, from 2 to 64 (default: a board of about 400)")
	flags.Float64Var(&f.animation.Speed, "speed", 0, "the animation's steps a second, from 1 to 50 (default 12.5)")
	f.register(cmd)
	return cmd
}

func (f *replayFlags) replay(cmd *cobra.Command, source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if err := f.check(cmd, info); err != nil {
		return err
	}
	if info.IsDir() {
		return f.replayRow(cmd, source)
	}
	if err := refuseFlags(cmd, "needs a results folder", "agent", "team", "maze", "run", "episode", "allow-commands", "save"); err != nil {
		return err
	}
	if err := f.replayRecording(cmd, source); err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	return nil
}

// check refuses bad flags before a game is played, which may take a while.
func (f *replayFlags) check(cmd *cobra.Command, source os.FileInfo) error {
	if !cmd.Flags().Changed("to") {
		f.to = math.MaxInt
	}
	if f.from < 0 || f.to < f.from {
		return errors.New("--from must be at least 0, and --to at least --from")
	}
	var outputs []string
	for _, path := range []string{f.html, f.gif, f.save} {
		switch info, err := os.Stat(path); {
		case path == "":
			continue
		case strings.HasPrefix(path, "--"):
			return fmt.Errorf("a file's name is missing before %s", path)
		case err == nil && os.SameFile(info, source):
			return fmt.Errorf("%s is what is replayed: write to another file", path)
		case slices.Contains(outputs, filepath.Clean(path)):
			return fmt.Errorf("%s is named for two outputs", path)
		}
		if err := checkWritable(path); err != nil {
			return err
		}
		outputs = append(outputs, filepath.Clean(path))
	}
	if f.gif == "" {
		return refuseFlags(cmd, "needs --gif", "cell-size", "speed")
	}
	return f.animation.Validate()
}

func (f *replayFlags) replayRecording(cmd *cobra.Command, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var read bytes.Buffer // a pipe cannot be read twice
	if log, err := pacbot.ReadLog(io.TeeReader(file, &read)); err == nil {
		return f.replayLog(cmd, path, log)
	} else if !errors.Is(err, pacbot.ErrNotLog) {
		return err
	}
	rec, err := record.Read(io.MultiReader(&read, file))
	if err != nil {
		return err
	}
	var printed error
	if f.json {
		if printed = f.printSteps(cmd, rec); f.html == "" && f.gif == "" {
			return printed
		}
	}
	game, err := replay.Open(cmd.Context(), rec)
	if game == nil {
		return err
	}
	game.Title = filepath.Base(path)
	return errors.Join(cmp.Or(err, printed), f.show(cmd, game))
}

func (f *replayFlags) replayRow(cmd *cobra.Command, dir string) error {
	row, err := f.open(dir)
	if err != nil {
		return err
	}
	// A game that stopped early is still shown: that is when a replay is wanted most.
	game, stopped := replay.WatchTeam(cmd.Context(), row.Env, row.Agent, row.Team, row.Seed, row.Sticky)
	if stopped = errors.Join(stopped, row.Close()); cmd.Context().Err() != nil {
		return stopped
	}
	sides := row.AgentName
	if row.TeamName != "" {
		sides += " against " + row.TeamName
	}
	game.Title = fmt.Sprintf("%s on %s, run %d, episode %d", sides, row.MazeName, f.run, f.episode)
	if stopped == nil {
		if stopped = checkRow(row.Stored, game.Last()); stopped != nil {
			game.Title += " (not as it was stored)"
		}
	}
	rec, err := game.Recording(row.Rules)
	if err == nil && f.json {
		err = f.printSteps(cmd, rec)
	}
	if err == nil {
		err = writeOutput(cmd, f.save, rec.Write)
	}
	return errors.Join(stopped, err, f.show(cmd, game))
}

// checkRow returns an error if the replay did not end as the stored game did.
func checkRow(stored *report.Episode, last pacman.State) error {
	if stored == nil || stored.Score == last.Score() && stored.Steps == last.Steps() && stored.Won == (last.Outcome() == pacman.Won) {
		return nil
	}
	return fmt.Errorf("the replay scored %d in %d steps, but the row has %d in %d: the agent has changed, or does not play by its seed alone",
		last.Score(), last.Steps(), stored.Score, stored.Steps)
}

// printSteps keeps no game in memory, so it has no limit on the length.
func (f *replayFlags) printSteps(cmd *cobra.Command, rec record.Recording) error {
	env, err := rec.Env()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	lines := json.NewEncoder(out)
	_, err = rec.Replay(env, func(_ mazes.Move, s pacman.State) error {
		if err := cmd.Context().Err(); err != nil || s.Steps() < f.from || s.Steps() > f.to {
			return err
		}
		return lines.Encode(record.NewFrame(s))
	})
	return errors.Join(err, out.Flush())
}

func (f *replayFlags) show(cmd *cobra.Command, game *replay.Game) error {
	game, err := game.Clip(f.from, f.to)
	if err == nil && f.view != "" {
		game, err = game.SeenBy(f.view)
	}
	if err != nil {
		return err
	}
	if !f.json && f.html == "" && f.gif == "" && f.save == "" {
		return game.WriteText(cmd.OutOrStdout())
	}
	return errors.Join(writeOutput(cmd, f.html, game.WriteHTML),
		writeOutput(cmd, f.gif, func(w io.Writer) error { return game.WriteGIF(cmd.Context(), w, f.animation) }))
}
