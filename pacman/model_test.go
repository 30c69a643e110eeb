package pacman_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

func TestEveryActorAlwaysHasAMoveAndItsOddsSumToOne(t *testing.T) {
	eachRandomGame(t, 400, func(g randomGame) {
		model := g.Model()
		for w := model.Start(); !w.Over() && w.Steps() < 60; {
			legal, total := model.Legal(&w), 0.0
			require.NotZero(t, legal)
			for move, chance := range model.Odds(&w) {
				require.True(t, chance == 0 || chance > 0 && legal.Has(mazes.Move(move)))
				total += chance
			}
			require.InDelta(t, 1, total, 1e-12)
			possible := model.Odds(&w).Possible()
			require.True(t, possible != 0 && possible&^legal == 0)
			model.Apply(&w, legal.Pick(g.random.Uint32()))
		}
	})
}

func TestOddsMatchSampledFrequencies(t *testing.T) {
	room := fixture.Maze(t,
		"%%%%%%%%%",
		"%       %",
		"%  G G  %",
		"%       %",
		"%.P     %",
		"%%%%%%%%%")
	const samples = 20_000
	for _, behaviour := range ghosts.All() {
		r := plainRules(behaviour)
		r.Ghosts.Sight = pacman.CorridorSight
		if behaviour.Name == "directional" {
			r.Ghosts.Sight = pacman.FullSight
		}
		env := fixture.Env(t, r, room)
		// Both ghosts at once, so that dice which go together would show.
		want := map[[2]mazes.Cell]float64{}
		spread(env.Model(), env.Model().Start(), mazes.Stop, 1, want)
		got := map[[2]mazes.Cell]float64{}
		for seed := range uint64(samples) {
			s, _ := env.Step(env.Reset(seed), mazes.Stop)
			got[[2]mazes.Cell{s.Ghost(0).Cell, s.Ghost(1).Cell}] += 1.0 / samples
		}
		assert.Len(t, got, len(want), behaviour.Name)
		for cells, chance := range want {
			assert.InDelta(t, chance, got[cells], 1e-9+4.5*math.Sqrt(chance*(1-chance)/samples), behaviour.Name)
		}
	}
}

// spread adds up the chance of each place of two ghosts at the end of the step.
func spread(model pacman.Model, w pacman.World, move mazes.Move, chance float64, places map[[2]mazes.Cell]float64) {
	if model.Apply(&w, move); model.Turn(&w) == pacman.Pacman {
		places[[2]mazes.Cell{w.Ghost(0).Cell, w.Ghost(1).Cell}] += chance
		return
	}
	for move, odds := range model.Odds(&w) {
		if odds > 0 {
			spread(model, w, mazes.Move(move), chance*odds, places)
		}
	}
}

func TestTurnsGoByDueTickThenByOrder(t *testing.T) {
	r := plainRules(pusher(mazes.Stop))
	r.Paces[0].Pacman, r.Paces[0].Ghosts = 4, []int{6, 3}
	model := fixture.Env(t, r, corridor(t, ".P 12")).Model()
	var turns []pacman.Actor
	for w := model.Start(); w.Steps() < 4; model.Apply(&w, mazes.Stop) {
		turns = append(turns, model.Turn(&w))
	}
	//                              tick 0        3  4  6     8  9  12
	assert.Equal(t, []pacman.Actor{0, 1, 2, 2, 0, 1, 2, 0, 2, 0}, turns)
}

func TestAPolicysBadAnswersAreTamed(t *testing.T) {
	for name, c := range map[string]struct {
		policy pacman.Policy
		want   pacman.Odds
	}{
		"an illegal choice": {pacman.Policy{Choose: func(pacman.View) mazes.Moves { return mazes.Only(mazes.North) }}, pacman.Odds{0, 0.5, 0, 0.5}},
		"loose weights":     {pacman.Policy{Weigh: func(pacman.View) pacman.Odds { return pacman.Odds{9, 3, 9, 1} }}, pacman.Odds{0, 0.75, 0, 0.25}},
		"NaN and negative":  {pacman.Policy{Weigh: func(pacman.View) pacman.Odds { return pacman.Odds{0, math.NaN(), 0, -1} }}, pacman.Odds{0, 0.5, 0, 0.5}},
		"infinity":          {pacman.Policy{Weigh: func(pacman.View) pacman.Odds { return pacman.Odds{0, math.Inf(1)} }}, pacman.Odds{0, 1}},
	} {
		behaviour := pacman.Behaviour{New: func(pacman.Setting) pacman.Policy { return c.policy }}
		model := fixture.Env(t, plainRules(behaviour), corridor(t, ".P G ")).Model()
		w := model.Start()
		model.Apply(&w, mazes.Stop)
		assert.Equal(t, c.want, model.Odds(&w), name)
	}
}

// pacBuzz hung when the middle one of three ghosts in a corridor could not move.
func TestThreeGhostsInARowDoNotHang(t *testing.T) {
	env := fixture.Env(t, plainRules(ghosts.Wanderer()), corridor(t, ".P%GGG"))
	s := env.Reset(0)
	for range 50 {
		before := s
		env.StepInPlace(&s, mazes.Stop)
		for i := range 3 {
			require.NotEqual(t, before.Ghost(i).Cell, s.Ghost(i).Cell)
		}
	}
}
