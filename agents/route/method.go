package route

import (
	"errors"
	"math"

	"github.com/pacrl/pacrl/agents/route/internal/corridor"
	"github.com/pacrl/pacrl/agents/route/internal/graphplan"
	"github.com/pacrl/pacrl/agents/route/internal/ip"
	"github.com/pacrl/pacrl/agents/route/internal/satplan"
	"github.com/pacrl/pacrl/agents/route/internal/search"
	"github.com/pacrl/pacrl/agents/route/internal/tour"
	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/internal/suggest"
)

// Method is a built-in [Solver], known by its name: Method("bfs") is [BFS].
type Method string

// The methods.
const (
	Auto           Method = "auto"             // whichever of the others suits the problem best
	BFS            Method = "bfs"              // breadth-first search
	AStar          Method = "astar"            // A* with Manhattan or spanning-tree estimates
	Deepening      Method = "deepening"        // iterative deepening
	SAT            Method = "sat"              // SATPlan; the only one that plans around ghosts
	GraphPlan      Method = "graphplan"        // a planning graph with mutexes, searched backwards
	IP             Method = "ip"               // integer programming by branch and cut
	BranchAndBound Method = "branch-and-bound" // over orders of the targets, with Held-Karp bounds
	Corridors      Method = "corridors"        // dynamic programming over each corridor's uses
	Nearest        Method = "nearest"          // always to the nearest target: any size, seldom optimal
)

// Methods lists every method.
func Methods() []Method {
	return []Method{Auto, BFS, AStar, Deepening, SAT, GraphPlan, IP, BranchAndBound, Corridors, Nearest}
}

// Unit says what the method's work and budget count, such as "nodes expanded".
// It is empty for [Auto], which gives the budget to each method that it tries.
func (m Method) Unit() string {
	spec, _ := m.spec()
	return spec.unit
}

// A job is a checked problem.
type job struct {
	walk.Task
	ghosts satplan.Space // nil if there are none to avoid
}

type spec struct {
	unit   string
	budget int // the default: some seconds of work at most
	fits   func(job) error
	solve  func(job, *walk.Meter) (walk.Result, error)
}

func (m Method) spec() (spec, error) {
	const nodes = "nodes expanded"
	switch m {
	case Auto:
		return spec{}, nil
	case BFS:
		return spec{nodes, 3_000_000, noGhosts(search.Fits), infallible(search.BreadthFirst)}, nil
	case AStar:
		return spec{nodes, 2_000_000, noGhosts(search.Fits), infallible(search.AStar)}, nil
	case Deepening:
		return spec{nodes, 20_000_000, noGhosts(search.Fits), infallible(search.Deepening)}, nil
	case SAT:
		return spec{"conflicts", 30_000, fitsSAT, solveSAT}, nil
	case GraphPlan:
		return spec{"goal sets", 1_000_000, noGhosts(graphplan.Fits), infallible(graphplan.Solve)}, nil
	case IP:
		solve := func(j job, meter *walk.Meter) (walk.Result, error) { return ip.Solve(j.Task, meter) }
		return spec{"linear programs", 150, noGhosts(ip.Fits), solve}, nil
	case BranchAndBound:
		return spec{"distances read", 500_000_000, noGhosts(everyTarget(tour.Fits)), infallible(tour.Solve)}, nil
	case Corridors:
		return spec{"frontier states", 20_000_000, noGhosts(everyTarget(corridor.Fits)), infallible(corridor.Solve)}, nil
	case Nearest:
		anySize := func(walk.Task) error { return nil }
		return spec{"targets", math.MaxInt, noGhosts(everyTarget(anySize)), infallible(nearestFirst)}, nil
	}
	return spec{}, suggest.OneOf("method", m, Methods()...)
}

func nearestFirst(t walk.Task, meter *walk.Meter) walk.Result {
	if !meter.Spend(len(t.Targets)) {
		return walk.Result{Bound: t.SpanningBound()}
	}
	return t.NearestFirst()
}

func fitsSAT(j job) error { return satplan.Fits(j.Task) }

func solveSAT(j job, meter *walk.Meter) (walk.Result, error) {
	if j.ghosts == nil {
		j.ghosts = satplan.Empty(j.Task)
	}
	return satplan.Solve(j.Task, j.ghosts, meter)
}

func noGhosts(fits func(walk.Task) error) func(job) error {
	return func(j job) error {
		if j.ghosts != nil {
			return errors.New("it does not plan around ghosts")
		}
		return fits(j.Task)
	}
}

func everyTarget(fits func(walk.Task) error) func(walk.Task) error {
	return func(t walk.Task) error {
		if t.Any {
			return errors.New("it only plans routes through every target")
		}
		return fits(t)
	}
}

func infallible(solve func(walk.Task, *walk.Meter) walk.Result) func(job, *walk.Meter) (walk.Result, error) {
	return func(j job, meter *walk.Meter) (walk.Result, error) { return solve(j.Task, meter), nil }
}
