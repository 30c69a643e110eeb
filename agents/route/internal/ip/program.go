package ip

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

// one is the value 1 in a relaxed solution. Solutions are rounded to whole
// ten-thousandths, so that no decision hangs on a processor's last digits.
const one = 10_000

// A row says that the sum of some variables, less the sum of others, equals
// a total that is not negative, or is at most that.
type row struct {
	plus, minus []int
	atMost      bool
	total       int
}

// A program is a 0-1 integer program. It asks for the cheapest values of 0 or 1 that satisfy some rows.
type program struct {
	costs []int
	// cuts is the separation routine: it returns rows that a relaxed solution violates,
	// from a family too large to write down.
	cuts  func(x []int) []row
	meter *walk.Meter

	incumbent  []int // the cheapest integer solution so far, if any
	upperBound int   // its cost, or that of a walk known from elsewhere
	err        error
}

// branch looks for a cheaper solution that obeys the rows and leaves out the
// banned variables. It returns a lower bound on such solutions, capped at
// upperBound.
func (p *program) branch(rows []row, banned []int, bound int) int {
	var x []int
	for {
		if bound >= p.upperBound || p.err != nil || !p.meter.Spend(1) {
			return min(bound, p.upperBound)
		}
		var relaxed int
		if x, relaxed, p.err = p.relax(rows, banned); p.err != nil {
			return bound
		}
		if bound = max(bound, relaxed); bound >= p.upperBound {
			return p.upperBound
		}
		cuts := p.cuts(x)
		if len(cuts) == 0 {
			break
		}
		rows = slices.Concat(rows, cuts)
	}

	split := mostFractional(x)
	if split < 0 {
		p.incumbent, p.upperBound = x, 0
		for i, value := range x {
			p.upperBound += p.costs[i] * value / one
		}
		return p.upperBound
	}
	// Cuts with slack only slow the simplex; they return if needed.
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.atMost && r.slack(x) > one/100 })
	with := p.branch(slices.Concat(rows, []row{{plus: []int{split}, total: 1}}), banned, bound)
	without := p.branch(rows, slices.Concat(banned, []int{split}), bound)
	return min(with, without, p.upperBound)
}

func (r row) slack(x []int) int {
	slack := r.total * one
	for _, i := range r.plus {
		slack -= x[i]
	}
	for _, i := range r.minus {
		slack += x[i]
	}
	return slack
}

// mostFractional returns the variable nearest a half, or -1 if all are integers.
func mostFractional(x []int) int {
	pick, widest := -1, 0
	for i, value := range x {
		if gap := min(value, one-value); gap > widest {
			pick, widest = i, gap
		}
	}
	return pick
}

// Routing programs are highly degenerate, so the simplex method stalls and processors
// disagree. Tiny fixed perturbations of the totals and the costs break the ties.
const (
	totalPerturbation = 1e-8
	costPerturbation  = 1e-4
)

// relax solves the linear relaxation, and returns its solution and the least that an
// integer solution can cost.
//
// Each row gets a slack variable, which gives the simplex a first basis. For an
// equality it is an artificial variable with a big-M cost, which no solution of
// interest uses.
func (p *program) relax(rows []row, banned []int) (x []int, bound int, err error) {
	n, penalty := len(p.costs), float64(p.upperBound+1)
	random := rand.New(rand.NewPCG(1, 1))
	costs := make([]float64, n+len(rows))
	for i, cost := range p.costs {
		costs[i] = float64(cost) - float64(costPerturbation*random.Float64())
	}
	for _, i := range banned {
		costs[i] = 4 * penalty // costlier than leaving its rows unmet
	}
	matrix := mat.NewDense(len(rows), len(costs), nil)
	totals, basis := make([]float64, len(rows)), make([]int, len(rows))
	for r, row := range rows {
		for _, i := range row.plus {
			matrix.Set(r, i, 1)
		}
		for _, i := range row.minus {
			matrix.Set(r, i, -1)
		}
		basis[r] = n + r
		matrix.Set(r, n+r, 1)
		if !row.atMost {
			costs[n+r] = penalty
		}
		totals[r] = float64(row.total) + float64(totalPerturbation*(1+random.Float64()))
	}
	value, solution, err := lp.Simplex(costs, matrix, totals, 1e-8, basis)
	if err != nil {
		return nil, 0, fmt.Errorf("linear relaxation: %w", err)
	}
	x = make([]int, n)
	for i := range x {
		x[i] = int(math.Round(solution[i] * one))
	}
	errorBound := float64(2*totalPerturbation*penalty*float64(len(rows))) + costPerturbation
	return x, int(math.Ceil(value - errorBound)), nil
}
