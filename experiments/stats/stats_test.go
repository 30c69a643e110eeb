package stats_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/experiments/stats"
)

func ends(e stats.Estimate) []float64 { return []float64{e.Value, e.Low, e.High} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestStatistics(t *testing.T) {
	s := stats.Scores{{0, 0.5, 4}, {1, 0.25}, {0.75, 0.75, 0.75}}
	assert.InDelta(t, (1.5+0.625+0.75)/3, stats.Mean(s), 1e-12)
	assert.InDelta(t, 0.75, stats.Median(s), 1e-12)
	assert.InDelta(t, (0.5+3*0.75)/4, stats.IQM(s), 1e-12)
	assert.InDelta(t, 3.0/8, stats.OptimalityGap(s), 1e-12)
	assert.InDelta(t, 2.0/8, stats.RunsAbove(0.75)(s), 1e-12)
	assert.InDelta(t, 1.0/3, stats.TasksAbove(0.75)(s), 1e-12)
}

func TestBootstrapIsSeededAndLeavesScoresAlone(t *testing.T) {
	s, b := stats.Scores{{3.1, 1.7, 4.3, 1.9, 5.3, 9.7, 2.9}}, stats.DefaultBootstrap()
	first := must(b.Estimate(s, stats.Mean))
	assert.Equal(t, stats.Scores{{3.1, 1.7, 4.3, 1.9, 5.3, 9.7, 2.9}}, s)
	slices.Reverse(s[0])
	assert.Equal(t, first, must(b.Estimate(s, stats.Mean)))
	b.Resamples = 100
	first = must(b.Estimate(s, stats.Mean))
	b.Seed++
	assert.NotEqual(t, first, must(b.Estimate(s, stats.Mean)))
}

func TestMeanDoesNotDependOnAlignment(t *testing.T) {
	runs := []float64{0.1, 1e9, 0.7, -1e9, 0.3, 1e-5, 77.7}
	shifted := append([]float64{0}, runs...)[1:]
	assert.InDelta(t, stats.Mean(stats.Scores{append(make([]float64, 0, 8), runs...)}), stats.Mean(stats.Scores{shifted}), 0)
}

func TestRunsAreRedrawnInsideTheirTask(t *testing.T) {
	got := must(stats.DefaultBootstrap().Estimate(stats.Scores{{0, 0, 0}, {100, 100}}, stats.Mean))
	assert.Equal(t, []float64{50, 50, 50}, ends(got))
}

func TestPairingCancelsSharedLuck(t *testing.T) {
	x, y, b := stats.Scores{{11, 51, 91, 31}}, stats.Scores{{10, 50, 90, 30}}, stats.DefaultBootstrap()
	assert.Equal(t, []float64{1, 1, 1}, ends(must(b.PairedDifference(x, y, stats.Mean))))
	assert.Less(t, must(b.Difference(x, y, stats.Mean)).Low, -20.0)
}

func TestExpandedIntervalIsAsWideAsStudents(t *testing.T) {
	runs := []float64{-1.64, -1.04, -0.67, -0.39, -0.13, 0.13, 0.39, 0.67, 1.04, 1.64}
	b := stats.DefaultBootstrap()
	student, plain := must(stats.Student(runs, 0.95)), must(b.Estimate(stats.Scores{runs}, stats.Mean))
	b.Expand = true
	assert.InEpsilon(t, student.High, must(b.Estimate(stats.Scores{runs}, stats.Mean)).High, 0.05)
	assert.Less(t, plain.High, 0.88*student.High)
}

func TestImprovementAndProfile(t *testing.T) {
	x, y, b := stats.Scores{{3, 1, 2}}, stats.Scores{{2, 0}}, stats.DefaultBootstrap()
	assert.InDelta(t, 4.5/6, must(b.Improvement(x, y)).Value, 1e-12)
	profile := must(b.Profile(x, []float64{0, 0.5, 2, 3}))
	assert.Equal(t, []stats.Estimate{{Value: 1, Low: 1, High: 1}, {Value: 1, Low: 1, High: 1}, {Value: 1.0 / 3, High: 1}, {}}, profile)
}

func TestOneRunGivesNoInterval(t *testing.T) {
	one, two, b := []float64{1}, []float64{0, 1}, stats.DefaultBootstrap()
	for i, e := range []stats.Estimate{
		must(b.Estimate(stats.Scores{two, one}, stats.Mean)),
		must(b.Difference(stats.Scores{two}, stats.Scores{one}, stats.IQM)),
		must(b.Improvement(stats.Scores{one}, stats.Scores{two})),
		must(b.Profile(stats.Scores{one}, one))[0],
		must(stats.Student(one, 0.95)),
		must(stats.WilsonRuns(one, 0.95)),
		must(stats.PairedT(one, one, 0.95)).Difference,
		must(stats.Welch(one, two, 0.95)).Difference,
	} {
		assert.False(t, e.HasInterval(), i)
		assert.False(t, math.IsNaN(e.Value), i)
	}
}

func TestWilsonKeepsItsWidthAtTheEnds(t *testing.T) {
	const zSquared = 3.841458820694124
	assert.InDeltaSlice(t, []float64{1, 20 / (20 + zSquared), 1}, ends(must(stats.Wilson(20, 20, 0.95))), 1e-12)
	assert.Zero(t, must(stats.Wilson(0, 20, 0.95)).Low)
}

func TestWilsonRuns(t *testing.T) {
	for wins := range 8 {
		rates := append(slices.Repeat([]float64{1}, wins), make([]float64, 7-wins)...)
		assert.InDeltaSlice(t, ends(must(stats.Wilson(wins, 7, 0.95))), ends(must(stats.WilsonRuns(rates, 0.95))), 1e-12)
	}
	alike, apart := must(stats.WilsonRuns([]float64{0.5, 0.5, 0.5, 0.5}, 0.95)), must(stats.WilsonRuns([]float64{0.1, 0.9, 0.1, 0.9}, 0.95))
	assert.Less(t, apart.Low, alike.Low)
	assert.Less(t, alike.Low, 0.3, "four equal runs do not rule out a failure")
}

func TestTTests(t *testing.T) {
	// With two degrees of freedom, p = 1 - t/sqrt(2+t²).
	paired := must(stats.PairedT([]float64{11, 22, 33}, []float64{10, 20, 30}, 0.95))
	assert.InDeltaSlice(t, []float64{math.Sqrt(12), 2, 1 - math.Sqrt(12.0/14)}, []float64{paired.T, paired.DF, paired.P}, 1e-12)
	welch := must(stats.Welch([]float64{1, 2, 3}, []float64{0, 0}, 0.95))
	assert.InDeltaSlice(t, []float64{paired.T, paired.DF, paired.P}, []float64{welch.T, welch.DF, welch.P}, 1e-12)

	rounded := must(stats.PairedT([]float64{0.3, 1.3, 2.3}, []float64{0.2, 1.2, 2.2}, 0.95))
	assert.True(t, math.IsNaN(rounded.P), "rounding is no variance")
}

func TestRoundingInLargeScoresIsNoDifference(t *testing.T) {
	x := []float64{4000.1, 4100.2, 3900.3, 4200.4, 4050.7, 3999.9}
	y := []float64{4000.0, 4100.1, 3900.2, 4200.3, 4050.6, 3999.8}
	paired := must(stats.PairedT(x, y, 0.95))
	assert.True(t, math.IsNaN(paired.P), "p = %v", paired.P)
	assert.InDeltaSlice(t, []float64{0.1, 0.1, 0.1}, ends(paired.Difference), 1e-9)
	assert.InDelta(t, 2.0/64, must(stats.Sign(x, y)).P, 1e-12)

	for i := range y {
		y[i] = math.Nextafter(x[i], 0)
	}
	assert.Equal(t, stats.SignTest{Ties: 6, P: 1}, must(stats.Sign(x, y)))

	// The gaps 0.1, 0.1 and -0.1 sum to at least 0.1 in size however they are flipped.
	assert.InDelta(t, 1, must(stats.SignFlip([]float64{4000.1, 8200.4, 3900.2}, []float64{4000, 8200.3, 3900.3})), 0)
}

func TestTukeyMcLaughlin(t *testing.T) {
	// Winsorized, the runs are 2 2 3 4 4, with a sum of squares of 4. Student's t at 2 degrees is 4.302653.
	margin := 4.302653 * math.Sqrt(4.0/(3*2))
	assert.InDeltaSlice(t, []float64{3, 3 - margin, 3 + margin}, ends(must(stats.TukeyMcLaughlin([]float64{100, 2, 3, 4, -7}, 0.95))), 1e-5)
	assert.False(t, must(stats.TukeyMcLaughlin([]float64{1}, 0.95)).HasInterval())
}

func TestExactTests(t *testing.T) {
	x, y := []float64{5, 4, 3, -1, 0}, make([]float64, 5)
	signs := must(stats.Sign(x, y))
	assert.Equal(t, []int{3, 1, 1}, []int{signs.Wins, signs.Losses, signs.Ties})
	assert.InDelta(t, 10.0/16, signs.P, 1e-12)
	assert.InDelta(t, 4.0/16, must(stats.SignFlip(x, y)), 1e-12)
}

func TestHolmSkipsUndefinedTests(t *testing.T) {
	got := must(stats.Holm([]float64{0.04, math.NaN(), 0.01, 0.03}))
	assert.True(t, math.IsNaN(got[1]))
	assert.InDeltaSlice(t, []float64{0.06, 0.03, 0.06}, slices.Delete(got, 1, 2), 1e-12)
}

func TestBadInputIsRefused(t *testing.T) {
	failure := func(_ any, err error) error { return err }
	runs, b := []float64{1, 2}, stats.DefaultBootstrap()
	good := stats.Scores{runs}
	for want, err := range map[string]error{
		"no tasks":                     failure(b.Estimate(nil, stats.Mean)),
		"task 1: there are no runs":    failure(b.Estimate(stats.Scores{runs, nil}, stats.Mean)),
		"run 1 has the score NaN":      failure(b.Estimate(stats.Scores{{1, math.NaN()}}, stats.Mean)),
		"0 resamples":                  failure(stats.Bootstrap{}.Estimate(good, stats.Mean)),
		"1 tasks and the other 2":      failure(b.Improvement(good, stats.Scores{runs, runs})),
		"2 runs cannot be paired with": failure(b.PairedDifference(good, stats.Scores{{1}}, stats.Mean)),
		"threshold is NaN":             failure(b.Profile(good, []float64{math.NaN()})),
		"level is 95":                  failure(stats.Student(runs, 95)),
		"3 wins in 2 games":            failure(stats.Wilson(3, 2, 0.95)),
		"win rate 2":                   failure(stats.WilsonRuns(runs, 0.95)),
		"at most 24":                   failure(stats.SignFlip(slices.Repeat(runs, 13), make([]float64, 26))),
		"p-value 1 is 2":               failure(stats.Holm(runs)),
	} {
		require.ErrorContains(t, err, want)
	}
}
