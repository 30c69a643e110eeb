package pellets_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/pellets"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestMemoryMatchesTheTrueBoardThroughDeathsAndLevels(t *testing.T) {
	var memory pellets.Memory
	var deaths, levels int
	for seed := range uint64(100) {
		r := rules.All()[int(seed)%len(rules.All())]
		r.Pacman.Sight, r.Lives, r.Levels, r.MaxSteps = pacman.Radius(0), 5, 3, 200
		env, random := fixture.Env(t, r, mazetest.Sized(seed, 5+int(seed%3), int(seed%3))), dice.New(seed)
		memory.Reset()
		for s := env.Reset(seed); !s.Done(); env.StepInPlace(&s, env.Model().Legal(&s.World).Pick(random.Uint32())) {
			rebuilt := memory.Observe(new(env.Observe(s, pacman.Pacman)))
			require.Equal(t, s.Steps() == 0 || s.Events().Cleared, rebuilt, "seed %d, step %d", seed, s.Steps())
			for cell := range mazes.Cell(s.Maze().Cells()) {
				if s.Item(cell) != memory.Item(cell) {
					t.Fatalf("seed %d, step %d: wrong about cell %d", seed, s.Steps(), cell)
				}
			}
			if s.Events().Died {
				deaths++
			} else if s.Events().Cleared {
				levels++
			}
		}
	}
	assert.Positive(t, deaths)
	assert.Positive(t, levels)
}

func TestSightMendsWhatSkippedStepsMissed(t *testing.T) {
	r := rules.Berkeley()
	r.Pacman.Sight = pacman.Radius(1)
	env := fixture.Env(t, r, fixture.Maze(t, "%%%%%%%", "%P....%", "%%%%%%%"))
	var memory pellets.Memory
	s := env.Reset(0)
	memory.Observe(new(env.Observe(s, pacman.Pacman)))
	for range 3 {
		env.StepInPlace(&s, mazes.East)
	}
	assert.True(t, memory.Observe(new(env.Observe(s, pacman.Pacman))))
	assert.Equal(t, []mazes.Item{mazes.Pellet, mazes.Empty, mazes.Empty, mazes.Pellet},
		[]mazes.Item{memory.Item(1), memory.Item(2), memory.Item(3), memory.Item(4)})
}

func TestUnderFullSightAnyBoardIsReadAfresh(t *testing.T) {
	model := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "%%%%%", "%P..%", "%%%%%")).Model()
	var memory pellets.Memory
	for _, kept := range []mazes.Cell{1, 2} {
		w := model.Start()
		require.NoError(t, w.SetItems(func(c mazes.Cell) bool { return c == kept }))
		memory.Observe(new(model.Observe(&w, pacman.Pacman)))
		assert.Equal(t, mazes.Pellet, memory.Item(kept))
		assert.Equal(t, mazes.Empty, memory.Item(3-kept))
	}
}
