package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/pacbot"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/replay"
)

// replayLog shows a game that pacrl pacbot has saved, as far as its frames are sound.
func (f *replayFlags) replayLog(cmd *cobra.Command, path string, log *pacbot.Log) error {
	env, worlds, stopped := log.Worlds()
	if len(worlds) == 0 {
		return stopped
	}
	notes := []string{"Played on a PacBot server."}
	if log.CutShort {
		notes = append(notes, "The log was cut short.")
	}
	if stopped != nil {
		notes = append(notes, fmt.Sprintf("The game stopped early: %v.", stopped))
	}
	if f.json {
		out := bufio.NewWriter(cmd.OutOrStdout())
		for _, w := range worlds[1:] {
			if w.Steps() >= f.from && w.Steps() <= f.to {
				_ = json.NewEncoder(out).Encode(record.NewFrame(pacman.State{World: w})) // Flush has the error
			}
		}
		stopped = errors.Join(stopped, out.Flush())
	}
	game, err := replay.OfWorlds(env, worlds, notes...)
	if game == nil {
		return err
	}
	game.Title = filepath.Base(path)
	return errors.Join(stopped, err, f.show(cmd, game))
}
