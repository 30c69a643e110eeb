package greedy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func weighing(costs ...float64) greedy.Options {
	return with(func(o *greedy.Options) { o.WeighGhosts, o.GhostCosts = true, costs })
}

func TestBuzzWinsMostGames(t *testing.T) {
	assert.GreaterOrEqual(t, outcomes(t, classic(t, rules.PacBuzz()), greedy.DefaultBuzzOptions(), 200)[pacman.Won], 100)
}

func TestBuzzClearsAnyEmptyMaze(t *testing.T) {
	r := ghostless()
	r.MaxSteps = 5000
	for seed := range uint64(300) {
		env, err := pacman.New(r, mazetest.Random(seed), mazetest.Random(seed+1000))
		require.NoError(t, err)
		require.Equal(t, 1, outcomes(t, env, greedy.DefaultBuzzOptions(), 1)[pacman.Won], "seed %d", seed)
	}
}

func TestWeighingEscapesBetweenTwoGhosts(t *testing.T) {
	assert.Equal(t, mazes.North, newScene(t, paced(1), weighing(300), `
%%%%%%%%
%%.%%%%%
%% %%%%%
%GP   G%
%%%%%%%%`).act())
}

func TestEachGhostHasItsOwnCost(t *testing.T) {
	const layout = `
%%%%%%%%%
%1 .P. 2%
%%%%%%%%%`
	assert.Equal(t, mazes.East, newScene(t, paced(1), weighing(20, 10), layout).act())
	assert.Equal(t, mazes.West, newScene(t, paced(1), weighing(10, 20), layout).act())
}

func TestNoticesATrap(t *testing.T) {
	const deadEnd = `
%%%%%%%%%%%%%%%%%%%%%
%%%%%%.%%%%%%%%%%%%%%
%%%%%%.%%%%%%%%%%%%%%
%%%%%%.%%%%%%%%%%%%%%
%G    P            .%
%%%%%%%%%%%%%%%%%%%%%`
	assert.Equal(t, mazes.East, newScene(t, paced(1), weighing(300), deadEnd).act())
	assert.Equal(t, mazes.North, newScene(t, paced(4), weighing(300), deadEnd).act(), "a slow ghost leaves time to get out")

	const rescue = `
%%%%%%%%%%%%%%%%%%%%%
%%%%%%o%%%%%%%%%%%%%%
%%%%%%.%%%%%%%%%%%%%%
%%%%%%.%%%%%%%%%%%%%%
%G    P            .%
%%%%%%%%%%%%%%%%%%%%%`
	assert.Equal(t, mazes.North, newScene(t, paced(1), weighing(300), rescue).act(), "a power pellet is a way out")
}

func TestRemembersAGhostRoundTheCorner(t *testing.T) {
	// Pac-Man ducks out of the corridor for two steps. The pellet lures him back.
	valueOfReturn := func(remember bool, steps int) float64 {
		options := weighing(300)
		options.RememberGhosts, options.GhostMemory = remember, steps
		s := newScene(t, paced(1), options, `
%%%%%%%%%
%%%%% %%%
%%%%% %%%
%%%%% %%%
%G   P .%
%%%%%%%%%`)
		s.face(0, mazes.East)
		s.force("NN")
		return s.value(mazes.South)
	}
	assert.Less(t, valueOfReturn(true, 2), -10.0)
	assert.GreaterOrEqual(t, valueOfReturn(true, 1), 0.0, "the memory has run out")
	assert.GreaterOrEqual(t, valueOfReturn(false, 2), 0.0)
}

func TestExpectsAnUnseenGhostToLeaveTheHouse(t *testing.T) {
	valueOfTheDoorway := func(remember bool) float64 {
		options := weighing(300)
		options.RememberGhosts = remember
		s := newScene(t, paced(1), options, `
%%%%%%%%%
%.   P .%
%%%%-%%%%
%%%G  %%%
%%%%%%%%%`)
		s.force("..")
		obs := s.model.Observe(&s.World, pacman.Pacman)
		require.Equal(t, pacman.Absent, obs.Ghost(0).Status)
		return s.value(mazes.West)
	}
	assert.Less(t, valueOfTheDoorway(true), -250.0)
	assert.Positive(t, valueOfTheDoorway(false))
}

func TestRemembersPelletsRoundTheCorner(t *testing.T) {
	const layout = `
%%%%%%%%%%%%%%%
%.%%%%%%%%%%%%%
% P        ...%
%%%%%%%%%%%%%%%`
	assert.Equal(t, mazes.East, newScene(t, ghostless(), greedy.DefaultOptions(), layout).act())
	s := newScene(t, ghostless(), with(func(o *greedy.Options) { o.RememberPellets = true }), layout)
	assert.Equal(t, "WNSEEEEEEEEEEEE", s.play(50))
}

