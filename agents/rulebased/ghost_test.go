package rulebased_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newGhost(t *testing.T, options rulebased.Options) pacman.Behaviour {
	t.Helper()
	ghost, err := rulebased.NewGhost(options)
	require.NoError(t, err)
	return ghost
}

func TestTrackerFileAnswersEveryViewLikeTheTracker(t *testing.T) {
	maze, ruled := fixture.Maze(t, "drools"), newGhost(t, rulebased.Options{File: "examples/tracker.yaml"})
	for _, ties := range [][4]mazes.Move{{north, east, south, west}, {east, north, west, south}} {
		setting := pacman.Setting{Maze: maze, Ties: ties}
		want, got := ghosts.Tracker().New(setting), ruled.New(setting)
		for cell := range mazes.Cell(maze.Cells()) {
			for him := mazes.NoCell; him < mazes.Cell(maze.Cells()); him++ {
				for i := range uint8(15) {
					view := pacman.View{Cell: cell, Pacman: him, Heading: mazes.Move(i % 5), Mode: pacman.Mode(i / 5), Legal: maze.Exits(cell).With(stop)}
					if want.Choose(view) != got.Choose(view) {
						t.Fatalf("%+v: the file moves %v, and the tracker %v", view, got.Choose(view), want.Choose(view))
					}
				}
			}
		}
	}
}

func TestTrackerFilePlaysTheTrackersGames(t *testing.T) {
	ruled := newGhost(t, rulebased.DefaultOptions())
	for seed := range uint64(100) {
		r, maze, random := rules.All()[seed%5], mazetest.Random(seed), dice.New(seed)
		r.Lives, r.MaxSteps, r.Ghosts.Team = 10, 100, []pacman.Behaviour{ghosts.Tracker()}
		builtIn := fixture.Env(t, r, maze)
		r.Ghosts.Team = []pacman.Behaviour{ruled}
		fromFile := fixture.Env(t, r, maze)
		for want, got := builtIn.Reset(seed), fromFile.Reset(seed); !want.Done(); {
			move := mazes.Move(random.IntN(5))
			require.Equal(t, builtIn.StepInPlace(&want, move), fromFile.StepInPlace(&got, move))
			require.Equal(t, want.AppendKey(nil), got.AppendKey(nil), "seed %d, step %d", seed, want.Steps())
		}
	}
}

func TestFactsOfAGhost(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%",
		"%P.  %",
		"%%%% %",
		"%    %",
		"%%%%%%")
	at := func(x, y int) mazes.Cell { return maze.At(mazes.Point{X: x, Y: y}) }
	seen := pacman.View{Cell: at(3, 3), Heading: east, Legal: mazes.Only(east).With(west), Pacman: at(2, 1), PacmanHeading: west, Leader: at(4, 2), Mode: pacman.Flee}
	blind := seen
	blind.Pacman, blind.PacmanHeading, blind.Leader, blind.Mode = mazes.NoCell, stop, mazes.NoCell, pacman.Scatter
	for condition, view := range map[string]pacman.View{
		"x == 3 and y == 3 and heading == east and number == 2 and scared and not scattering":     seen,
		"pacman.seen and pacman.x == 2 and pacman.y == 1 and pacman.dx == -1 and pacman.dy == -2": seen,
		"pacman.heading == west and pacman.heading.dx == -1 and pacman.heading.dy == 0":           seen,
		"pacman.distance == 5 and move.pacman_distance == 4 and leader.x == 4 and leader.y == 2":  seen,
		"corner.x < width / 2 and corner.y < 0 and scattering and not scared":                     blind,
		"not pacman.seen and pacman.x == -1 and pacman.dx == 0 and pacman.heading == stop":        blind,
		"pacman.distance == far and move.pacman_distance == far and leader.x == -1":               blind,
	} {
		ghost := newGhost(t, rulebased.Options{Text: "rules:\n- move: east\n  when: " + condition})
		assert.Equal(t, mazes.Only(east), ghost.New(pacman.Setting{Maze: maze, Ghost: 1}).Choose(view), condition)
	}
}

func TestAGhostDeclaresWhatItsRulesRead(t *testing.T) {
	ambusher := newGhost(t, rulebased.Options{File: "examples/ambusher.yaml"})
	ambusher.New = nil
	assert.Equal(t, pacman.Behaviour{Name: "ambusher"}, ambusher)

	follower := newGhost(t, rulebased.Options{Text: "{reverses: true, rules: [{salience: -abs(leader.y - move.y)}]}"})
	follower.New = nil
	assert.Equal(t, pacman.Behaviour{Name: "rulebased", Reverses: true, ReadsLeader: true, IgnoresPacmanHeading: true}, follower)
}

func TestAGhostDecidesWithoutAllocating(t *testing.T) {
	maze := fixture.Maze(t, "classic")
	policy := newGhost(t, rulebased.Options{File: "examples/ambusher.yaml"}).New(pacman.Setting{Maze: maze})
	view := pacman.View{Pacman: maze.PacmanStart(), Legal: maze.Exits(0)}
	assert.Zero(t, testing.AllocsPerRun(1000, func() { policy.Choose(view) }))
}
