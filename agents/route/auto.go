package route

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/corridor"
	"github.com/pacrl/pacrl/agents/route/internal/tour"
)

// fewTargets is how many targets branch and bound solves quickly in any maze.
const fewTargets = 12

// bestMethods returns the methods that [Auto] tries, the most promising first.
func (j job) bestMethods() (methods []Method) {
	switch {
	case j.ghosts != nil:
		return []Method{SAT}
	case j.Single():
		return []Method{BFS}
	}
	if corridor.Fits(j.Task) == nil {
		methods = append(methods, Corridors)
	}
	if tour.Fits(j.Task) == nil {
		methods = append(methods, BranchAndBound)
	}
	if len(j.Targets) <= fewTargets {
		slices.Reverse(methods)
	}
	if methods == nil {
		return []Method{Nearest}
	}
	return methods
}

// solveAuto is an algorithm portfolio: it returns the best of the routes and bounds
// that the best methods find. A narrow maze suits dynamic programming over corridors,
// and few targets suit branch and bound. It is hard to tell which proves a route
// first, so each gets a twentieth of the budget before either gets all of it.
func (j job) solveAuto(ctx context.Context, budget int) (Route, error) {
	var best Route
	methods, divisors := j.bestMethods(), []int{20, 1}
	if len(methods) == 1 {
		divisors = divisors[1:]
	}
	for _, divisor := range divisors {
		for _, m := range methods {
			spec, _ := m.spec()
			r, err := j.solve(ctx, m, cmp.Or(budget, spec.budget)/divisor)
			bound := max(best.LowerBound, r.LowerBound)
			if best.Moves == nil || r.Moves != nil && len(r.Moves) <= len(best.Moves) {
				best = r
			}
			best.LowerBound, best.Optimal = bound, best.Moves != nil && bound >= len(best.Moves)
			if err != nil || best.Optimal {
				return best, err
			}
		}
	}
	return best, nil
}

// advice names a method that fits.
func (j job) advice() string {
	if j.ghosts != nil && fitsSAT(j) != nil {
		j.ghosts = nil
		return fmt.Sprintf("ignore the ghosts and use %s", j.bestMethods()[0])
	}
	return fmt.Sprintf("use %s", j.bestMethods()[0])
}
