package mazes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
)

func TestCellsAreNumberedInReadingOrder(t *testing.T) {
	m := parse(t,
		"%%%%",
		"%Po%",
		"%%.%",
		"%%%%")
	require.Equal(t, 3, m.Cells())
	assert.Equal(t, []mazes.Point{xy(1, 1), xy(2, 1), xy(2, 2)}, points(m, 0, 1, 2))
	assert.Equal(t, []mazes.Item{mazes.Empty, mazes.PowerPellet, mazes.Pellet}, []mazes.Item{m.Item(0), m.Item(1), m.Item(2)})
	assert.Equal(t, mazes.Cell(2), m.At(xy(2, 2)))
	assert.Equal(t, 2, m.Manhattan(2, 0))
	for _, p := range []mazes.Point{xy(0, 0), xy(-1, 1), xy(5, 0), xy(1, 4)} {
		assert.Equal(t, mazes.NoCell, m.At(p))
	}
}

func TestGhostsAreInBerkeleysOrder(t *testing.T) {
	m := parse(t,
		"%%%%%%",
		"%2G.1%",
		"%PG 4%",
		"%%%%%%")
	assert.Equal(t, []mazes.Point{xy(2, 2), xy(2, 1), xy(4, 1), xy(1, 1), xy(4, 2)}, points(m, m.GhostStarts()...))
}

func TestSlicesAreCopies(t *testing.T) {
	m := load(t, "small")
	for _, cells := range [][]mazes.Cell{m.Pellets(), m.PowerPellets(), m.GhostStarts()} {
		clear(cells)
	}
	assert.Equal(t, load(t, "small"), m)
}

func TestDoorsOnlyLetOut(t *testing.T) {
	m := parse(t,
		"%%%%%%%",
		"%P.-  %",
		"%%%%%%%")
	outside, door, inside := m.At(xy(2, 1)), m.At(xy(3, 1)), m.At(xy(4, 1))
	assert.Equal(t, door, m.Neighbour(outside, mazes.East))
	assert.Equal(t, mazes.NoCell, m.Next(outside, mazes.East))
	assert.Equal(t, "W", m.Exits(outside).String())
	assert.Equal(t, "EW", m.Exits(door).String())
	assert.Equal(t, door, m.Next(inside, mazes.West))
	assert.Equal(t, 2, m.Distance(inside, outside))
	assert.Equal(t, mazes.Unreachable, m.Distance(outside, inside))
	assert.True(t, m.InLine(outside, inside))
	assert.Equal(t, []mazes.Point{xy(3, 1), xy(4, 1), xy(5, 1)}, where(m, m.InHouse))
	assert.Equal(t, xy(5, 1), m.Point(m.Home()), "with no ghost in the house, its far end")

	open := m.WithoutDoors()
	assert.Equal(t, 2, open.Distance(outside, inside))
	assert.Equal(t, mazes.NoCell, open.Home())
	assert.Empty(t, where(open, open.InHouse))
}

func TestOpenBordersWrap(t *testing.T) {
	m := parse(t,
		"%%% %%%",
		" ..P%. ",
		"%%%.%%%",
		" ... %%",
		"%%% %%%")
	assert.Equal(t, m.At(xy(6, 1)), m.Next(m.At(xy(0, 1)), mazes.West))
	assert.Equal(t, m.At(xy(3, 0)), m.Next(m.At(xy(3, 4)), mazes.South))
	assert.Equal(t, mazes.NoCell, m.Next(m.At(xy(0, 3)), mazes.West), "a gap that faces a wall")
	assert.True(t, m.InLine(m.PacmanStart(), m.At(xy(5, 1))))
	assert.Equal(t, 5, m.Distance(m.PacmanStart(), m.At(xy(5, 1))))
	assert.Equal(t, []mazes.Point{xy(3, 0), xy(0, 1), xy(1, 1), xy(2, 1), xy(6, 1), xy(3, 4)}, where(m, m.InTunnel))
}

func TestNoCellIsItsOwnNeighbour(t *testing.T) {
	m := parse(t, "P..")
	assert.Equal(t, "EW", m.Exits(0).String())
}

func TestArcadeLandmarks(t *testing.T) {
	for _, name := range []string{"classic", "arcade"} {
		m := load(t, name)
		assert.Equal(t, xy(14, 23), m.Point(m.PacmanStart()))
		assert.Equal(t, []mazes.Point{xy(13, 11), xy(14, 15), xy(12, 15), xy(15, 15)}, points(m, m.GhostStarts()...))
		assert.Equal(t, []mazes.Point{xy(1, 3), xy(26, 3), xy(1, 23), xy(26, 23)}, points(m, m.PowerPellets()...))
		assert.Equal(t, []mazes.Point{xy(13, 12), xy(14, 12)}, where(m, m.IsDoor))
		assert.Equal(t, []mazes.Point{xy(12, 11), xy(15, 11), xy(12, 23), xy(15, 23)}, where(m, m.NoUp))
		assert.Equal(t, []mazes.Point{xy(12, 15), xy(13, 17)}, points(m, m.Home(), m.FruitCell()))
		assert.Len(t, where(m, m.InHouse), 20)
		for ghost, want := range []mazes.Point{xy(25, -2), xy(2, -2), xy(27, 31), xy(0, 31), xy(25, -2)} {
			assert.Equal(t, want, m.ScatterTarget(ghost))
		}
	}
	classic, arcade := load(t, "classic"), load(t, "arcade")
	assert.Empty(t, where(classic, classic.InTunnel))
	assert.Equal(t,
		where(arcade, func(c mazes.Cell) bool { return classic.At(arcade.Point(c)) == mazes.NoCell }),
		where(arcade, arcade.InTunnel))
}

func TestNoUpNeverShutsGhostsOut(t *testing.T) {
	m := parse(t,
		"%%%%%%%",
		"%%...%%",
		"%%.%.%%",
		"%..P..%",
		"%%%-%%%",
		"%%%G%%%",
		"%%%%%%%")
	assert.Empty(t, where(m, m.NoUp))
	assert.Equal(t, m.PacmanStart(), m.FruitCell(), "nothing lies behind the house")
}

func TestWithPelletsEverywhere(t *testing.T) {
	m := parse(t,
		"%%%%%%%%%%%",
		"%P o.G - % %",
		"%%%%%%%%%%%%")
	assert.Equal(t, lines(
		"%%%%%%%%%%%%",
		"%P.o.G.- % %",
		"%%%%%%%%%%%%"), m.WithPelletsEverywhere().String())
	assert.Len(t, m.Pellets(), 1)
}

func TestRandomMazesSurviveTheirText(t *testing.T) {
	for seed := range uint64(300) {
		m := mazetest.Random(seed)
		requireRoundTrip(t, m)
		requireRoundTrip(t, m.WithoutDoors())
		requireRoundTrip(t, m.WithPelletsEverywhere())
	}
}

func TestInLineAgreesWithLookingAlongEachCorridor(t *testing.T) {
	for seed := range uint64(100) {
		m := mazetest.Random(seed)
		for from := range mazes.Cell(m.Cells()) {
			seen := map[mazes.Cell]bool{from: true}
			for move := range mazes.Directions.All() {
				for c := m.Neighbour(from, move); c != mazes.NoCell && c != from; c = m.Neighbour(c, move) {
					seen[c] = true
				}
			}
			require.Equal(t,
				where(m, func(c mazes.Cell) bool { return seen[c] }),
				where(m, func(c mazes.Cell) bool { return m.InLine(from, c) }), "seed %d", seed)
		}
	}
}
