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

// A program asks for the cheapest values of 0 or 1 that satisfy some rows.
type program struct {
	costs []int
	// cuts returns further rows that a relaxed solution breaks. It stands for
	// a family too large to write down.
	cuts  func(x []int) []row
	meter *walk.Meter

	best   []int // the cheapest whole solution so far, if any
	toBeat int   // its cost, or that of a walk known from elsewhere
	err    error
}

// branch looks for a cheaper solution that obeys the rows and leaves out the
// banned variables. It returns a lower bound on such solutions, capped at
// toBeat.
func (p *program) branch(rows []row, banned []int, bound int) int {
	var x []int
	for {
		if bound >= p.toBeat || p.err != nil || !p.meter.Spend(1) {
			return min(bound, p.toBeat)
		}
		var relaxed int
		if x, relaxed, p.err = p.relax(rows, banned); p.err != nil {
			return bound
		}
		if bound = max(bound, relaxed); bound >= p.toBeat {
			return p.toBeat
		}
		cuts := p.cuts(x)
		if len(cuts) == 0 {
			break
		}
		rows = slices.Concat(rows, cuts)
	}

	split := mostFractional(x)
	if split < 0 {
		p.best, p.toBeat = x, 0
		for i, value := range x {
			p.toBeat += p.costs[i] * value / one
		}
		return p.toBeat
	}
	// Cuts with room to spare only slow the simplex; they return if needed.
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.atMost && r.slack(x) > one/100 })
	with := p.branch(slices.Concat(rows, []row{{plus: []int{split}, total: 1}}), banned, bound)
	without := p.branch(rows, slices.Concat(banned, []int{split}), bound)
	return min(with, without, p.toBeat)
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

// mostFractional returns the variable nearest a half, or -1 if all are whole.
func mostFractional(x []int) int {
	pick, widest := -1, 0
	for i, value := range x {
		if gap := min(value, one-value); gap > widest {
			pick, widest = i, gap
		}
	}
	return pick
}

// Routing programs are full of ties, on which the simplex method stalls and
// processors disagree. Tiny fixed nudges to the totals and the costs break them.
const (
	totalNudge = 1e-8
	costNudge  = 1e-4
)

// relax solves the linear relaxation, and returns its solution and the least
// that a whole solution can cost.
//
// Each row gets a variable of its own that takes up the difference, which
// gives the simplex a first basis. For an equality it costs so much that no
// solution of interest uses it.
func (p *program) relax(rows []row, banned []int) (x []int, bound int, err error) {
	n, penalty := len(p.costs), float64(p.toBeat+1)
	random := rand.New(rand.NewPCG(1, 1))
	costs := make([]float64, n+len(rows))
	for i, cost := range p.costs {
		costs[i] = float64(cost) - float64(costNudge*random.Float64())
	}
	for _, i := range banned {
		costs[i] = 4 * penalty // dearer than leaving its rows unmet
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
		totals[r] = float64(row.total) + float64(totalNudge*(1+random.Float64()))
	}
	value, solution, err := lp.Simplex(costs, matrix, totals, 1e-8, basis)
	if err != nil {
		return nil, 0, fmt.Errorf("linear relaxation: %w", err)
	}
	x = make([]int, n)
	for i := range x {
		x[i] = int(math.Round(solution[i] * one))
	}
	doubt := float64(2*totalNudge*penalty*float64(len(rows))) + costNudge
	return x, int(math.Ceil(value - doubt)), nil
}
