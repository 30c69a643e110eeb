package memory_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/memory"
	"github.com/pacrl/pacrl/internal/dice"
)

func Example() {
	ball, _ := memory.NewTrack(20)
	ball.Add(memory.Vector{X: 0, Y: 1})
	ball.Add(memory.Vector{X: 1, Y: 3})
	ball.Add(memory.Vector{X: 2, Y: 5})

	position, _ := ball.At(0)
	velocity, _ := ball.Velocity()
	fmt.Println(memory.Project(position, velocity, 6, 10)) // off the side at y = 10
	_, err := memory.Project(position, velocity, 0, 10)
	fmt.Println(err)
	// Output:
	// {6 7} <nil>
	// an object at {2 5} with velocity {1 2} never arrives at x = 0
}

func TestTrackKeepsTheLatestPositions(t *testing.T) {
	for _, capacity := range []int{1, 2, 3, 7} {
		track, err := memory.NewTrack(capacity)
		require.NoError(t, err)
		for range 2 { // a cleared track is like a new one
			var all []memory.Vector
			for n := 1; n <= 20; n++ {
				all = append(all, memory.Vector{X: float64(n), Y: float64(n * n)})
				track.Add(all[n-1])
				kept := min(n, capacity)
				require.Equal(t, kept, track.Len())
				require.Equal(t, kept >= 3, track.HasData())
				for age := range n {
					position, ok := track.At(age)
					require.Equal(t, age < kept, ok)
					require.Equal(t, ok, position == all[n-1-age])
					require.Equal(t, ok, track.Contains(all[n-1-age]))
				}
			}
			_, ok := track.At(-1)
			assert.False(t, ok)
			track.Clear()
		}
	}
}

func TestVelocitiesNeedTwoAndThreePositions(t *testing.T) {
	track, err := memory.NewTrack(3)
	require.NoError(t, err)
	for n, position := range []memory.Vector{{X: 9, Y: 9}, {X: 0, Y: 0}, {X: 1, Y: 2}, {X: 4, Y: 1}} {
		track.Add(position)
		_, current := track.Velocity()
		_, previous := track.PreviousVelocity()
		assert.Equal(t, n >= 1, current)
		assert.Equal(t, n >= 2, previous)
	}
	current, _ := track.Velocity()
	previous, _ := track.PreviousVelocity()
	assert.Equal(t, memory.Vector{X: 3, Y: -1}, current)
	assert.Equal(t, memory.Vector{X: 1, Y: 2}, previous)
}

func TestTrackRefusesBadCapacities(t *testing.T) {
	for _, capacity := range []int{-1, 0, 1<<20 + 1} {
		_, err := memory.NewTrack(capacity)
		assert.ErrorContains(t, err, "capacity")
	}
}

func TestProjectionMeetsASimulatedBall(t *testing.T) {
	random, bounces := dice.New(1), 0
	for range 2000 {
		width := 1 + 20*random.Float64()
		start := memory.Vector{X: 100*random.Float64() - 50, Y: width * random.Float64()}
		velocity := memory.Vector{X: 4*random.Float64() - 2, Y: width * (2*random.Float64() - 1)}

		ball, rise := start, velocity.Y
		for range 1 + random.IntN(60) {
			ball.X, ball.Y = ball.X+velocity.X, ball.Y+rise
			if ball.Y < 0 {
				ball.Y, rise, bounces = -ball.Y, -rise, bounces+1
			} else if ball.Y > width {
				ball.Y, rise, bounces = 2*width-ball.Y, -rise, bounces+1
			}
		}

		crossing, err := memory.Project(start, velocity, ball.X, width)
		require.NoError(t, err)
		require.Equal(t, ball.X, crossing.X)
		require.InDelta(t, ball.Y, crossing.Y, 1e-6)
	}
	assert.Greater(t, bounces, 10_000)
}

func TestProjectionGivesErrorsRatherThanNaN(t *testing.T) {
	from := memory.Vector{X: 1, Y: 1}
	for _, velocity := range []memory.Vector{{X: 0, Y: 0}, {X: 0, Y: 1}, {X: -1, Y: 1}, {X: math.Copysign(0, -1), Y: 0}, {X: 5e-324, Y: 1}} {
		_, err := memory.Project(from, velocity, 5, 10)
		assert.ErrorIs(t, err, memory.ErrNeverArrives, "velocity %v", velocity)
	}
	for _, width := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		_, err := memory.Project(from, memory.Vector{X: 1}, 5, width)
		assert.ErrorContains(t, err, "width")
	}
	_, err := memory.Project(from, memory.Vector{X: math.NaN()}, 5, 10)
	assert.ErrorContains(t, err, "finite")
	_, err = memory.Project(from, memory.Vector{X: 1}, 5, 0.5)
	assert.ErrorContains(t, err, "outside")

	crossing, err := memory.Project(from, memory.Vector{}, from.X, 10)
	require.NoError(t, err, "it is on the line already")
	assert.Equal(t, from, crossing)
}

func TestCollisionsKeepTheMean(t *testing.T) {
	var hits memory.Collisions
	_, ok := hits.Mean()
	assert.False(t, ok)
	for _, place := range []memory.Vector{{X: 5, Y: 1}, {X: 5, Y: 2}, {X: 5, Y: 9}} {
		hits.Add(place)
	}
	mean, ok := hits.Mean()
	assert.True(t, ok)
	assert.Equal(t, memory.Vector{X: 5, Y: 4}, mean)
	assert.Equal(t, 3, hits.Len())
}
