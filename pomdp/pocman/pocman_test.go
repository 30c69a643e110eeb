package pocman

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
)

func mustNew(t testing.TB, maze string) *Game {
	g, err := New(maze)
	require.NoError(t, err)
	return g
}

func TestTheMazesHaveThePublishedCounts(t *testing.T) {
	for maze, want := range map[string][4]int{"micro": {40, 40, 0, 1}, "mini": {66, 62, 0, 3}, "full": {189, 153, 4, 4}} {
		g := mustNew(t, maze)
		assert.Equal(t, want, [4]int{len(g.cells), g.seeded.len(), g.pills.len(), g.ghosts}, maze)
	}
	_, err := New("ful")
	assert.ErrorContains(t, err, `did you mean "full"?`)
}

// scene returns a state of the full maze with food only in a far corner.
func scene(g *Game, pocman point, ghosts ...point) State {
	s := g.Start(dice.New(1))
	s.pocman, s.food, s.foodLeft = g.cellAt(pocman), only(g.cellAt(point{16, 18})), 1
	for i, at := range ghosts {
		s.ghosts[i] = ghostAt(g.cellAt(at), noHeading)
	}
	return s
}

func TestTheLastFoodIsSmeltAndEndsTheEpisode(t *testing.T) {
	g := mustNew(t, "full")
	s := scene(g, point{15, 18})
	observation, reward, done := g.Step(&s, East, dice.New(1))
	assert.Equal(t, uint64(SmellsFood|CanMove<<South|CanMove<<West), observation)
	assert.Equal(t, 999.0, reward)
	assert.True(t, done)
	assert.False(t, s.Died())
}

func TestTheWrapRowJoinsTheEdgesButHidesAGhost(t *testing.T) {
	g := mustNew(t, "full")
	s := scene(g, point{0, 10}, point{2, 10})
	observation, reward, _ := g.Step(&s, West, dice.New(1))
	assert.Equal(t, point{16, 10}, g.cells[s.pocman].point)
	assert.Equal(t, uint64(CanMove<<East|CanMove<<West), observation)
	assert.Equal(t, -1.0, reward)
}

func TestAPillProtectsForFourteenSteps(t *testing.T) {
	g, random := mustNew(t, "full"), dice.New(1)
	for steps, want := range map[int]float64{14: -1 - 25 + 25, 15: -1 - 25 - 100} {
		s := scene(g, point{1, 4})
		s.food, s.foodLeft = s.food.or(g.pills), 5
		_, reward, _ := g.Step(&s, West, random)
		require.Equal(t, 9.0, reward)
		for step := 1; step <= steps; step++ {
			if s.ghosts = g.startTeam; step == steps {
				s.ghosts[0] = ghostAt(s.pocman, noHeading)
			}
			_, reward, _ = g.Step(&s, West, random) // into the wall
		}
		assert.Equal(t, want, reward)
	}
}

func TestOnlyTheLastGhostInContactIsEaten(t *testing.T) {
	g := mustNew(t, "full")
	s := scene(g, point{1, 0}, point{2, 0}, point{2, 0})
	s.power = 5
	_, reward, _ := g.Step(&s, East, dice.New(1))
	assert.Equal(t, 24.0, reward)
	assert.NotEqual(t, g.eatenGhost, s.ghosts[0])
	assert.Equal(t, g.eatenGhost, s.ghosts[1])
}
