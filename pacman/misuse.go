package pacman

import (
	"errors"
	"fmt"
	"strings"
	"unique"
)

// Methods with no error to return panic with these.
var (
	errZeroEnv   = errors.New("pacman: a nil or zero Env or Model has no game: get one from pacman.New")
	errZeroWorld = errors.New("pacman: a zero State, World or Observation has no game: get one from Env.Reset, Model.Start or Env.Observe")
)

// Check returns an error unless the state is of this game, or of one with the
// same mazes and rules, MaxSteps aside. [Env.Step] and [Env.Observe] panic with it.
func (e *Env) Check(s *State) error {
	if e == nil {
		return errZeroEnv
	}
	return e.model.check(&s.World)
}

func (m Model) check(w *World) error {
	switch {
	case m.game == nil:
		return errZeroEnv
	case w.level == nil:
		return errZeroWorld
	case w.level.game != m.game && w.level.game.identity() != m.identity():
		return fmt.Errorf("pacman: the state is of another game (%v), whose rules or mazes differ from this one's (%v)", w.level.game.name(), m.name())
	}
	return nil
}

// owns reports whether the world is of this very game. That is check's usual
// case, and cheap enough for every step.
func (m *Model) owns(w *World) bool { return w.level != nil && w.level.game == m.game }

func (m *Model) mustCheck(w *World) {
	if err := m.check(w); err != nil {
		panic(err)
	}
}

func (m Model) mustGame() *game {
	if m.game == nil {
		panic(errZeroEnv)
	}
	return m.game
}

func (w *World) mustLevel() *level {
	if w.level == nil {
		panic(errZeroWorld)
	}
	return w.level
}

func (g *game) name() string {
	return fmt.Sprintf("rules %q on maze %q", g.rules.Name, g.levels[0].maze.Name())
}

// describe is equal for games that play alike. Functions cannot be compared,
// so ghosts are told apart by their names and flags.
func (g *game) describe() unique.Handle[string] {
	rules := g.rules.clone()
	rules.Name, rules.MaxSteps, rules.Levels = "", 0, len(g.levels)
	for i := range rules.Ghosts.Team {
		rules.Ghosts.Team[i].New = nil
	}
	var text strings.Builder
	fmt.Fprint(&text, rules)
	for _, l := range g.levels {
		fmt.Fprintln(&text, l.maze)
	}
	return unique.Make(text.String())
}
