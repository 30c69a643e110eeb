package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/palette"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
	"github.com/pacrl/pacrl/pacman/rules"
)

const (
	size   = 20
	yellow = palette.Pacman
)

func paint(t *testing.T, f render.Frame) *image.RGBA {
	t.Helper()
	painter, err := render.NewPainter(size)
	require.NoError(t, err)
	return painter.Paint(f)
}

// colourAt takes a position in cells, with whole numbers in their middles.
func colourAt(picture *image.RGBA, x, y float64) palette.Colour {
	c := picture.RGBAAt(int((x+0.5)*size), int((y+0.5)*size))
	return palette.Colour(c.R)<<16 | palette.Colour(c.G)<<8 | palette.Colour(c.B)
}

func count(picture *image.RGBA, colour palette.Colour) (pixels int) {
	want := color.RGBAModel.Convert(colour).(color.RGBA)
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == want {
				pixels++
			}
		}
	}
	return pixels
}

func TestThingsArePaintedInTheirCells(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), ring)
	s := env.Reset(0)
	picture := paint(t, render.Board(&s.World))
	assert.Equal(t, yellow, colourAt(picture, 1, 1.4))
	assert.Equal(t, palette.Pellet, colourAt(picture, 2.3, 1), "a power pellet is large")
	assert.Equal(t, palette.Pellet, colourAt(picture, 3, 1))
	assert.Equal(t, palette.Floor, colourAt(picture, 3.3, 1))
	assert.Equal(t, palette.Ghost(0), colourAt(picture, 5, 3.3))
	assert.Equal(t, palette.Wall, colourAt(picture, 3, 2.15))

	s, _ = env.Step(s, mazes.East)
	picture = paint(t, render.Board(&s.World))
	assert.Zero(t, count(picture, palette.Ghost(0)), "the ghost is scared")
	assert.Positive(t, count(picture, palette.Scared))
	assert.Equal(t, palette.Floor, colourAt(picture, 1, 1))
}

func TestPacmansMouthFacesHisWay(t *testing.T) {
	s := newEnv(t, rules.PacBuzz(), "%%%%%%\n%    %\n% P .%\n%    %\n%%%%%%\n").Reset(0)
	for heading := range mazes.Directions.All() {
		require.NoError(t, s.SetPacman(s.Pacman(), heading))
		picture, ahead := paint(t, render.Board(&s.World)), heading.Offset()
		dx, dy := 0.4*float64(ahead.X), 0.4*float64(ahead.Y)
		assert.Equal(t, palette.Floor, colourAt(picture, 2+dx, 2+dy), heading)
		assert.Equal(t, yellow, colourAt(picture, 2-dx, 2-dy), heading)
	}
}

func TestAViewShowsNothingThatIsOutOfSight(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), ring)
	s := env.Reset(0)
	other := s
	require.NoError(t, other.SetGhost(0, pacman.GhostState{Cell: cellAt(&s, 3, 3)}))
	require.NoError(t, other.SetItems(func(cell mazes.Cell) bool { return cell != cellAt(&s, 5, 2) }))
	view := func(s pacman.State) *image.RGBA { return paint(t, render.View(new(env.Observe(s, pacman.Pacman)))) }

	assert.Equal(t, view(s).Pix, view(other).Pix)
	assert.NotEqual(t, paint(t, render.Board(&s.World)).Pix, paint(t, render.Board(&other.World)).Pix)
	assert.Equal(t, palette.Lit, colourAt(view(s), 3.4, 1))
	assert.Equal(t, palette.Floor, colourAt(view(s), 3, 3))
}

func TestBeliefsTintUnseenCells(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), ring)
	s := env.Reset(0)
	view := render.View(new(env.Observe(s, pacman.Pacman)))
	belief := make([]float64, s.Maze().Cells())
	belief[cellAt(&s, 5, 3)], belief[cellAt(&s, 4, 3)], belief[cellAt(&s, 3, 3)], belief[cellAt(&s, 2, 3)] = 0.9, 0.1, math.NaN(), -1
	view.Beliefs = [][]float64{belief, nil, {0}}
	picture := paint(t, view)
	red := func(x float64) palette.Colour { return colourAt(picture, x, 3) >> 16 }
	assert.Greater(t, red(5), red(4))
	assert.Positive(t, red(4))
	assert.Zero(t, red(3)+red(2))
}

func TestAWindowIsACutOfTheWholePicture(t *testing.T) {
	s := newEnv(t, rules.Arcade(), "arcade").Reset(0)
	board := render.Board(&s.World)
	frame := board.Around(s.Pacman(), 7, 5)
	whole, part := paint(t, board), paint(t, frame)
	require.Equal(t, image.Pt(7*size, 5*size), part.Rect.Size())
	corner := frame.Window.Min.Mul(size)
	for y := range part.Rect.Dy() {
		require.Equal(t, whole.Pix[whole.PixOffset(corner.X, corner.Y+y):][:part.Stride], part.Pix[y*part.Stride:][:part.Stride], "row %d", y)
	}
}

func TestEveryRuleSetPaintsOpaquelyAtAnySize(t *testing.T) {
	for _, r := range rules.All() {
		s := newEnv(t, r, "small").Reset(0)
		for _, cellSize := range []int{2, 7} {
			painter, err := render.NewPainter(cellSize)
			require.NoError(t, err)
			first := painter.Paint(render.Board(&s.World))
			assert.Equal(t, image.Rect(0, 0, 13*cellSize, 9*cellSize), first.Rect)
			assert.True(t, first.Opaque())
			assert.Equal(t, first, painter.Paint(render.Board(&s.World)), "with the sprites kept")
		}
	}
	for _, cellSize := range []int{-1, 1, 65} {
		_, err := render.NewPainter(cellSize)
		assert.ErrorContains(t, err, "from 2 to 64")
	}
}
