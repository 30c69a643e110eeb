package pacman

import "github.com/pacrl/pacrl/mazes"

// Model is the game without dice or step limit: all that is public knowledge.
// Planners use it to look ahead. It is a small immutable handle, safe to copy
// and share. A World carries its own game, and is always moved by that game's rules.
type Model struct {
	*game
	fullSight bool
}

// Rules returns a copy of the rules.
func (m Model) Rules() Rules {
	rules := m.mustGame().rules.clone()
	rules.Pacman.Sight = m.Sight(Pacman)
	return rules
}

// WithFullSight returns the same game with Pac-Man seeing everything, so that a
// full-sight planner can be shown worlds that were drawn from a belief.
func (m Model) WithFullSight() Model {
	m.fullSight = true
	return m
}

// Levels returns the number of boards that must be cleared to win.
func (m Model) Levels() int { return len(m.mustGame().levels) }

// Maze returns the maze of a level, counted from 0, as the rules have
// prepared it. It returns nil if there is no such level.
func (m Model) Maze(level int) *mazes.Maze {
	if level < 0 || level >= m.Levels() {
		return nil
	}
	return m.levels[level].maze
}

// Sight returns how far the actor sees.
func (m Model) Sight(actor Actor) Sight {
	if m.fullSight && actor == Pacman {
		return FullSight
	}
	return m.mustGame().rules.sight(actor)
}

// Start returns the world in which every episode begins.
func (m Model) Start() World { return m.mustGame().start }

// Turn returns the actor that moves next. In a finished game it is Pac-Man.
func (m Model) Turn(w *World) (next Actor) {
	if w.level == nil {
		panic(errZeroWorld)
	}
	if w.Over() {
		return next
	}
	return Ghost(w.level.nextGhost(w)) // Ghost(-1) is Pac-Man
}

// Legal returns the moves of the actor whose turn it is. The set is never empty.
func (m Model) Legal(w *World) mazes.Moves { return w.legalMoves(m.Turn(w)) }

// Odds returns how likely the ghost whose turn it is makes each move.
// On Pac-Man's turn his legal moves are equally likely.
func (m Model) Odds(w *World) Odds {
	actor := m.Turn(w)
	if actor == Pacman {
		return Evenly(w.legalMoves(actor))
	}
	return w.level.ghostOdds(w, actor.Index(), w.legalMoves(actor))
}

// Apply makes one move of the actor whose turn it is. An illegal move counts
// as Stop for Pac-Man and as the first legal move for a ghost. A finished game
// stays as it is.
func (m Model) Apply(w *World, move mazes.Move) {
	if w.Over() {
		return
	}
	actor := m.Turn(w)
	if actor == Pacman {
		if w.level.lockstep {
			w.level.movePacmanInLockstep(w, move)
		} else {
			w.level.movePacman(w, move)
		}
		return
	}
	if legal := w.legalMoves(actor); !legal.Has(move) {
		move = legal.First()
	}
	if w.level.lockstep {
		w.level.moveGhostInLockstep(w, actor.Index(), move)
		return
	}
	w.level.moveGhost(w, actor.Index(), move)
	w.level.afterGhostMove(w, &w.ghosts[actor.Index()], actor.Index())
}

// Advance plays a whole step from Pac-Man's turn, as [Env.Step] does, with
// dice from the caller's own seed. It is the fast way to simulate. The same
// seed gives fresh dice at every tick, so one seed serves a whole rollout.
// A world in which Pac-Man is out of sight stays as it is.
func (m Model) Advance(w *World, move mazes.Move, seed uint64) {
	if l := w.mustLevel(); !w.Over() && w.pacman != mazes.NoCell && !tryUsualStep(w, move, seed) {
		l.advance(w, move, seed)
	}
}

// Observe returns what the actor would see in this world. The sensor needs
// dice, so it is silent here.
func (m Model) Observe(w *World, viewer Actor) (obs Observation) {
	if !m.owns(w) {
		m.mustCheck(w)
	}
	obs.fill(w, viewer, m.Sight(viewer))
	return obs
}
