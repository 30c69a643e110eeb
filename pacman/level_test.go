package pacman_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

func TestPlayResumesAfterADeathWithPelletsKept(t *testing.T) {
	r := plainRules(pusher(mazes.West))
	r.Lives = 2
	env := fixture.Env(t, r, corridor(t, ".P.  G"))
	s := env.Reset(0)
	start := s
	result := play(t, env, &s, "EE")
	assert.True(t, result.Died)
	assert.False(t, result.Terminated)
	assert.Equal(t, 1, s.Lives())
	assert.Equal(t, 1, s.PelletsLeft())
	assert.Equal(t, start.Pacman(), s.Pacman())
	assert.Equal(t, start.Ghost(0), s.Ghost(0))
	assert.True(t, play(t, env, &s, "EE").Terminated)
}

func TestLevelsGoRoundTheMazesWithFasterGhosts(t *testing.T) {
	r := plainRules(pusher(mazes.Stop))
	r.Levels, r.Scores.Clear, r.Ghosts.LevelSpeedUp, r.Paces[0].Ghosts = 3, 1000, 50, []int{12}
	env := fixture.Env(t, r, corridor(t, "P.%G"), corridor(t, "P..%GG"))
	s := env.Reset(0)
	for level, want := range []struct{ pellets, ghosts, period int }{{1, 1, 12}, {2, 2, 8}, {1, 1, 6}} {
		require.Equal(t, level, s.Level())
		assert.Equal(t, want.pellets, s.PelletsLeft())
		assert.Equal(t, want.ghosts, s.Ghosts())
		assert.Equal(t, want.period, s.GhostPeriod(0))
		assert.True(t, play(t, env, &s, strings.Repeat("E", want.pellets)).Cleared)
	}
	assert.Equal(t, pacman.Won, s.Outcome())
	assert.Equal(t, 3040, s.Score())
}

func TestWhetherPowerPelletsMustBeEaten(t *testing.T) {
	for count, want := range map[bool]pacman.Outcome{true: pacman.Running, false: pacman.Won} {
		r := plainRules()
		r.Board.PowerPelletsCount = count
		env := fixture.Env(t, r, corridor(t, "P.o"))
		s := env.Reset(0)
		play(t, env, &s, "E")
		assert.Equal(t, want, s.Outcome())
	}
}

func TestEatingSlowsPacman(t *testing.T) {
	r := plainRules()
	r.Pacman.PelletDelay, r.Pacman.PowerPelletDelay, r.Paces[0].Pacman, r.Paces[0].PacmanPowered = 1, 3, 5, 4
	env := fixture.Env(t, r, corridor(t, "P .o ."))
	s := env.Reset(0)
	var ticks []int
	for range 4 {
		play(t, env, &s, "E")
		ticks = append(ticks, s.Tick())
	}
	assert.Equal(t, []int{5, 5 + 6, 11 + 7, 18 + 4}, ticks)
}

func TestCornersSlowGhosts(t *testing.T) {
	ring := fixture.Maze(t,
		"%%%%%%%%",
		"%.P%G  %",
		"%%%% % %",
		"%%%%   %",
		"%%%%%%%%")
	lap := func(delay int) int {
		r := plainRules(ghosts.Random())
		r.Ghosts.CornerDelay = delay
		env := fixture.Env(t, r, ring)
		s, _ := env.Step(env.Reset(0), mazes.Stop)
		for s.Ghost(0).Cell != ring.GhostStarts()[0] {
			env.StepInPlace(&s, mazes.Stop)
		}
		return s.Tick()
	}
	assert.Equal(t, 8, lap(0))
	assert.Equal(t, 8+3*2, lap(2))
}

func TestGhostsHurryAsTheBoardEmpties(t *testing.T) {
	for elroy, second := range map[bool][]int{false: {9, 7, 7, 5}, true: {9, 9, 9, 9}} {
		r := plainRules(pusher(mazes.Stop))
		r.Ghosts.Elroy, r.Paces[0].Ghosts = elroy, []int{9}
		r.Paces[0].Hurry = []pacman.Hurry{{ItemsLeft: 3, Period: 7}, {ItemsLeft: 1, Period: 5}}
		env := fixture.Env(t, r, corridor(t, "P....%GG"))
		s := env.Reset(0)
		for step, first := range []int{9, 7, 7, 5} {
			assert.Equal(t, []int{first, second[step]}, []int{s.GhostPeriod(0), s.GhostPeriod(1)})
			play(t, env, &s, "E")
		}
	}
}

func TestGhostsLeaveTheHouseByTheShortestWay(t *testing.T) {
	maze := fixture.Maze(t, "classic")
	env := fixture.Env(t, plainRules(ghosts.Random()), maze)
	for seed := range uint64(20) {
		s := env.Reset(seed)
		play(t, env, &s, "....")
		assert.Equal(t, mazes.Point{X: 14, Y: 11}, maze.Point(s.Ghost(1).Cell))
		play(t, env, &s, ".")
		for i := range s.Ghosts() {
			assert.False(t, maze.InHouse(s.Ghost(i).Cell))
		}
	}
}

// Above 511 items, the set of items is a tree whose chunks are shared between states.
func TestALargeBoardKeepsEveryStatesItems(t *testing.T) {
	const width, height = 90, 80
	rows := []string{strings.Repeat("%", width+2)}
	for range height {
		rows = append(rows, "%"+strings.Repeat(".", width)+"%")
	}
	rows[1] = "%P" + rows[1][2:]
	env := fixture.Env(t, plainRules(), fixture.Maze(t, append(rows, rows[0])...))

	s := env.Reset(0)
	var history []pacman.State
	for x := 0; !s.Done(); x++ { // down and up the columns, across all chunks
		play(t, env, &s, strings.Repeat("SN"[x%2:x%2+1], height-1))
		history = append(history, s)
		play(t, env, &s, "E")
	}
	require.Len(t, history, width)
	for x, old := range history {
		left := 0
		for cell := range old.Items() {
			if left++; column(&old.World, cell) <= x+1 || old.Item(cell) != mazes.Pellet {
				require.Failf(t, "a pellet came back", "column %d, cell %d", x, cell)
			}
		}
		require.Equal(t, (width-x-1)*height, left)
		require.Equal(t, left, old.PelletsLeft())
	}
}
