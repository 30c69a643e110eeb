package pacman_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

func checkObservation(t *testing.T, env *pacman.Env, s pacman.State, viewer pacman.Actor) {
	obs := env.Observe(s, viewer)
	for cell := range mazes.Cell(s.Maze().Cells()) {
		want := mazes.Empty
		if obs.Sees(cell) || obs.Sight() == pacman.FullSight {
			want = s.Item(cell)
		}
		if want != obs.Item(cell) {
			require.Equal(t, want, obs.Item(cell), "cell %d", cell)
		}
	}
	if obs.Sight() == pacman.FullSight {
		require.Equal(t, fingerprint(&s.World), fingerprint(&obs.World))
		return
	}
	for i := range s.Ghosts() {
		want := s.Ghost(i)
		if !obs.Sees(want.Cell) {
			want = pacman.AbsentGhost()
		} else if pacman.Ghost(i) != viewer {
			want.Memory = 0
		}
		require.Equal(t, want, obs.Ghost(i))
	}
	require.Equal(t, obs.Sees(s.Pacman()), obs.Pacman() == s.Pacman())
	require.Equal(t, [3]int{s.Score(), s.Lives(), s.PelletsLeft()}, [3]int{obs.Score(), obs.Lives(), obs.PelletsLeft()})
}

func TestAnActorSeesWhatIsInSightAndNoMore(t *testing.T) {
	eachRandomGame(t, 200, func(g randomGame) {
		g.steps(func(_ pacman.State, _ mazes.Move, s pacman.State, _ pacman.Result) {
			checkObservation(t, g.Env, s, pacman.Actor(g.random.IntN(s.Ghosts()+2)))
		})
	})
}

func TestSightInAMazeTooLargeForTables(t *testing.T) {
	options := mazes.DefaultGenerateOptions()
	options.Width, options.Height, options.Tunnels = 121, 101, 3
	maze, err := mazes.Generate(options)
	require.NoError(t, err)
	for _, sight := range []pacman.Sight{pacman.CorridorSight, pacman.Radius(12)} {
		r := plainRules(pusher(mazes.North))
		r.Pacman.Sight, r.Ghosts.Sight = sight, sight
		env := fixture.Env(t, r, maze)
		s := env.Reset(0)
		play(t, env, &s, "WWWSSSEEE")
		checkObservation(t, env, s, pacman.Pacman)
		checkObservation(t, env, s, pacman.Ghost(0))
	}
}

func TestWhatEachSightShows(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%%",
		"%.....%",
		"%.%.%.%",
		"..%P...",
		"%.%%%.%",
		"%.....%",
		"%%%%%%%")
	for sight, want := range map[pacman.Sight][]mazes.Point{
		pacman.CorridorSight: {{X: 3, Y: 1}, {X: 3, Y: 2}, {X: 0, Y: 3}, {X: 1, Y: 3}, {X: 4, Y: 3}, {X: 5, Y: 3}, {X: 6, Y: 3}},
		pacman.Radius(2):     {{X: 3, Y: 1}, {X: 3, Y: 2}, {X: 1, Y: 3}, {X: 4, Y: 3}, {X: 5, Y: 3}, {X: 3, Y: 5}},
		pacman.Radius(0):     nil,
	} {
		r := plainRules()
		r.Pacman.Sight = sight
		env := fixture.Env(t, r, maze)
		obs := env.Observe(env.Reset(0), pacman.Pacman)
		var seen []mazes.Point
		for cell := range obs.Items() {
			seen = append(seen, maze.Point(cell))
		}
		assert.Equal(t, want, seen, sight)
	}
}

func TestStatesThatDifferOutOfSightLookTheSame(t *testing.T) {
	r := plainRules(pusher(mazes.Stop))
	r.Pacman.Sight = pacman.CorridorSight
	maze := fixture.Maze(t, "classic")
	env := fixture.Env(t, r, maze)
	at := func(x, y int) mazes.Cell { return maze.At(mazes.Point{X: x, Y: y}) }

	a, b := env.Reset(1), env.Reset(2)
	require.NoError(t, a.SetItems(func(cell mazes.Cell) bool { return cell != at(1, 1) }))
	require.NoError(t, b.SetItems(func(cell mazes.Cell) bool { return cell != at(26, 29) }))
	require.NoError(t, b.SetGhost(2, pacman.GhostState{Cell: at(6, 5), Heading: mazes.South, Wait: 3}))
	assert.True(t, env.Observe(a, pacman.Pacman) == env.Observe(b, pacman.Pacman))

	require.NoError(t, b.SetGhost(2, pacman.GhostState{Cell: at(18, 23)}))
	assert.False(t, env.Observe(a, pacman.Pacman) == env.Observe(b, pacman.Pacman))
}

func TestTheSensorErrsAsItsOddsSay(t *testing.T) {
	r := plainRules(pusher(mazes.Stop))
	r.Pacman.Sensor = true
	env := fixture.Env(t, r, corridor(t, ".P  G"))
	const samples = 20_000
	counts := make([]float64, 12)
	s := env.Reset(0)
	for range samples {
		env.StepInPlace(&s, mazes.Stop)
		obs := env.Observe(s, pacman.Pacman)
		reading, _ := obs.Reading(0)
		counts[reading]++
	}
	total := 0.0
	for reading, count := range counts {
		chance := pacman.ReadingOdds(reading, 3)
		assert.InDelta(t, chance, count/samples, 4.5*math.Sqrt(chance*(1-chance)/samples), "reading %d", reading)
		total += chance
	}
	assert.InDelta(t, 1, total, 1e-12)

	ghost := env.Observe(s, pacman.Ghost(0))
	_, ok := ghost.Reading(0)
	assert.False(t, ok, "the sensor is Pac-Man's")
}

func TestSightCellsAreThoseItSees(t *testing.T) {
	eachRandomGame(t, 100, func(g randomGame) {
		maze := g.Model().Maze(0)
		from := mazes.Cell(g.random.IntN(maze.Cells()))
		for _, sight := range []pacman.Sight{pacman.FullSight, pacman.CorridorSight, pacman.Radius(3)} {
			var want []mazes.Cell
			for cell := range mazes.Cell(maze.Cells()) {
				if sight.Sees(maze, from, cell) {
					want = append(want, cell)
				}
			}
			require.Equal(t, want, slices.Sorted(sight.Cells(maze, from)))
		}
	})
}

func TestParseSight(t *testing.T) {
	for text, want := range map[string]pacman.Sight{
		"full": pacman.FullSight, " Corridor": pacman.CorridorSight, "0": pacman.Radius(0), "radius 5": pacman.Radius(5),
	} {
		sight, err := pacman.ParseSight(text)
		require.NoError(t, err)
		assert.Equal(t, want, sight)
		again, err := pacman.ParseSight(sight.String())
		require.NoError(t, err)
		assert.Equal(t, want, again)
	}
	for _, text := range []string{"", "fulll", "-1", "2.5"} {
		_, err := pacman.ParseSight(text)
		assert.ErrorContains(t, err, "use full, corridor or a radius")
	}
}
