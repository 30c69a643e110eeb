package pacbot_test

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/pacbotserver"
	"github.com/pacrl/pacrl/internal/testutil/reference"
	"github.com/pacrl/pacrl/pacbot"
)

type recordedActor struct {
	At              *[2]int
	Heading         string
	Fright          int `json:"fright_steps"`
	Trapped         int `json:"trapped_steps"`
	Spawning, Eaten bool
}

// recordedFrame is a frame of the real server, and what another decoder made of it.
type recordedFrame struct {
	Hex     string
	Decoded struct {
		Tick, Period, Score, Level, Lives, Combo int
		Mode                                     string
		ModeSteps                                int `json:"mode_steps"`
		LevelSteps                               int `json:"level_steps"`
		Ghosts                                   map[string]recordedActor
		Pacman                                   recordedActor
		Fruit                                    struct{ Steps int }
		PelletsLeft                              int        `json:"pellets_left"`
		PelletRows                               [31]uint32 `json:"pellet_rows"`
	}
	frame pacbot.Frame
}

func recordedFrames(t *testing.T) (all []recordedFrame) {
	for line := range strings.Lines(reference.Read(t, "pacbot/server-frames.jsonl")) {
		var r recordedFrame
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		message, err := hex.DecodeString(r.Hex)
		require.NoError(t, err)
		r.frame, err = pacbot.ParseFrame(message)
		require.NoError(t, err)
		all = append(all, r)
	}
	return all
}

func TestParseFrameReadsTheRealServersFrames(t *testing.T) {
	samePlace := func(want recordedActor, got pacbot.Place) {
		if assert.Equal(t, want.At == nil, got.Absent) && !got.Absent {
			assert.Equal(t, *want.At, [2]int{got.At.X, got.At.Y})
			assert.Equal(t, cmp.Or(want.Heading, "."), got.Heading.String())
		}
	}
	for _, r := range recordedFrames(t) {
		f, want := r.frame, r.Decoded
		assert.Equal(t,
			[]any{want.Tick, want.Period, want.Score, want.Level, want.Lives, want.Combo, want.ModeSteps, want.LevelSteps, want.Fruit.Steps, want.PelletRows},
			[]any{f.Tick, f.Period, f.Score, f.Level, f.Lives, f.Chain, f.PhaseLeft, f.PenaltyIn, f.FruitLeft, f.Pellets})
		assert.Equal(t, want.Mode == "paused", f.Paused)
		assert.True(t, f.Paused || f.Chasing == (want.Mode == "chase"))
		samePlace(want.Pacman, f.Pacman)
		for i, name := range []string{"blinky", "pinky", "inky", "clyde"} {
			g, ghost := f.Ghosts[i], want.Ghosts[name]
			samePlace(ghost, g.Place)
			assert.Equal(t, []any{ghost.Fright, ghost.Trapped, ghost.Spawning, ghost.Eaten}, []any{g.Fright, g.Reversals, g.Spawning, g.Eaten})
		}
	}
}

// The frames are a sample of a game, so most of them follow a gap.
func TestTheRealServersFramesAreTrackedAndPredicted(t *testing.T) {
	tracker, err := pacbot.NewTracker(6)
	require.NoError(t, err)
	log, games := pacbot.Log{TicksPerMove: 6}, 0
	for _, r := range recordedFrames(t) {
		newGame, err := tracker.Update(r.frame)
		require.NoError(t, err)
		if newGame {
			games++
		}
		log.Entries = append(log.Entries, pacbot.Entry{Frame: r.frame})
		obs, err := tracker.Observe()
		if r.frame.Pacman.Absent && r.frame.Lives > 0 {
			require.ErrorIs(t, err, pacbot.ErrNoBoard)
			continue
		}
		require.NoError(t, err)
		assert.Equal(t, r.Decoded.PelletsLeft, obs.PelletsLeft()+obs.PowerPelletsLeft())
		assert.Equal(t, r.Decoded.Lives, obs.Lives())
	}
	assert.Equal(t, 2, games)
	agreement, err := log.Check()
	require.NoError(t, err)
	assert.Greater(t, agreement.Predicted, 50)
}

func FuzzFrame(f *testing.F) {
	game := pacbotserver.NewGame(f, 0)
	for range 3 {
		before := game.Frame()
		for range 12 {
			game.Step("Pa")
		}
		f.Add(before, game.Frame())
	}
	fresh, err := pacbot.NewTracker(8)
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, first, second []byte) {
		tracker := *fresh // building one costs far more than the test
		for _, message := range [][]byte{first, second, first} {
			frame, err := pacbot.ParseFrame(message)
			if err != nil {
				return
			}
			_, _ = tracker.Update(frame)
			if obs, err := tracker.Observe(); err == nil {
				tracker.Env().Model().Advance(&obs.World, obs.Legal().First(), 0)
			} else {
				require.ErrorIs(t, err, pacbot.ErrNoBoard)
			}
		}
	})
}
