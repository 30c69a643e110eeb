package replay

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
)

func animation(t *testing.T, g *Game, o GIFOptions) *gif.GIF {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, g.WriteGIF(t.Context(), &file, o))
	decoded, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	return decoded
}

func TestTheStoredChangesAddUpToEachPicture(t *testing.T) {
	g := watch(t, newEnv(t, rules.Spec{Lives: new(3)}, 25, ring), &thinker{}, 1)
	decoded := animation(t, g, GIFOptions{CellSize: 8})
	require.Len(t, decoded.Image, len(g.moments))
	painter, err := newFramePainter(g, 8)
	require.NoError(t, err)
	shown, colours := image.NewRGBA(painter.bounds), newDeltaEncoder(painter.bounds, newPalette(g.viewer))
	for i, frame := range decoded.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		want := painter.draw(&g.moments[i])
		for y := range want.Rect.Dy() {
			for x := range want.Rect.Dx() {
				if colours.index(want.RGBAAt(x, y)) != colours.index(shown.RGBAAt(x, y)) {
					require.Failf(t, "wrong pixel", "frame %d at %d, %d", i, x, y)
				}
			}
		}
	}
}

func TestTheAnimationRestsAtTheStartADeathAndTheEnd(t *testing.T) {
	g := open(t, record.Recording{Rules: rules.Spec{Base: "berkeley", Lives: new(2)}, Maze: "%%%%%%%%\n%..P..G%\n%%%%%%%%\n", Pacman: "EEWW"})
	assert.Equal(t, []int{100, 8, 100, 8, 8, 250}, animation(t, g, GIFOptions{}).Delay)
	assert.Equal(t, []int{100, 50, 100, 50, 50, 250}, animation(t, g, GIFOptions{Speed: 2}).Delay)
}

func TestBeliefsChangeThePicture(t *testing.T) {
	g := watch(t, newEnv(t, rules.Spec{GhostPeriods: []int{2000}}, 12, ring), &thinker{}, 1)
	painter, err := newFramePainter(g, 8)
	require.NoError(t, err)
	believing := g.moments[9] // cell 9 is out of sight
	assert.NotEqual(t, painter.draw(&believing).Pix, painter.draw(&moment{state: believing.state}).Pix)
}

func TestAnAnimationFitsEveryLevelAndFollowsPacmanInALargeMaze(t *testing.T) {
	levels := watch(t, newEnv(t, rules.Spec{Ghosts: rules.Names{}}, 40, "%%%%\n%P.%\n%%%%\n", "small"), &agents.Random{}, 0)
	assert.Equal(t, 9*4+2*lineHeight+2*margin, animation(t, levels, GIFOptions{CellSize: 4}).Config.Height)

	wall := strings.Repeat("%", 203) + "\n"
	long := open(t, record.Recording{Maze: wall + "%P" + strings.Repeat(".", 200) + "%\n" + wall, Pacman: strings.Repeat("E", 150)})
	painter, err := newFramePainter(long, 2)
	require.NoError(t, err)
	for step := range long.moments {
		painter.draw(&long.moments[step])
		require.True(t, image.Pt(1+step, 1).In(painter.window), "step %d", step)
		require.Equal(t, windowSide, painter.window.Dx())
	}
}

func TestBadGIFOptionsAreNamed(t *testing.T) {
	g := open(t, record.Recording{Maze: ring})
	for _, speed := range []float64{-1, 0.5, 51, math.NaN()} {
		require.ErrorContains(t, g.WriteGIF(t.Context(), nil, GIFOptions{Speed: speed}), "speed")
	}
	require.ErrorContains(t, g.WriteGIF(t.Context(), nil, GIFOptions{CellSize: 65}), "cell size")
	assert.Len(t, animation(t, g, GIFOptions{}).Image, 1, "a game of no moves")
}
