package input

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

var oddMazes = map[string][]string{
	"no ghosts":       {"%%%%%%%", "%P..o.%", "%%%%%%%"},
	"16 ghosts":       {"%%%%%%%%%%%%%%%%%%%%", "%Po................%", "%o%%%%%%%%%%%%%%%%.%", "%.GGGGGGGGGGGGGGGG.%", "%%%%%%%%%%%%%%%%%%%%"},
	"an open room":    {"%%%%%%%%", "%P.....%", "%.o....%", "%......%", "%.....G%", "%%%%%%%%"},
	"no walls":        {"P.o..", ".....", "...G.", "....."},
	"two rows":        {"P.%o...", "..%..G."},
	"one row":         {"%P.o....G.%", ""},
	"dead ends":       {"%%%%%%%%%", "%.%o%.%.%", "%P.....G%", "%.%.%.%.%", "%%%%%%%%%"},
	"a door one wide": {"%%%%%%%%%", "%G..P..G%", "%%%%-%%%%", "%%%%G%%%%", "%%%%%%%%%"},
	"a sealed ghost":  {"%%%%%%%%", "%P.o.%G%", "%%%%%%%%"},
}

func oddRules(t *testing.T) (all []pacman.Rules) {
	for _, spec := range []rules.Spec{
		{Base: "berkeley"},
		{Base: "arcade", Sight: new(pacman.CorridorSight)},
		{PacmanPeriod: new(100), GhostPeriods: []int{2}},
		{Base: "pacbot", PacmanPeriod: new(1), GhostPeriods: []int{2000, 1}},
		{Sight: new(pacman.FullSight), Ghosts: rules.Names{}},
		{Sight: new(pacman.FullSight)},
	} {
		spec.Lives, spec.Levels = new(20), new(3)
		r, err := spec.Rules()
		require.NoError(t, err)
		r.MaxSteps = 40
		all = append(all, r)
	}
	return all
}

// Which views an encoder has met depends on the order of goroutines, so they must not matter.
func TestOddGamesEncodeAlikeInAUsedEncoderAndANewOne(t *testing.T) {
	for name, rows := range oddMazes {
		t.Run(name, func(t *testing.T) {
			maze := fixture.Maze(t, rows...)
			for _, encoding := range []Encoding{Moves(), Window(), Planes()} {
				used := encoding.New()
				for i, r := range oddRules(t) {
					eachView(t, fixture.Env(t, r, maze), uint64(i), func(m *Memory, s *pacman.State) {
						var got, want nn.Input
						used.Encode(m.View(), &got)
						encoding.New().Encode(m.View(), &want)
						require.True(t, assert.ObjectsAreEqual(want, got), "%s under rules %d at step %d", encoding.Name, i, s.Steps())
						require.NoError(t, got.Check(encoding.Size(maze)))
						require.Equal(t, m.View().Moves.Len(), got.Rows())
					})
				}
			}
		})
	}
}

func TestAPathTooLongToMeasureIsTheSameAfterAStep(t *testing.T) {
	const width = 1000
	floor, wall := "%"+strings.Repeat(".", width)+"%", strings.Repeat("%", width+2)
	rows := []string{wall, "%P" + floor[2:]}
	for range unreached/width/2 + 1 {
		rows = append(rows, wall[2:]+".%", floor, "%."+wall[2:], floor)
	}
	maze := fixture.Maze(t, append(rows, wall)...)
	var ghostPlace, fresh paths
	ghostPlace.measure(maze, maze.At(mazes.Point{X: 2, Y: 1}))
	ghostPlace.measure(maze, maze.At(mazes.Point{X: 3, Y: 1}))
	fresh.measure(maze, ghostPlace.from)
	assert.True(t, slices.Equal(fresh.through[mazes.Stop], ghostPlace.through[mazes.Stop]))
}

func TestAMemoryThatStartsInMidEpisodeCountsHungerFromThere(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, oddMazes["no ghosts"]...))
	s := env.Reset(0)
	var memory Memory
	for step := range 8 {
		if step == 0 || step == 5 {
			require.NoError(t, memory.Start(agents.NewEpisode(env, pacman.Pacman, 0)))
		}
		require.NoError(t, memory.Update(new(env.Observe(s, pacman.Pacman))))
		assert.Equal(t, step%5, memory.View().Hunger)
		env.StepInPlace(&s, mazes.Stop)
	}
}

func TestBesideTheOnlyDoorANewEncoderAgreesWithAUsedOne(t *testing.T) {
	r := rules.PacBuzz()
	r.Pacman.Sight = pacman.FullSight
	v, used := firstView(t, r, "medium"), Moves().New()
	maze := v.World.Maze()
	above := maze.GhostStarts()[0]
	v.Ghosts[0][0].Cell, v.Ghosts[1][0].Cell = maze.Next(maze.Next(above, mazes.West), mazes.West), maze.Next(maze.Next(above, mazes.East), mazes.East)
	for _, cell := range []mazes.Cell{maze.Next(above, mazes.West), above} {
		require.NoError(t, v.World.SetPacman(cell, mazes.East))
		v.Moves = maze.Exits(cell).With(mazes.Stop)
		var got, want nn.Input
		used.Encode(v, &got)
		Moves().New().Encode(v, &want)
		assert.True(t, assert.ObjectsAreEqual(want, got))
	}

	v.Ghosts[0][0].Cell, v.Ghosts[0][0].Heading = maze.Neighbour(above, mazes.South), mazes.North
	m := newMoves()
	m.measure(v)
	now, _ := m.danger.of(above)
	assert.EqualValues(t, certain, now.possible, "a ghost in the doorway")
}
