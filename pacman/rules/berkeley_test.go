package rules_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/reference"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestBerkeleyMatchesEveryRecordedFrame(t *testing.T) {
	frames := 0
	for line := range strings.Lines(reference.Read(t, "berkeley/games.jsonl")) {
		var game struct {
			Name, Maze, Pacman, Outcome string
			Ghosts                      []string
			Frames                      [][]float64
		}
		require.NoError(t, json.Unmarshal([]byte(line), &game))
		maze, err := mazes.Load(reference.Path(t, "berkeley/layouts/"+game.Maze))
		require.NoError(t, err)
		env, err := pacman.New(rules.Berkeley(), maze)
		require.NoError(t, err)

		s, scripts := env.Reset(0), append([]string{game.Pacman}, game.Ghosts...)
		for round, want := range game.Frames {
			for actor, first := pacman.Pacman, true; first || actor != pacman.Pacman; actor, first = env.Model().Turn(&s.World), false {
				move, err := mazes.ParseMove(rune(scripts[actor][0]))
				require.NoError(t, err)
				scripts[actor] = scripts[actor][1:]
				_, err = env.TakeTurn(&s, move)
				require.NoError(t, err, "%s, round %d", game.Name, round+1)
			}
			require.Equal(t, want, berkeleyFrame(&s.World), "%s, round %d", game.Name, round+1)
			frames++
		}
		require.Equal(t, game.Outcome, s.Outcome().String(), game.Name)
		require.Empty(t, strings.Join(scripts, ""), "%s: moves left over", game.Name)
	}
	require.Positive(t, frames)
	t.Logf("%d frames", frames)
}

func berkeleyFrame(w *pacman.World) []float64 {
	at := w.Maze().Point(w.Pacman())
	frame := []float64{float64(w.Score()), float64(w.PelletsLeft()), float64(at.X), float64(at.Y)}
	for i := range w.Ghosts() {
		g := w.Ghost(i)
		x, y := float64(w.Maze().Point(g.Cell).X), float64(w.Maze().Point(g.Cell).Y)
		if g.Between {
			x, y = x+float64(g.Heading.Offset().X)/2, y+float64(g.Heading.Offset().Y)/2
		}
		frame = append(frame, x, y, float64(w.ScaredMoves(i)))
	}
	return frame
}
