package pacman_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

func TestNewRefusesBadRules(t *testing.T) {
	maze := corridor(t, ".P G")
	for want, spoil := range map[string]func(*pacman.Rules){
		"lives is 0, but must be from 1 to 1000": func(r *pacman.Rules) { r.Lives = 0 },
		"max steps is -1":                        func(r *pacman.Rules) { r.MaxSteps = -1 },
		"the number of paces is 0":               func(r *pacman.Rules) { r.Paces = nil },
		"a ghost's period is 0":                  func(r *pacman.Rules) { r.Paces[0].Ghosts = []int{3, 0} },
		"Pac-Man's period is 2001":               func(r *pacman.Rules) { r.Paces[0].Pacman = pacman.MaxPeriod + 1 },
		"a phase's length is 0":                  func(r *pacman.Rules) { r.Paces[0].Schedule = []int{0} },
		"radius must be from 0":                  func(r *pacman.Rules) { r.Ghosts.Sight = pacman.Radius(-1) },
		"each of the four directions once":       func(r *pacman.Rules) { r.Ghosts.Ties = make([]mazes.Move, 4) },
		"1 levels cannot show all 2 mazes":       func(r *pacman.Rules) { r.Levels = 1 },
	} {
		r := plainRules()
		spoil(&r)
		_, err := pacman.New(r, maze, maze)
		assert.ErrorContains(t, err, want)
	}
	_, err := pacman.New(plainRules(), nil)
	assert.ErrorContains(t, err, "a nil or zero Maze")
}

func TestEditsAreChecked(t *testing.T) {
	w := fixture.Env(t, plainRules(pusher(mazes.Stop)), corridor(t, ".P G")).Model().Start()
	before := fingerprint(&w)
	assert.ErrorContains(t, w.SetGhost(1, pacman.GhostState{}), "no ghost with index 1")
	assert.ErrorContains(t, w.SetGhost(0, pacman.GhostState{Cell: 4}), "cell 4 is not in the maze")
	assert.ErrorContains(t, w.SetGhost(0, pacman.GhostState{Scared: 3}), "while the power lasts 0")
	assert.ErrorContains(t, w.SetGhost(0, pacman.GhostState{Between: true}), "half-way")
	assert.ErrorContains(t, w.SetGhost(0, pacman.GhostState{Status: pacman.Returning}), "returning home")
	assert.ErrorContains(t, w.SetPacman(mazes.NoCell, mazes.Stop), "not one that Pac-Man can stand in")
	assert.ErrorContains(t, w.SetItems(func(mazes.Cell) bool { return false }), "needs a pellet")
	assert.Equal(t, before, fingerprint(&w))
}

// The longest periods, delays and waits must fit the state's small numbers.
func TestTheLimitsArePlayable(t *testing.T) {
	r := plainRules(pusher(mazes.East))
	r.Pacman.PelletDelay, r.Ghosts.CornerDelay, r.House.ReleaseEvery = pacman.MaxPeriod, pacman.MaxPeriod, pacman.MaxPeriod
	r.Paces[0] = pacman.Pace{Pacman: pacman.MaxPeriod, Ghosts: []int{pacman.MaxPeriod}, Fright: pacman.MaxFright}
	env := fixture.Env(t, r, corridor(t, "..Po%GGGGGGGGGGGGGGGG "))
	steps := firstMoves(t, env, env.Reset(0), "EWW..............")
	assert.Equal(t, []int{1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, steps)
}
