package ghosts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Small scenes, named for where the ghost stands and where Pac-Man is.
var (
	crossingHidden = []string{
		"%%%%%%%",
		"%P. %%%",
		"%%% %%%",
		"%  G  %",
		"%%% %%%",
		"%%%%%%%"}
	crossingInLine = []string{
		"%%%%%%%",
		"%%% %%%",
		"%P.G  %",
		"%%% %%%",
		"%%%%%%%"}
	crossingDiagonal = []string{
		"%%%%%",
		"%P. %",
		"% G %",
		"%   %",
		"%%%%%"}
	crossingWide = []string{
		"%%%%%%%",
		"%P.   %",
		"%   G %",
		"%     %",
		"%%%%%%%"}
	junctionHidden = []string{
		"%%%%%%%",
		"%  G  %",
		"%%% %%%",
		"%P. %%%",
		"%%%%%%%"}
	deadEndHidden = []string{
		"%%%%%",
		"%G  %",
		"%%%.%",
		"%P..%",
		"%%%%%"}
	besideTunnel = []string{
		"%%%%%%%%%",
		"_G.....P_",
		"%%%%%%%%%"}
)

func TestWhatEachGhostDoesInAScene(t *testing.T) {
	const calm, scared = 0, 5
	const full, corridor = pacman.FullSight, pacman.CorridorSight
	for _, c := range []struct {
		name    string
		ghost   pacman.Behaviour
		scene   []string
		sight   pacman.Sight
		heading mazes.Move
		scared  uint16
		want    string
	}{
		{"takes any way but back", ghosts.Random(), crossingInLine, full, north, calm, "NEW"},
		{"turns back in a dead end", ghosts.Random(), deadEndHidden, full, west, calm, "E"},
		{"may do anything", ghosts.Free(), crossingInLine, full, north, calm, "NESW."},
		{"is random when blind", ghosts.Directional(), crossingHidden, corridor, north, calm, "NEW"},
		{"is random when blind", ghosts.Direct(), crossingHidden, corridor, north, calm, "NEW"},
		{"is random with no goal", ghosts.Roamer(), crossingHidden, full, north, calm, "NEW"},
		{"does not turn back for Pac-Man", ghosts.Direct(), besideTunnel, full, east, calm, "E"},
		{"takes the tunnel", ghosts.Direct(), besideTunnel, full, stop, calm, "W"},

		{"goes straight over a crossing", ghosts.Wanderer(), crossingHidden, corridor, east, calm, "E"},
		{"picks a side at a wall", ghosts.Wanderer(), junctionHidden, corridor, north, calm, "EW"},
		{"starts in any direction", ghosts.Wanderer(), crossingHidden, corridor, stop, calm, "NESW"},
		{"turns back in a dead end", ghosts.Wanderer(), deadEndHidden, corridor, west, calm, "E"},
		{"turns to chase", ghosts.Wanderer(), crossingInLine, corridor, north, calm, "W"},
		{"turns back to chase", ghosts.Wanderer(), crossingInLine, corridor, east, calm, "W"},
		{"chases the short way round", ghosts.Wanderer(), besideTunnel, corridor, east, calm, "W"},
		{"flees any other way", ghosts.Wanderer(), crossingInLine, corridor, west, scared, "NES"},
		{"wanders on when scared and blind", ghosts.Wanderer(), crossingHidden, corridor, north, scared, "N"},
		{"takes a shortest path under full sight", ghosts.Wanderer(), crossingHidden, full, east, calm, "N"},

		{"narrows the wider gap", ghosts.Tracker(), crossingWide, full, east, calm, "W"},
		{"switches axis whenever it can", ghosts.Tracker(), crossingWide, full, west, calm, "N"},
		{"breaks a tie by the rules' order", ghosts.Tracker(), crossingDiagonal, full, stop, calm, "N"},
		{"carries on", ghosts.Tracker(), crossingInLine, full, west, calm, "W"},
		{"stops at a wall", ghosts.Tracker(), deadEndHidden, full, west, calm, "."},
		{"carries on when blind", ghosts.Tracker(), crossingHidden, corridor, east, calm, "E"},
		{"widens the gap when scared", ghosts.Tracker(), crossingWide, full, west, scared, "E"},
	} {
		t.Run(c.ghost.Name+" "+c.name, func(t *testing.T) {
			r := rules.Berkeley()
			r.Ghosts.Sight = c.sight
			env := newEnv(t, r, fixture.Maze(t, c.scene...), c.ghost)
			assert.Equal(t, evenly(t, c.want), oddsAtStart(t, env, pacman.GhostState{Heading: c.heading, Scared: c.scared}, stop))
		})
	}
}

func TestDirectionalGivesFourFifthsToItsBestMoves(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), fixture.Maze(t, crossingDiagonal...), ghosts.Directional())
	const share = 0.2 / 3
	for scared, want := range map[uint16]pacman.Odds{
		0: {north: 0.4 + share, west: 0.4 + share, east: share},
		5: {north: share, west: share, east: 0.8 + share},
	} {
		got := oddsAtStart(t, env, pacman.GhostState{Heading: north, Scared: scared}, stop)
		assert.InDeltaSlice(t, want[:], got[:], 1e-12)
	}
}

func TestWanderersLeaveTheHouseByAShortestWay(t *testing.T) {
	maze := fixture.Maze(t, "classic")
	env := newEnv(t, rules.PacBuzz(), maze, ghosts.Wanderer())
	for seed := range uint64(20) {
		s := env.Reset(seed)
		for i := 1; i < 4; i++ {
			// Ghost i moves in the first round and every i+1 rounds after it, and has at most five cells to go.
			start := s.GhostAtStart(i).Cell
			moves := min(maze.Distance(start, at(maze, 13, 11)), maze.Distance(start, at(maze, 14, 11)))
			for s.Steps() < (moves-1)*(i+1)+1 {
				env.StepInPlace(&s, stop)
			}
			require.False(t, maze.InHouse(s.Ghost(i).Cell), "seed %d, ghost %d", seed, i)
		}
	}
}
