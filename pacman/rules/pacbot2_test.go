package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// pacBot2From changes the start of the server's game. Pac-Man has a pellet to his west.
func pacBot2From(t *testing.T, change func(s *pacman.Snapshot, maze *mazes.Maze)) (pacman.Model, pacman.World) {
	model := newEnv(t, rules.PacBot2(), "pacbot2").Model()
	start := model.Start()
	s := start.Snapshot()
	change(&s, start.Maze())
	w, err := model.Compose(s)
	require.NoError(t, err)
	return model, w
}

// keepItems leaves the pellet to the west of Pac-Man and enough others, far away.
func keepItems(s *pacman.Snapshot, maze *mazes.Maze, count int) {
	s.Items = append(s.Items[:count-1], maze.Next(s.Pacman, mazes.West))
}

func TestPacBot2SpeedsUpAfter960BeatsAndEvery240More(t *testing.T) {
	r := rules.PacBot2()
	r.Ghosts.Team = nil
	model, from := newEnv(t, r, "pacbot2").Model(), map[int]int{}
	for w := model.Start(); w.Tick() < 20_000; model.Advance(&w, mazes.Stop, 0) {
		if _, seen := from[w.GhostPeriod(0)]; !seen {
			from[w.GhostPeriod(0)] = w.Tick()
		}
	}
	assert.Equal(t, map[int]int{12: 0, 10: 11_520, 8: 13_920, 6: 15_840, 4: 17_280, 2: 18_240, 1: 18_720}, from)
}

func TestPacBot2AngerMovesTheNextBeatToAMultipleOfTheNewPeriod(t *testing.T) {
	model, w := pacBot2From(t, func(s *pacman.Snapshot, maze *mazes.Maze) {
		keepItems(s, maze, 21)
		s.Tick = 25
	})
	model.Apply(&w, mazes.West)
	assert.Equal(t, 30, w.Tick()+int(w.Ghost(0).Wait)+1)
	assert.False(t, w.Scattering())
	assert.Zero(t, w.Ghost(0).Reversing)
}

func TestPacBot2BeginsALevelOnItsFirstBeatAndStopsTheScore(t *testing.T) {
	model, w := pacBot2From(t, func(s *pacman.Snapshot, maze *mazes.Maze) {
		keepItems(s, maze, 1)
		s.Tick, s.Score, s.SpeedUps = 41, 65_530, 2
		s.Ghosts[0].Cell = s.Items[0] // the last pellet saves him
	})
	model.Advance(&w, mazes.West, 0)
	s := w.Snapshot()
	assert.Equal(t, []int{1, 50, 10, 65_535, 3, 59, 959}, []int{s.Level, s.Tick, w.GhostPeriod(0), s.Score, s.Lives, s.PhaseLeft, s.PenaltyIn})
}

func TestPacBot2GivesNothingForAGhostThatSharesACellWithTheKiller(t *testing.T) {
	model, w := pacBot2From(t, func(s *pacman.Snapshot, maze *mazes.Maze) {
		east := maze.Next(s.Pacman, mazes.East)
		s.Ghosts[0], s.Ghosts[1] = pacman.GhostState{Cell: east, Scared: 9}, pacman.GhostState{Cell: east}
	})
	model.Advance(&w, mazes.East, 0)
	assert.Equal(t, []int{0, 2, 12}, []int{w.Score(), w.Lives(), w.Tick()})
}

func TestPacBot2TurnsPacmanAtAWall(t *testing.T) {
	model, w := pacBot2From(t, func(*pacman.Snapshot, *mazes.Maze) {})
	model.Advance(&w, mazes.South, 0)
	assert.Equal(t, []any{w.Maze().PacmanStart(), mazes.South}, []any{w.Pacman(), w.Heading()})
}

func TestPacBot2LastsAsLongAsTheServersClockAtAnyPace(t *testing.T) {
	r, err := rules.Spec{Base: "pacbot2", PacmanPeriod: new(4)}.Rules()
	require.NoError(t, err)
	assert.Equal(t, 16_384, r.MaxSteps)
}

func TestPacBot2RefusesGhostsWithPeriodsOfTheirOwn(t *testing.T) {
	for _, spec := range []rules.Spec{{GhostPeriods: []int{8, 12}}, {CornerDelay: new(1)}, {Hurry: []rules.Hurry{{ItemsLeft: 5, Period: 3}}}} {
		spec.Base = "pacbot2"
		_, err := spec.Rules()
		assert.ErrorContains(t, err, "share one period")
	}
}
