package mazes_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

// requireArcadeStyle checks that the walls mirror, that every cell leads to
// Pac-Man, and that outside the house there is no dead end and no open room.
func requireArcadeStyle(t *testing.T, m *mazes.Maze) {
	t.Helper()
	distances := m.DistancesTo(m.PacmanStart())
	isOpen := func(x, y int) bool { return m.At(xy(x, y)) != mazes.NoCell }
	for c := range mazes.Cell(m.Cells()) {
		switch p := m.Point(c); {
		case !isOpen(m.Width()-1-p.X, p.Y):
			t.Fatalf("%v is not mirrored in\n%v", p, m)
		case distances[c] == mazes.Unreachable:
			t.Fatalf("%v is cut off in\n%v", p, m)
		case m.InHouse(c):
		case m.Exits(c).Len() < 2:
			t.Fatalf("%v is a dead end in\n%v", p, m)
		case isOpen(p.X+1, p.Y) && isOpen(p.X, p.Y+1) && isOpen(p.X+1, p.Y+1) && !m.IsDoor(m.At(xy(p.X, p.Y+1))):
			t.Fatalf("%v is in an open room in\n%v", p, m)
		}
	}
}

func TestGenerateAtEverySmallSize(t *testing.T) {
	for _, style := range []mazes.Style{mazes.Lattice, mazes.Varied} {
		t.Run(string(style), func(t *testing.T) { generateEverySmallSize(t, style) })
	}
}

func generateEverySmallSize(t *testing.T, style mazes.Style) {
	random := rand.New(rand.NewPCG(1, 2))
	for width := 5; width <= 36; width++ {
		for height := 5; height <= 36; height++ {
			o := mazes.GenerateOptions{Width: width, Height: height, Style: style, Seed: random.Uint64(), Tunnels: random.IntN(height/3 + 1)}
			room := 2*(width+height) - 14
			o.Ghosts = random.IntN(min(room, mazes.MaxGhosts) + 1)
			o.PowerPellets = min([]int{0, 1, 4, room}[random.IntN(4)], room-o.Ghosts)

			m, err := mazes.Generate(o)
			require.NoError(t, err)
			require.Equal(t, []int{width, height, len(m.Pellets()), o.PowerPellets, o.Ghosts}, counts(m), "%+v", o)
			require.Len(t, where(m, func(c mazes.Cell) bool { return m.Point(c).X == 0 && m.InTunnel(c) }), o.Tunnels)
			requireArcadeStyle(t, m)
			requireRoundTrip(t, m)
		}
	}
}

func TestGeneratedHouse(t *testing.T) {
	for _, m := range []*mazes.Maze{generate(t, 13, 11), generate(t, 14, 12), generate(t, 300, 201)} {
		var housed []bool
		for _, c := range m.GhostStarts() {
			housed = append(housed, m.InHouse(c))
		}
		assert.Equal(t, []bool{false, true, true, true}, housed)
		requireArcadeStyle(t, m)
	}
	assert.Equal(t, mazes.NoCell, generate(t, 12, 11).Home())
	assert.Equal(t, mazes.NoCell, generate(t, 13, 10).Home())
}

func TestSeedsGiveDifferentMazes(t *testing.T) {
	texts := map[string]bool{}
	o := mazes.DefaultGenerateOptions()
	for o.Seed = range 200 {
		m, err := mazes.Generate(o)
		require.NoError(t, err)
		texts[m.String()] = true
	}
	assert.Len(t, texts, 200)
}

func TestVariedWallsDiffer(t *testing.T) {
	walls := map[string]bool{}
	o := mazes.GenerateOptions{Width: 15, Height: 11, Ghosts: 4, PowerPellets: 4, Style: mazes.Varied}
	for o.Seed = range 1000 {
		m, err := mazes.Generate(o)
		require.NoError(t, err)
		requireArcadeStyle(t, m)
		walls[strings.Map(func(symbol rune) rune {
			if symbol == '%' {
				return symbol
			}
			return ' '
		}, m.String())] = true
	}
	assert.GreaterOrEqual(t, len(walls), 950)
}

// Configs name mazes by their seeds, so a style never changes its mazes.
func TestGeneratedMazesArePinned(t *testing.T) {
	for style, want := range map[mazes.Style]string{"": "f4b924dc12b2511f", mazes.Lattice: "f4b924dc12b2511f", mazes.Varied: "6029f8d3b6815b50"} {
		hash := sha256.New()
		for seed := range 40 {
			m, err := mazes.Generate(mazes.GenerateOptions{
				Width: 9 + seed/2, Height: 7 + seed/3, Seed: uint64(seed), Ghosts: 4, PowerPellets: 6, Tunnels: seed % 3, Style: style,
			})
			require.NoError(t, err)
			fmt.Fprint(hash, m)
		}
		assert.Equal(t, want, fmt.Sprintf("%.8x", hash.Sum(nil)), style)
	}
}

func TestGenerateRefusals(t *testing.T) {
	for want, o := range map[string]mazes.GenerateOptions{
		"width is 0, but must be from 5 to 1024":          {},
		"height is 1025, but must be from 5 to 1024":      {Width: 9, Height: 1025},
		"but must be from 5 to 1024":                      {Width: math.MaxInt, Height: math.MaxInt},
		"ghosts is 17, but must be from 0 to 16":          {Width: 21, Height: 21, Ghosts: 17},
		`style is "wild", but must be lattice or varied`:  {Width: 9, Height: 9, Style: "wild"},
		"ghosts is -1, but must be from 0 to 6":           {Width: 5, Height: 5, Ghosts: -1},
		"power_pellets is 4, but must be from 0 to 2":     {Width: 5, Height: 5, Ghosts: 4, PowerPellets: 4},
		"9x9 maze: tunnels is 4, but must be from 0 to 3": {Width: 9, Height: 9, Tunnels: 4},
	} {
		_, err := mazes.Generate(o)
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkGenerateLargest(b *testing.B) {
	for b.Loop() {
		generate(b, mazes.MaxSide, mazes.MaxSide)
	}
}
