package batch_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/rules"
)

var layouts = []batch.Layout{batch.Vector, batch.Planes}

// twoRooms is 8 by 5. From the start Pac-Man sees the top row and the left column.
const twoRooms = `%%%%%%%%
%Po.  1%
%.%%%%%%
%...2. %
%%%%%%%%`

func newEncoder(t *testing.T, env *pacman.Env, layout batch.Layout) *batch.Encoder {
	t.Helper()
	encoder, err := batch.NewEncoder(env.Model(), layout)
	require.NoError(t, err)
	return encoder
}

// encode writes into NaNs, so that a number left unwritten shows.
func encode(t *testing.T, encoder *batch.Encoder, obs pacman.Observation) []float32 {
	t.Helper()
	numbers := slices.Repeat([]float32{float32(math.NaN())}, encoder.Size())
	require.NoError(t, encoder.Encode(numbers, &obs))
	return numbers
}

// poweredUp returns the state after Pac-Man has eaten the power pellet of
// twoRooms, and ghost 1 has come half a step towards him.
func poweredUp(t *testing.T) (*pacman.Env, pacman.Observation) {
	t.Helper()
	r := rules.Berkeley()
	r.Pacman.Sight = pacman.CorridorSight
	env := fixture.Env(t, r, fixture.Maze(t, twoRooms))
	s, _ := env.Step(env.Reset(0), mazes.East)
	return env, env.Observe(s, pacman.Pacman)
}

func TestVectorSaysWhatItsLabelsSay(t *testing.T) {
	env, obs := poweredUp(t)
	encoder := newEncoder(t, env, batch.Vector)
	require.Equal(t, []int{16 + 2*10 + 7}, encoder.Shape())
	got := map[string]float32{}
	for i, number := range encode(t, encoder, obs) {
		if number != 0 {
			got[encoder.Labels()[i]] = number
		}
	}
	assert.InDeltaMapValues(t, map[string]float32{
		"x": 2. / 8, "y": 1. / 5, "heading E": 1, "open E": 1, "open W": 1, "power": 39. / 40, "lives": 1, "pellets left": 6. / 7,
		"ghost 1 seen": 1, "ghost 1 dx": 3.5 / 8, "ghost 1 heading W": 1, "ghost 1 scared": 39. / 40,
		"pellet 1": 1,
	}, got, 1e-6)
}

func TestPlanesShowWhatTheirLabelsSay(t *testing.T) {
	env, obs := poweredUp(t)
	encoder := newEncoder(t, env, batch.Planes)
	require.Equal(t, []int{11, 5, 8}, encoder.Shape())
	numbers, got := encode(t, encoder, obs), map[string]string{}
	for i, number := range numbers {
		x, y := i%8, i/8%5
		if label := encoder.Labels()[i/40]; label == "walls" {
			assert.Equal(t, strings.Split(twoRooms, "\n")[y][x] == '%', number == 1)
		} else if number != 0 {
			got[label] += fmt.Sprintf("(%d,%d)=%v", x, y, number)
		}
	}
	assert.Equal(t, map[string]string{
		"in sight": "(1,1)=1(2,1)=1(3,1)=1(4,1)=1(5,1)=1(6,1)=1", "pellets": "(3,1)=1",
		"pacman": "(2,1)=1", "behind pacman": "(1,1)=1", "scared ghosts": "(6,1)=0.975",
	}, got)
	assert.Equal(t, [batch.Actions]bool{false, true, false, true, true}, batch.Mask(&obs))
}

func TestStatesThatDifferOutOfSightLookAlike(t *testing.T) {
	for sight, hidden := range map[pacman.Sight]bool{pacman.CorridorSight: true, pacman.Radius(2): true, pacman.FullSight: false} {
		r := rules.PacBuzz()
		r.Pacman.Sight = sight
		env := fixture.Env(t, r, fixture.Maze(t, twoRooms))
		one, other := env.Reset(1), env.Reset(2)
		at := func(x, y int) mazes.Cell { return one.Maze().At(mazes.Point{X: x, Y: y}) }
		require.NoError(t, other.SetGhost(1, pacman.GhostState{Cell: at(6, 3), Heading: mazes.East, Wait: 7}))
		require.NoError(t, one.SetItems(func(c mazes.Cell) bool { return c != at(2, 3) }))
		require.NoError(t, other.SetItems(func(c mazes.Cell) bool { return c != at(3, 3) }))
		a, b := env.Observe(one, pacman.Pacman), env.Observe(other, pacman.Pacman)
		assert.Equal(t, batch.Mask(&a), batch.Mask(&b))
		for _, layout := range layouts {
			encoder := newEncoder(t, env, layout)
			assert.Equal(t, hidden, slices.Equal(encode(t, encoder, a), encode(t, encoder, b)), "%v, %v sight", layout, sight)
		}
	}
}

