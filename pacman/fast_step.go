package pacman

// The rules move the ghosts in turn, tick by tick. But a ghost that touches
// nobody changes only itself, so the order seldom matters. The fast step lets
// each ghost make all of its moves at once. If one touches Pac-Man, it puts the
// ghosts back and leaves the step to the rules.

import (
	"math/bits"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

// fastStep is what finishGroup needs to know of a step.
type fastStep struct {
	path   *fastPath
	stream dice.Stream
	// before has the ghosts before any moved.
	before []GhostState
}

// advance plays any step: Pac-Man's move, then the ghost moves that are due before his next.
func (l *level) advance(w *World, move mazes.Move, seed uint64) {
	if l.lockstep {
		l.advanceInLockstep(w, move, streamOf(seed))
		return
	}
	if l.movePacman(w, move) {
		return
	}
	if l.usualWay == 0 {
		l.moveGroups(w, streamOf(seed))
		return
	}
	// This is moveGroups for one group that goes one way.
	ghosts := (*ghostGroup)(w.ghosts[:])
	path, before := l.fastPath(w), *ghosts
	var left leftovers
	switch l.usualWay {
	case byDice:
		due := -l.pace.Pacman
		left = path[0].moveByDice(ghosts, &l.tiles[w.pacman], int16(due), randomAt(streamOf(seed), w.tick+due))
	case byPlan:
		left = path[0].moveByPlan(ghosts, l.situationOf(w))
	default:
		left = path[0].moveByAnswer(ghosts, l.situationOf(w))
	}
	if left != 0 {
		l.finishGroup(w, &fastStep{path, streamOf(seed), before[:]}, 0, left)
	}
}

func (l *level) fastPath(w *World) *fastPath {
	if int(w.pelletsLeft) <= l.hurryAt {
		return &l.fastHurried
	}
	return &l.fast
}

// moveGroups moves any team, once the ticks of Pac-Man's move have passed.
func (l *level) moveGroups(w *World, stream dice.Stream) {
	before := w.ghosts
	s := &fastStep{l.fastPath(w), stream, before[:]}
	for group := 0; group*groupSize < l.ghostCount; group++ {
		if left := l.lookUp(w, s, group, -int16(l.pace.Pacman)); left != 0 && !l.finishGroup(w, s, group, left) {
			return
		}
	}
}

// lookUp makes the look-ups for a group of ghosts, whichever ways they go.
func (l *level) lookUp(w *World, s *fastStep, group int, due int16) (left leftovers) {
	ghosts, f := (*ghostGroup)(w.ghosts[group*groupSize:]), &s.path[group]
	if f.ways&byDice != 0 {
		left = f.moveByDice(ghosts, &l.tiles[w.pacman], due, randomAt(s.stream, w.tick+int(due)))
	}
	if f.ways&byPlan != 0 {
		left |= f.moveByPlan(ghosts, l.situationOf(w))
	}
	if f.ways&byAnswer != 0 {
		left |= f.moveByAnswer(ghosts, l.situationOf(w))
	}
	return left
}

// finishGroup does what the look-ups have left. If a ghost touches Pac-Man, it
// plays the whole rest of the step by the rules, and reports false.
func (l *level) finishGroup(w *World, s *fastStep, group int, left leftovers) (ok bool) {
	for first := group * groupSize; ; {
		for rest := left / unplanned & wholeGroup; rest != 0; rest &= rest - 1 {
			l.plan(w, s, first+bits.TrailingZeros32(uint32(rest)))
		}
		for rest := left / notInTable & wholeGroup; rest != 0; rest &= rest - 1 {
			if !l.finishMoves(w, s, first+bits.TrailingZeros32(uint32(rest))) {
				l.startOver(w, s)
				return false
			}
		}
		if left&lookAgain == 0 {
			return true
		}
		due := int16(0)
		for i := first; i < min(first+groupSize, l.ghostCount); i++ {
			if due = min(due, w.ghosts[i].Wait); l.touches(&w.ghosts[i], w.pacman) {
				l.startOver(w, s)
				return false
			}
		}
		if due == 0 {
			return true
		}
		left = l.lookUp(w, s, group, due)
	}
}

// startOver puts the ghosts back, and plays the rest of the step by the rules.
func (l *level) startOver(w *World, s *fastStep) {
	copy(w.ghosts[:l.ghostCount], s.before)
	l.moveGhosts(w, s.stream)
}

// plan lets ghost i choose in the cell that a look-up has brought it to.
func (l *level) plan(w *World, s *fastStep, i int) {
	g, f, p := &w.ghosts[i], s.path.ghost(i), &l.policies[i]
	var view View
	l.fillView(&view, w, g, i, p.legal.at(l.tiles[g.Cell].unscaredExits, g.Heading))
	if p.readsLeader && i > 0 {
		view.Leader = l.leaderAt(w, s, g.Wait-f.period)
	}
	plan := p.Choose(view) & view.Legal
	if plan.Has(mazes.Stop) {
		plan = 0
	}
	if g.Memory = int32(plan); f.answers.size > 0 {
		f.answers.keep(l.situationOf(w), f.choice(g), plan)
	}
}

// finishMoves makes the rest of ghost i's moves. It stops and reports false if the ghost touches Pac-Man.
func (l *level) finishMoves(w *World, s *fastStep, i int) (ok bool) {
	g, f := &w.ghosts[i], s.path.ghost(i)
	for g.Wait < 0 {
		switch {
		case g.walksNormally() && f.way != byPlan && f.table != nil && f.answers.size > 0 && f.choice(g) != 0:
			l.makeChoice(w, s, i)
		case i > 0 && l.policies[i].readsLeader:
			leader := w.ghosts[0].Cell
			w.ghosts[0].Cell = l.leaderAt(w, s, g.Wait)
			l.moveAlone(w, i, s.stream)
			w.ghosts[0].Cell = leader
		default:
			l.moveAlone(w, i, s.stream)
		}
		if l.touches(g, w.pacman) {
			return false
		}
	}
	return true
}

// moveAlone makes a move of ghost i by the general path, but for the test of contact.
func (l *level) moveAlone(w *World, i int, stream dice.Stream) {
	l.moveGhost(w, i, l.ghostMove(w, i, stream))
	l.updateMemory(w, &w.ghosts[i], i)
}

// makeChoice is moveAlone for a ghost that walks normally, and whose answers are kept.
func (l *level) makeChoice(w *World, s *fastStep, i int) {
	g, f := &w.ghosts[i], s.path.ghost(i)
	now, choice, known := l.situationOf(w), f.choice(g), f.answers.table.Load()
	moves := known.at(known.first(now) + choice)
	if moves == 0 {
		moves = l.evenMoves(w, i, l.ghostMoves(g, i))
		f.answers.keep(now, choice, moves)
	}
	if moves &^= answered; moves == 0 { // its odds are uneven
		l.moveAlone(w, i, s.stream)
		return
	}
	move := moves.Pick(randomAt(s.stream, w.tick+int(g.Wait)).hash(f.multiplier))
	g.Cell, g.Heading = l.tiles[g.Cell].next[move], nextHeading(mazes.Directions, move, g.Heading)
	g.Wait += f.period
}

// leaderAt returns the first ghost's cell after its moves up to the given wait. It may have gone on since.
func (l *level) leaderAt(w *World, s *fastStep, wait int16) mazes.Cell {
	leader, before := &w.ghosts[0], &s.before[0]
	if before.Wait > wait {
		return before.Cell
	}
	if leader.Wait >= 0 && int(before.Wait)+l.ghostPeriod(w, before, 0) >= 0 { // it has made its only move
		return leader.Cell
	}
	now := *leader
	for *leader = *before; leader.Wait <= wait; {
		l.moveAlone(w, 0, s.stream)
	}
	cell := leader.Cell
	*leader = now
	return cell
}
