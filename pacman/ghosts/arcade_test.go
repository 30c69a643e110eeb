package ghosts_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/reference"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestArcadeGhostsMakeEveryDecisionRecordedFromPacBot(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(reference.Read(t, "pacbot/ghost-moves.jsonl")), "\n")
	require.Len(t, lines, 2250)
	maze, chasing := fixture.Maze(t, "classic"), rules.PacBot()
	chasing.Paces[0].Schedule = nil
	team := chasing.Ghosts.Team
	models := map[string]pacman.Model{
		"chase":   newEnv(t, chasing, maze, team...).Model(),
		"scatter": newEnv(t, rules.PacBot(), maze, team...).Model(), // a game begins with a scatter phase
	}
	cell := func(p [2]int) mazes.Cell { return at(maze, p[0], p[1]) }
	move := func(letter string) mazes.Move { return mazes.Move(strings.Index("NESW", letter)) }

	for _, line := range lines {
		var row struct {
			Ghost, Mode, Heading, Move string
			At, Pacman, Blinky         [2]int
			PacmanHeading              string `json:"pacman_heading"`
		}
		require.NoError(t, json.Unmarshal([]byte(line), &row))
		i := slices.IndexFunc(team, func(b pacman.Behaviour) bool { return b.Name == row.Ghost })
		model := models[row.Mode]
		w := model.Start()
		require.NoError(t, w.SetPacman(cell(row.Pacman), move(row.PacmanHeading)))
		require.NoError(t, w.SetGhost(0, pacman.GhostState{Cell: cell(row.Blinky)}))
		require.NoError(t, w.SetGhost(i, pacman.GhostState{Cell: cell(row.At), Heading: move(row.Heading), Wait: -1}))

		require.Equal(t, pacman.Ghost(i), model.Turn(&w))
		require.Equal(t, evenly(t, row.Move), model.Odds(&w), line)
	}
}

// arcadeTarget is each ghost's target, written as its description reads.
func arcadeTarget(maze *mazes.Maze, ghost int, view pacman.View) mazes.Point {
	if view.Mode == pacman.Scatter || view.Pacman == mazes.NoCell {
		return maze.ScatterTarget(ghost)
	}
	him, way := maze.Point(view.Pacman), view.PacmanHeading.Offset()
	if view.PacmanHeading == north {
		way.X = -1
	}
	switch here, leader, back := maze.Point(view.Cell), maze.Point(view.Leader), view.Heading.Reverse().Offset(); {
	case ghost == 1:
		return mazes.Point{X: him.X + 4*way.X, Y: him.Y + 4*way.Y}
	case ghost == 2:
		return mazes.Point{X: 2*(him.X+2*way.X) - leader.X, Y: 2*(him.Y+2*way.Y) - leader.Y}
	case ghost == 3 && squared(mazes.Point{X: here.X + back.X, Y: here.Y + back.Y}, him) < 64:
		return maze.ScatterTarget(ghost)
	default:
		return him
	}
}

func squared(a, b mazes.Point) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }

func TestArcadeGhostsStepNearestToTheirTargets(t *testing.T) {
	maze, random := fixture.Maze(t, "arcade"), dice.New(1)
	for _, ties := range [][4]mazes.Move{{north, west, south, east}, {east, north, west, south}} {
		for i, ghost := range []pacman.Behaviour{ghosts.Blinky(), ghosts.Pinky(), ghosts.Inky(), ghosts.Clyde()} {
			policy := ghost.New(pacman.Setting{Maze: maze, Ghost: i, Ties: ties})
			for range 3000 {
				view := randomView(random, maze)
				view.Mode = pacman.Mode(random.IntN(2))
				target, here := arcadeTarget(maze, i, view), maze.Point(view.Cell)
				distance := func(move mazes.Move) int {
					return squared(mazes.Point{X: here.X + move.Offset().X, Y: here.Y + move.Offset().Y}, target)
				}
				legal := slices.DeleteFunc(slices.Clone(ties[:]), func(move mazes.Move) bool { return !view.Legal.Has(move) })
				want := slices.MinFunc(legal, func(a, b mazes.Move) int { return distance(a) - distance(b) })
				require.Equal(t, mazes.Only(want), policy.Choose(view), "%s: %+v", ghost.Name, view)
			}
		}
	}
}

func TestArcadeGhostsActOnWherePacmanWasWhenTheyArrived(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%%",
		"%P....%",
		"%%% %%%",
		"%%%G%%%",
		"%%%%%%%")
	model := newEnv(t, rules.Berkeley(), maze, ghosts.Blinky()).Model()
	w := model.Start()
	model.Advance(&w, stop, 0)
	model.Advance(&w, stop, 0)
	require.Equal(t, at(maze, 3, 1), w.Ghost(0).Cell)

	require.NoError(t, w.SetPacman(at(maze, 5, 1), east))
	model.Apply(&w, stop)
	assert.Equal(t, evenly(t, "W"), model.Odds(&w))
}

func TestScaredArcadeGhostsPanicOrAvoid(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%%",
		"%%% %%%",
		"%P.G  %",
		"%%% %%%",
		"%%%%%%%")
	r, scared := rules.Berkeley(), pacman.GhostState{Heading: north, Scared: 5}
	// The way back is barred, so its quarter passes clockwise to the west.
	assert.Equal(t, pacman.Odds{north: 0.25, east: 0.25, west: 0.5}, oddsAtStart(t, newEnv(t, r, maze, ghosts.Pinky()), scared, east))
	r.Fright.Avoids = true
	assert.Equal(t, evenly(t, "NE"), oddsAtStart(t, newEnv(t, r, maze, ghosts.Pinky()), scared, east))
}
