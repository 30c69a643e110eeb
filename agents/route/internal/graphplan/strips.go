// Package graphplan is Blum and Furst's GraphPlan over a STRIPS form of the
// maze. A unit of work is a level added to the graph or a goal set searched.
package graphplan

import (
	"cmp"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

const (
	maxCells   = 5000
	maxTargets = 24
)

// Fits returns an error if the task is too large for a planning graph.
func Fits(t walk.Task) error {
	err := walk.Limit(t.Maze.Cells(), maxCells, "cells")
	if t.Any {
		return err
	}
	return cmp.Or(err, walk.Limit(len(t.Targets), maxTargets, "targets"))
}

// Solve plans the task. Any two moves are mutually exclusive, so the plan
// with the fewest levels is the shortest walk.
func Solve(t walk.Task, meter *walk.Meter) walk.Result {
	p, moves := encode(t)
	steps, levels := plan(p, meter)
	result := walk.Result{Bound: levels}
	for _, step := range steps {
		for _, a := range step {
			result.Moves = append(result.Moves, moves[a])
		}
	}
	return result
}

// A fact is a proposition, numbered from 0.
type fact = int32

// An action has at least one precondition.
type action struct{ preconditions, adds, deletes []fact }

// A problem is a STRIPS planning problem.
type problem struct {
	facts          int
	actions        []action
	initial, goals []fact
}

// encode returns the task in STRIPS form and the move of each action:
//
//	Move(a, b)  needs At(a); adds At(b), and Visited(b) at a target; deletes At(a)
//
// If any target will do, they all share one Visited fact.
func encode(t walk.Task) (problem, []mazes.Move) {
	m := t.Maze
	at := func(c mazes.Cell) fact { return fact(c) }
	p := problem{facts: m.Cells(), initial: []fact{at(t.Start)}}
	visited := map[mazes.Cell]fact{}
	for i, c := range t.Targets {
		if i == 0 || !t.Any {
			p.goals = append(p.goals, fact(p.facts))
			p.facts++
		}
		visited[c] = fact(p.facts - 1)
	}
	var moves []mazes.Move
	for from := range mazes.Cell(m.Cells()) {
		for move := range m.Exits(from).All() {
			to := m.Next(from, move)
			if to == from {
				continue
			}
			a := action{preconditions: []fact{at(from)}, adds: []fact{at(to)}, deletes: []fact{at(from)}}
			if f, isTarget := visited[to]; isTarget {
				a.adds = append(a.adds, f)
			}
			p.actions, moves = append(p.actions, a), append(moves, move)
		}
	}
	return p, moves
}
