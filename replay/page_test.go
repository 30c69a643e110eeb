package replay

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
)

// These tests read the page's data. Those in browsertest run its script.

func page(t *testing.T, g *Game) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, g.WriteHTML(&text))
	return text.String()
}

// unpacked reads the game out of its page, as the script does.
func unpacked(t *testing.T, g *Game) (game struct {
	Events []pageEvent
	Frames []struct {
		Ghosts []struct{ Unseen bool }
		Next   *struct {
			Values  []any
			Beliefs [][]int
		}
	}
}) {
	t.Helper()
	packed := regexp.MustCompile(`data-game="([^"]*)"`).FindStringSubmatch(page(t, g))[1]
	zipped, err := gzip.NewReader(base64.NewDecoder(base64.URLEncoding, strings.NewReader(packed)))
	require.NoError(t, err)
	require.NoError(t, json.NewDecoder(zipped).Decode(&game))
	return game
}

func TestValuesAndBeliefsBelongToTheBoardOnWhichTheMoveWasChosen(t *testing.T) {
	game := unpacked(t, watch(t, newEnv(t, rules.Spec{GhostPeriods: []int{2000}}, 2, ring), &thinker{worth: 0.5}, 0))
	require.Len(t, game.Frames, 3)
	for step, place := range []int{8, 9} {
		assert.Equal(t, []any{nil, nil, nil, nil, float64(step) + 0.5}, game.Frames[step].Next.Values)
		assert.Equal(t, [][]int{{place, 1000}}, game.Frames[step].Next.Beliefs)
		assert.True(t, game.Frames[step].Ghosts[0].Unseen)
	}
	assert.Nil(t, game.Frames[2].Next)
	assert.Equal(t, []pageEvent{{2, "timeout", "Ran out of steps."}}, game.Events)
}

func TestValuesThatJSONLacksBecomeText(t *testing.T) {
	for want, worth := range map[string]float64{"NaN": math.NaN(), "-Inf": math.Inf(-1)} {
		game := unpacked(t, watch(t, newEnv(t, rules.Spec{}, 1, ring), &thinker{worth: worth}, 0))
		assert.Equal(t, want, game.Frames[0].Next.Values[mazes.Stop])
	}
}

func TestThePageKnowsThePelletsAndTheSightOfEveryFrame(t *testing.T) {
	for _, sight := range []pacman.Sight{pacman.CorridorSight, pacman.Radius(2)} {
		env := newEnv(t, rules.Spec{Sight: &sight, Lives: new(30)}, 400, "%%%%%\n%P..%\n%%%%%\n", "small")
		g := watch(t, env, &agents.Random{}, 3)
		data := g.pageData()
		require.Len(t, data.Boards, 2)
		left := [][]byte{[]byte(data.Boards[0].Cells), []byte(data.Boards[1].Cells)}
		for i, frame := range data.Frames {
			view, s := data.Views[frame.View], g.moments[i].board()
			if frame.Ate {
				left[view.Board][place(s.Maze(), s.Pacman())] = ' '
			}
			require.Equal(t, frame.Pellets, strings.Count(string(left[view.Board]), "."), "frame %d", i)

			var want, got []int
			for cell := range sight.Cells(s.Maze(), s.Pacman()) {
				want = append(want, place(s.Maze(), cell))
			}
			for _, run := range view.Seen {
				for n := range run[1] {
					got = append(got, run[0]+n)
				}
			}
			require.ElementsMatch(t, want, got, "frame %d", i)
		}
	}
}

func TestAClearedLevelIsShownBeforeTheNext(t *testing.T) {
	g := open(t, record.Recording{Maze: "%%%%%\n%P..%\n%%%%%\n", LaterMazes: []string{ring}, Pacman: "EE"})
	data := g.pageData()
	require.Equal(t, []pageEvent{{2, "clear", "Cleared the board."}}, data.Events)
	cleared, next := data.Frames[2], data.Frames[3]
	assert.Equal(t, []int{0, 3, 0}, []int{data.Views[cleared.View].Board, int(cleared.Pacman.X), cleared.Pellets})
	assert.Equal(t, []int{1, 2}, []int{data.Views[next.View].Board, next.Step})
	assert.False(t, next.Ate)
}

func TestThePageStandsAloneAndKeepsTextAsText(t *testing.T) {
	g := open(t, record.Recording{Maze: ring, Pacman: "EE"})
	g.Title = `<img src=x> & "co"`
	text := page(t, g)
	assert.Contains(t, text, "<h1>&lt;img src=x&gt; &amp; &#34;co&#34;</h1>")
	assert.NotRegexp(t, `<img|https?:|<script src|@import`, text)
	assert.Equal(t, text, page(t, g))
}
