// Package haunt unfolds a game, through its model, into the graph of the moves
// after which no ghost can have caught Pac-Man.
//
// Ghosts answer his moves, so a state is a whole world and not just a cell.
// Where a ghost has a choice, a state is the set of worlds that may result,
// and a move must be safe in them all.
package haunt

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents/route/internal/satplan"
	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// maxWorlds bounds the worlds simulated, and with them time and memory.
const maxWorlds = 500_000

// Space is a [satplan.Space] that grows as it is asked.
type Space struct {
	model   pacman.Model
	opening pacman.World
	// keepsGoing means that Stop does not stop him, except at a wall.
	keepsGoing bool
	// forgets means that pellets are put back once eaten, so that walks which
	// differ only in what they ate share a state and the formula keeps track.
	forgets bool

	states    []state
	numbers   map[string]int
	simulated int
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
		model: model, opening: w, keepsGoing: rules.Pacman.KeepsGoing,
		forgets: clearsBoard(t, &w, rules) && ghostsIgnorePellets(rules),
		states:  []state{{cell: w.Pacman(), worlds: []pacman.World{w}}},
		numbers: map[string]int{},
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
	return rules.Pacman.PelletDelay == 0 && rules.Scores.ExtraLifeAt == 0 && !slices.ContainsFunc(rules.Paces, counts)
}

// Start implements [satplan.Space].
func (s *Space) Start() int { return 0 }

// Cell implements [satplan.Space].
func (s *Space) Cell(state int) mazes.Cell { return s.states[state].cell }

// Steps implements [satplan.Space].
func (s *Space) Steps(number int) ([]satplan.Step, error) {
	from, maze := s.states[number], s.opening.Maze()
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
		case s.forgets && s.safeAsLast(from.worlds, move, cell):
			steps = append(steps, satplan.Step{Move: move, To: s.number(cell, nil)})
		}
	}
	s.states[number].worlds, s.states[number].steps = nil, steps
	return steps, nil
}

// play makes one actor's move and every run of ghost moves that may follow.
// It collects the worlds in which the game goes on, and reports whether
// Pac-Man survives in all of them.
func (s *Space) play(w pacman.World, move mazes.Move, after map[string]pacman.World) bool {
	s.model.Apply(&w, move)
	if w.Events().Died || w.Events().Cleared {
		return !w.Events().Died
	}
	if s.model.Turn(&w) == pacman.Pacman {
		if s.forgets && w.Events().Ate == mazes.Pellet {
			// This cannot fail, as it leaves a pellet.
			_ = w.SetItems(func(c mazes.Cell) bool { return s.opening.Item(c) == mazes.Pellet || w.Item(c) != mazes.Empty })
		}
		after[string(w.AppendKey(nil))] = w
		s.simulated++
		return s.simulated <= maxWorlds
	}
	for reply, odds := range s.model.Odds(&w) {
		if odds > 0 && !s.play(w, mazes.Move(reply), after) {
			return false
		}
	}
	return true
}

// safeAsLast reports whether a move would be safe if it cleared the board,
// which ends the level before the ghosts can answer.
func (s *Space) safeAsLast(worlds []pacman.World, move mazes.Move, cell mazes.Cell) bool {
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