func TestAvoidsItsTrailUnlessFleeing(t *testing.T) {
	costOfReturn := func(r pacman.Rules, length int) float64 {
		var values [2]float64
		for i, avoid := range []bool{false, true} {
			options := weighing(300)
			options.AvoidTrail, options.TrailLength = avoid, length
			s := newScene(t, r, options, `
%%%%%%%%%%%
%.P     .G%
%%%%%%%%%%%`)
			s.force("E")
			values[i] = s.value(mazes.West)
		}
		return values[0] - values[1]
	}
	assert.InDelta(t, 5, costOfReturn(ghostless(), 1), 1e-9)
	assert.Zero(t, costOfReturn(paced(1), 20))
}

func TestTrailIsAsLongAsAsked(t *testing.T) {
	// Round the block, Pac-Man's start is seven cells back.
	for length, want := range map[int]float64{6: 0, 7: -5} {
		s := newScene(t, ghostless(), with(func(o *greedy.Options) { o.AvoidTrail, o.TrailLength = true, length }), `
%%%%%
%P  %
% % %
%   %
%.%%%
%%%%%`)
		s.force("EESSWWN")
		assert.InDelta(t, want, s.value(mazes.North), 1e-9, "length %d", length)
	}
}

func TestHuntsOnlyGhostsThatItCanReachInTime(t *testing.T) {
	chases := func(ghostRounds, frightRounds int) bool {
		r := paced(ghostRounds)
		r.Paces[0].Fright = frightRounds * r.Paces[0].Pacman
		s := newScene(t, r, with(func(o *greedy.Options) { o.HuntGhosts = true }), `
%%%%%%%%%%%%%%%%%%%%%%%
%.  Po    G           %
%%%%%%%%%%%%%%%%%%%%%%%`)
		s.force("E")
		return s.act() == mazes.East
	}
	assert.True(t, chases(3, 40))
	assert.False(t, chases(3, 6), "the fright ends too soon")
	assert.False(t, chases(1, 40), "the ghost is as fast as he is")
}

func TestHuntsAFastGhostWhoseTrackShowsItCornered(t *testing.T) {
	s := newScene(t, paced(1), with(func(o *greedy.Options) { o.HuntGhosts = true }), `
%%%%%%%%%%%%
%.  Po    G%
%%%%%%%%%%%%`)
	s.force("E")
	assert.Equal(t, mazes.West, s.act())
	s.model.Advance(&s.World, mazes.Stop, 1)
	s.force(".")
	assert.Equal(t, mazes.East, s.act())
}

func TestLeavesThePlaceOfDeathForLast(t *testing.T) {
	worthAfterDeath := func(avoid bool) float64 {
		r := paced(1)
		r.Lives = 2
		options := weighing(0)
		options.AvoidDeaths, options.RememberPellets = avoid, true
		s := newScene(t, r, options, `
%%%%%%%%%
% P  ..G%
%%%%%%%%%`)
		s.force("EEE")
		require.Equal(t, 1, s.Lives())
		return s.value(mazes.East)
	}
	assert.InDelta(t, 30.0/5, worthAfterDeath(false), 1e-9, "the pellet that he died on is gone")
	assert.InDelta(t, 30.0/5/2, worthAfterDeath(true), 1e-9)
}

// A belief shows its planner each step in several worlds.
func TestAStepShownManyTimesLeavesOneCellOfTrail(t *testing.T) {
	r := rules.PacBuzz()
	r.Ghosts.Team = nil
	env := fixture.Env(t, r, fixture.Maze(t, "%%%%%%%", "%P   .%", "%%%%%%%"))
	options := greedy.DefaultBuzzOptions()
	options.TrailLength = 2
	valuesAfter := func(looks int) agents.Values {
		agent, err := greedy.New(options)
		require.NoError(t, err)
		require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
		state := env.Reset(0)
		for range 3 {
			for range looks {
				_, err := agent.Act(t.Context(), env.Observe(state, pacman.Pacman))
				require.NoError(t, err)
			}
			env.StepInPlace(&state, mazes.East)
		}
		return agent.Values()
	}
	assert.Equal(t, -options.TrailCost, valuesAfter(1).Of[mazes.West])
	assert.Equal(t, valuesAfter(1), valuesAfter(5))
}
