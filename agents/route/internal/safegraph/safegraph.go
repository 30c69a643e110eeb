// Package safegraph builds, from a game's model, the graph of the moves after
// which no ghost can have caught Pac-Man.
//
// This is conformant planning. Ghosts answer Pac-Man's moves, so a cell is not
// enough for a state. A state is a belief state, the set of worlds that the
// ghosts' choices may have led to, and a move must be safe in them all.
package safegraph

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents/route/internal/satplan"
	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/internal/replies"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// maxWorlds bounds the worlds simulated, and with them time and memory.
const maxWorlds = 500_000

// Space is a [satplan.Space] that grows as it is asked.
type Space struct {
	model   pacman.Model
	replies replies.Enumerator
	start   pacman.World
	// keepsGoing means that Stop does not stop Pac-Man, except at a wall.
	keepsGoing bool
	// restoresPellets means that an eaten pellet is put back, so that walks which differ
	// only in what they ate share a state. The SAT formula tracks the pellets.
	restoresPellets bool

	states    []state
	numbers   map[string]int
	simulated int
	scratch   pacman.World // what the replies are played on
}

type state struct {
	cell   mazes.Cell
	worlds []pacman.World // dropped once the steps are known; none if the board is cleared
	steps  []satplan.Step
}

// New returns the space for a task that begins in a world, on Pac-Man's turn.
func New(t walk.Task, model pacman.Model, w pacman.World) *Space {
	rules := model.Rules()
	return &Space{
		model: model, replies: replies.Enumerator{Model: model}, start: w, keepsGoing: rules.Pacman.KeepsGoing,
		restoresPellets: clearsBoard(t, &w, rules) && ghostsIgnorePellets(rules),
		states:          []state{{cell: w.Pacman(), worlds: []pacman.World{w}}},
		numbers:         map[string]int{},
	}
}

// clearsBoard reports whether the task is done exactly when the board is cleared.
func clearsBoard(t walk.Task, w *pacman.World, rules pacman.Rules) bool {
	var needed []mazes.Cell
	for c, item := range w.Items() {
		if item == mazes.Pellet || rules.Board.PowerPelletsCount {
			needed = append(needed, c)
		}
	}
	return !t.Single() && slices.Equal(needed, slices.Sorted(slices.Values(t.Targets)))
}

// ghostsIgnorePellets reports whether eating an ordinary pellet changes
// nothing in the world's key but the pellet.
func ghostsIgnorePellets(rules pacman.Rules) bool {
	counts := func(p pacman.Pace) bool { return len(p.Release)+len(p.Hurry) > 0 }
	return rules.Pacman.PelletDelay == 0 && rules.Scores.ExtraLifeAt == 0 && !rules.Lockstep.Enabled && !slices.ContainsFunc(rules.Paces, counts)
}

// Start implements [satplan.Space].
func (s *Space) Start() int { return 0 }

// Cell implements [satplan.Space].
func (s *Space) Cell(state int) mazes.Cell { return s.states[state].cell }

// Steps implements [satplan.Space].
func (s *Space) Steps(number int) ([]satplan.Step, error) {
	from, maze := s.states[number], s.start.Maze()
	if from.worlds == nil {
		return from.steps, nil
	}
	moves := maze.Exits(from.cell)
	if !s.keepsGoing || !moves.Has(from.worlds[0].Heading()) {
		moves = moves.With(mazes.Stop)
	}
	var steps []satplan.Step
	for move := range moves.All() {
		cell, after := maze.Next(from.cell, move), map[string]pacman.World{}
		unsafe := slices.ContainsFunc(from.worlds, func(w pacman.World) bool { return !s.play(w, move, after) })
		switch {
		case s.simulated > maxWorlds:
			return nil, fmt.Errorf("the ghosts can answer in over %d ways", maxWorlds)
		case !unsafe:
			steps = append(steps, satplan.Step{Move: move, To: s.number(cell, after)})
		case s.restoresPellets && s.safeAsLastMove(from.worlds, move, cell):
			steps = append(steps, satplan.Step{Move: move, To: s.number(cell, nil)})
		}
	}
	s.states[number].worlds, s.states[number].steps = nil, steps
	return steps, nil
}

// play makes Pac-Man's move and every reply of the ghosts. It collects the worlds
// in which the level goes on, and reports whether he survives in all of them.
func (s *Space) play(from pacman.World, move mazes.Move, after map[string]pacman.World) bool {
	s.scratch = from
	return s.replies.Each(&s.scratch, move, 1, replies.All, func(w *pacman.World, _ float64) bool {
		if w.Events().Died || w.Events().Cleared {
			return !w.Events().Died
		}
		if s.restoresPellets && w.Events().Ate == mazes.Pellet {
			// SetItems fails only if no pellet is left, and this puts one back.
			_ = w.SetItems(func(c mazes.Cell) bool { return s.start.Item(c) == mazes.Pellet || w.Item(c) != mazes.Empty })
		}
		after[string(w.AppendKey(nil))] = *w
		s.simulated++
		return s.simulated <= maxWorlds
	})
}

// safeAsLastMove reports whether a move would be safe if it cleared the board,
// which ends the level before the ghosts can answer.
func (s *Space) safeAsLastMove(worlds []pacman.World, move mazes.Move, cell mazes.Cell) bool {
	return !slices.ContainsFunc(worlds, func(w pacman.World) bool {
		if w.Item(cell) == mazes.Empty || w.SetItems(func(c mazes.Cell) bool { return c == cell }) != nil {
			return true
		}
		s.model.Apply(&w, move)
		return w.Events().Died
	})
}

// number returns the state for a set of worlds, new or not.
func (s *Space) number(cell mazes.Cell, worlds map[string]pacman.World) int {
	keys := slices.Sorted(maps.Keys(worlds))
	var name strings.Builder
	fmt.Fprint(&name, cell)
	for _, key := range keys {
		fmt.Fprintf(&name, " %d:%s", len(key), key)
	}
	number, known := s.numbers[name.String()]
	if !known {
		added := state{cell: cell}
		for _, key := range keys {
			added.worlds = append(added.worlds, worlds[key])
		}
		number = len(s.states)
		s.numbers[name.String()], s.states = number, append(s.states, added)
	}
	return number
}
