// Package satplan is Kautz and Selman's planning as satisfiability: it asks a
// SAT solver whether there is a walk within a number of moves, the horizon.
// A unit of work is a formula built or a conflict met by the solver.
package satplan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

const (
	maxTargets   = 20
	maxHorizon   = 2000
	maxPositions = 100_000 // states over all the steps of one formula
)

// Space is where Pac-Man can safely be, as a graph of numbered states.
// Without ghosts a state is a cell.
type Space interface {
	Start() int
	Cell(state int) mazes.Cell
	Steps(state int) ([]Step, error)
}

// Step is a move and the state that it leads to.
type Step struct {
	Move mazes.Move
	To   int
}

// Empty returns the space of a task's maze with no ghosts in it.
func Empty(t walk.Task) Space { return emptyMaze{t} }

type emptyMaze struct{ task walk.Task }

func (e emptyMaze) Start() int                { return int(e.task.Start) }
func (e emptyMaze) Cell(state int) mazes.Cell { return mazes.Cell(state) }
func (e emptyMaze) Steps(state int) (steps []Step, _ error) {
	m, c := e.task.Maze, mazes.Cell(state)
	for move := range m.Exits(c).All() {
		steps = append(steps, Step{move, int(m.Next(c, move))})
	}
	return steps, nil
}

// Fits returns an error if even the task's first formula is too large.
func Fits(t walk.Task) error {
	if !t.Any && len(t.Targets) > maxTargets {
		return walk.Limit(len(t.Targets), maxTargets, "targets")
	}
	p := newPlanner(t, Empty(t))
	horizon := p.firstHorizon()
	_, _, err := p.unroll(horizon)
	return err
}

// Solve lengthens the horizon by growing increments until there is a walk, then
// shortens it until there is none. The error says that the formulas outgrew
// the limits, or comes from the space.
func Solve(t walk.Task, space Space, meter *walk.Meter) (walk.Result, error) {
	p := newPlanner(t, space)
	best := walk.Result{Bound: p.firstHorizon()}
	tooLarge := mazes.Unreachable // the shortest horizon whose formula is past the limits
	for increment := 0; !best.Optimal() && meter.Spend(1); increment = min(increment*3/2+1, maxHorizon) {
		horizon := min(best.Bound+increment, (best.Bound+tooLarge)/2)
		if best.Moves != nil {
			horizon = len(best.Moves) - 1
		}
		layers, complete, err := p.unroll(horizon)
		if err != nil && horizon > best.Bound && best.Moves == nil {
			tooLarge = horizon
			continue
		}
		if err != nil {
			return best, err
		}
		model := satisfy(p.encode(layers), meter)
		switch {
		case model != nil:
			best.Moves = p.decode(layers, model)
		case meter.Stopped():
		case complete && best.Moves == nil:
			return walk.Result{Bound: mazes.Unreachable}, nil
		default:
			best.Bound = horizon + 1
		}
	}
	return best, nil
}

type planner struct {
	walk.Task
	space    Space
	target   []int32   // by cell: its place in Targets, or -1
	toTarget []int32   // by cell: the distance to the nearest target
	toEach   [][]int32 // by target and cell; nil if one target ends the walk
}

func newPlanner(t walk.Task, space Space) *planner {
	p := &planner{Task: t, space: space, target: t.TargetIndex()}
	p.toTarget, _ = walk.MultiSourceBFS(t.Maze, t.Targets...)
	if !t.Single() {
		for _, c := range t.Targets {
			distance, _ := walk.MultiSourceBFS(t.Maze, c)
			p.toEach = append(p.toEach, distance)
		}
	}
	return p
}

func (p *planner) firstHorizon() int {
	if p.Single() {
		return int(p.toTarget[p.Start])
	}
	return p.SpanningBound()
}

// A position is a state at one step of the walk.
type position struct {
	state    int
	cell     mazes.Cell
	variable int // true if the walk is here
	arrivals []arrival
}

type arrival struct {
	from int // a place in the layer before
	move mazes.Move
}

// unroll lists the positions of each step: those that can be reached by then
// and are near enough to a target to end in time. It also reports whether no
// longer horizon would add any, because every walk is caught.
func (p *planner) unroll(horizon int) (layers [][]position, complete bool, err error) {
	if err := walk.Limit(horizon, maxHorizon, "moves"); err != nil {
		return nil, false, err
	}
	start := p.space.Start()
	layers = [][]position{{{state: start, cell: p.space.Cell(start), variable: 1}}}
	count, complete := 1, true
	for step := 1; len(layers[step-1]) > 0; step++ {
		var layer []position
		places := map[int]int{}
		for from, before := range layers[step-1] {
			if p.Single() && p.target[before.cell] >= 0 {
				continue // the walk is over
			}
			steps, err := p.space.Steps(before.state)
			if err != nil {
				return nil, false, err
			}
			for _, s := range steps {
				cell := p.space.Cell(s.To)
				if step+int(p.toTarget[cell]) > horizon {
					complete = false
					continue
				}
				if _, known := places[s.To]; !known {
					count++
					places[s.To] = len(layer)
					layer = append(layer, position{state: s.To, cell: cell, variable: count})
				}
				here := &layer[places[s.To]]
				here.arrivals = append(here.arrivals, arrival{from, s.Move})
			}
			if count > maxPositions {
				return nil, false, fmt.Errorf("over %d positions within %d moves", maxPositions, horizon)
			}
		}
		layers = append(layers, layer)
	}
	return layers[:len(layers)-1], complete, nil
}

// decode finds the step at which the model's walk is done, and follows true
// positions back from there.
func (p *planner) decode(layers [][]position, model []bool) []mazes.Move {
	holds := func(at position) bool { return model[at.variable-1] }
	left := cmp.Or(len(p.toEach), 1)
	visited := map[mazes.Cell]bool{}
	var last position
	step := 0
	for left > 0 {
		step++
		for _, at := range layers[step] {
			if left > 0 && holds(at) && p.target[at.cell] >= 0 && !visited[at.cell] {
				visited[at.cell], last = true, at
				left--
			}
		}
	}
	moves := make([]mazes.Move, step)
	for step--; step >= 0; step-- {
		i := slices.IndexFunc(last.arrivals, func(a arrival) bool { return holds(layers[step][a.from]) })
		moves[step], last = last.arrivals[i].move, layers[step][last.arrivals[i].from]
	}
	return moves
}