func TestShapeAndBoundsHoldOnAnyMaze(t *testing.T) {
	wall := strings.Repeat("%", mazes.MaxSide)
	wide := fixture.Maze(t, wall+"\n%.P"+strings.Repeat(".", mazes.MaxSide-6)+"oG%\n"+wall)
	tall := fixture.Maze(t, "%G%\n%o%\n%P%\n"+strings.Repeat("%.%\n", mazes.MaxSide-3))
	crowded := mazetest.Sized(3, 20, mazes.MaxGhosts)
	require.Len(t, crowded.GhostStarts(), mazes.MaxGhosts)
	growing := []*mazes.Maze{fixture.Maze(t, "%%%%%\n%.P.%\n%%%%%"), mazetest.Random(1)}
	for n, levels := range [][]*mazes.Maze{{wide}, {tall}, {crowded}, growing, {mazetest.Random(2)}, {mazetest.Random(3)}} {
		for k, r := range rules.All() {
			r.Pacman.Sight = []pacman.Sight{pacman.FullSight, pacman.CorridorSight, pacman.Radius(3)}[(n+k)%3]
			r.Pacman.Sensor, r.Scores.ExtraLifeAt = k%2 == 0, 10
			env, random := fixture.Env(t, r, levels...), dice.New(uint64(n))
			vector, planes := newEncoder(t, env, batch.Vector), newEncoder(t, env, batch.Planes)
			require.Len(t, vector.Labels(), vector.Shape()[0])
			require.Equal(t, planes.Size(), len(planes.Labels())*planes.Shape()[1]*planes.Shape()[2])
			for s := env.Reset(0); s.Steps() < 40 && !s.Done(); {
				env.StepInPlace(&s, mazes.Move(random.IntN(4)))
				checkTensors(t, vector, planes, env.Observe(s, pacman.Pacman))
			}
		}
	}
}

func checkTensors(t *testing.T, vector, planes *batch.Encoder, obs pacman.Observation) {
	t.Helper()
	for _, encoder := range []*batch.Encoder{vector, planes} {
		low, high := encoder.Bounds()
		outside := slices.IndexFunc(encode(t, encoder, obs), func(x float32) bool { return !(x >= low && x <= high) })
		require.Equal(t, -1, outside, "shape %v", encoder.Shape())
	}
	got := encode(t, vector, obs)[slices.Index(vector.Labels(), "pellet 0"):]
	want := make([]float32, len(got))
	for i, cell := range slices.Sorted(slices.Values(slices.Concat(obs.Maze().Pellets(), obs.Maze().PowerPellets()))) {
		if obs.Item(cell) != mazes.Empty {
			want[i] = 1
		}
	}
	require.True(t, slices.Equal(want, got), "the pellets are %v, not %v", got, want)
}

func TestEncodeRefusesWhatDoesNotFit(t *testing.T) {
	env, obs := poweredUp(t)
	encoder := newEncoder(t, env, batch.Vector)
	numbers, other := make([]float32, encoder.Size()), fixture.Env(t, rules.Berkeley(), mazetest.Random(1))
	assert.ErrorContains(t, encoder.Encode(numbers[1:], &obs), "holds 42 numbers, but an observation takes 43")
	assert.ErrorContains(t, encoder.Encode(numbers, new(env.Observe(env.Reset(0), pacman.Ghost(0)))), "only Pac-Man's")
	assert.ErrorContains(t, encoder.Encode(numbers, new(other.Observe(other.Reset(0), pacman.Pacman))), "another game")
	_, err := batch.NewEncoder(env.Model(), "plains")
	assert.ErrorContains(t, err, `did you mean "planes"`)
}
