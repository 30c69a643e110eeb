package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// A SignTest counts the runs on common seeds in which x beat y.
type SignTest struct {
	Wins, Losses, Ties int
	P                  float64 // exact and two-sided, ties dropped; 1 if all are ties
}

// Sign tests runs on common seeds by who won each, whatever the margin.
func Sign(x, y []float64) (SignTest, error) {
	d, err := differences(x, y)
	if err != nil {
		return SignTest{}, err
	}
	test := SignTest{P: 1}
	for _, gap := range d {
		switch {
		case gap > 0:
			test.Wins++
		case gap < 0:
			test.Losses++
		default:
			test.Ties++
		}
	}
	if decided := test.Wins + test.Losses; decided > 0 {
		coin := distuv.Binomial{N: float64(decided), P: 0.5}
		test.P = min(1, 2*coin.CDF(float64(min(test.Wins, test.Losses))))
	}
	return test, nil
}

const maxSignFlips = 24

// SignFlip returns the exact two-sided p-value of the permutation test for runs
// on common seeds: the share of all ways to swap x[i] and y[i] that give a total
// difference at least as large as the observed one. It assumes no distribution,
// and refuses more than 24 pairs that differ.
func SignFlip(x, y []float64) (float64, error) {
	d, err := differences(x, y)
	if err != nil {
		return 0, err
	}
	d = slices.DeleteFunc(d, func(gap float64) bool { return gap == 0 })
	if len(d) > maxSignFlips {
		return 0, fmt.Errorf("%d pairs differ, but the exact test takes at most %d: use PairedT", len(d), maxSignFlips)
	}
	observed := math.Abs(floats.Sum(d)) - float64(len(d))*roundingError(x, y)
	var share func(sum float64, rest []float64) float64
	share = func(sum float64, rest []float64) float64 {
		if len(rest) == 0 {
			return indicator(math.Abs(sum) >= observed)
		}
		return (share(sum+rest[0], rest[1:]) + share(sum-rest[0], rest[1:])) / 2
	}
	return share(0, d), nil
}

// Holm adjusts the p-values of a family of tests, keeping their order.
// Rejecting where the result is at most alpha keeps the chance of any false
// finding in the family at most alpha. A NaN, from an undefined test, stays NaN
// and is no part of the family.
func Holm(p []float64) ([]float64, error) {
	var order []int
	for i, value := range p {
		if value < 0 || value > 1 {
			return nil, fmt.Errorf("p-value %d is %v, outside 0 to 1", i, value)
		}
		if !math.IsNaN(value) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	adjusted, highest := slices.Clone(p), 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(order)-rank)*p[i]))
		adjusted[i] = highest
	}
	return adjusted, nil
}
