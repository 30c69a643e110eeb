package pacman

import (
	"math"

	"github.com/pacrl/pacrl/mazes"
)

// The parts of [GhostState.Reversing] in lockstep.
const (
	reversesNext   = 1
	reversesSecond = 2
	reversesLater  = 4 // times the number of reversals in a row from the third move on
)

// plan is the memory of a ghost in lockstep that chooses on arrival. Bits 0-3 have the
// directions that it picks its next move among, and then four bits for each next move
// have those of the move after it. No direction means that it has not chosen.
//
// A random choice stays a set until the move is made, so that no world shows future dice.
type plan int32

func (p plan) next() mazes.Moves { return mazes.Moves(p) & mazes.Directions }

func (p plan) after(move mazes.Move) mazes.Moves { return (p >> (4 + 4*move)).next() }

func (p plan) with(move mazes.Move, after mazes.Moves) plan { return p | plan(after)<<(4+4*move) }

// appear returns ghost i as it comes onto the board.
func (l *level) appear(i int, cell mazes.Cell, first mazes.Move, reversing uint8) GhostState {
	g := GhostState{Cell: cell, Heading: mazes.Stop, Reversing: reversing}
	if l.policies[i].ChoosesOnArrival {
		g.Memory = int32(mazes.Only(first) & l.lockstepMoves(&g, i) & mazes.Directions)
	}
	return g
}

// lockstepMoves returns the legal moves of ghost i.
func (l *level) lockstepMoves(g *GhostState, i int) mazes.Moves {
	if g.Status != Roaming {
		return mazes.Only(mazes.Stop)
	}
	if back := g.Heading.Reverse(); g.Reversing&reversesNext != 0 && back != mazes.Stop && l.maze.Neighbour(g.Cell, back) != mazes.NoCell {
		return mazes.Only(back)
	}
	t := &l.tiles[g.Cell]
	if g.Scared > 0 {
		return l.policies[i].legal.at(t.scaredExits, g.Heading)
	}
	return l.policies[i].legal.at(t.unscaredExits, g.Heading)
}

// settledMoves returns the moves that ghost i picks among evenly because of its
// plan or the house, or none if its policy must be asked now.
func (l *level) settledMoves(g *GhostState, i int, legal mazes.Moves) mazes.Moves {
	if planned := plan(g.Memory).next() & legal; planned != 0 && l.policies[i].ChoosesOnArrival {
		return planned
	}
	if g.Status == Roaming && l.maze.InHouse(g.Cell) {
		return l.leaveHouse(g, legal)
	}
	return 0
}

// lockstepDraw picks one of ghost i's legal moves, by its plan or else by its policy.
func (l *level) lockstepDraw(w *World, i int, legal mazes.Moves, random uint32) mazes.Move {
	if moves := l.settledMoves(&w.ghosts[i], i, legal); moves != 0 {
		return moves.Pick(random)
	}
	return l.drawMove(w, i, legal, random)
}

// leaveHouse returns the move that ends nearest to the way out, or every move for a scared ghost.
func (l *level) leaveHouse(g *GhostState, legal mazes.Moves) (best mazes.Moves) {
	if g.Scared > 0 {
		return legal & mazes.Directions
	}
	at, least := l.maze.Point(g.Cell), math.MaxInt
	for _, move := range l.ties {
		dx, dy := at.X+move.Offset().X-l.wayOut.X, at.Y+move.Offset().Y-l.wayOut.Y
		if distance := dx*dx + dy*dy; legal.Has(move) && distance < least {
			best, least = mazes.Only(move), distance
		}
	}
	return best
}

// openHouse lets ghosts go any way in the house, and finds the cell outside its door.
func (b *board) openHouse() {
	out := b.maze.Home()
	if out == mazes.NoCell {
		return
	}
	for range b.tiles { // the ways out are still the shortest
		if way := b.tiles[out].unscaredExits; b.maze.InHouse(out) && way != 0 {
			out = b.tiles[out].next[way.First()]
		}
	}
	b.wayOut = b.maze.Point(out)
	for cell := range mazes.Cell(len(b.tiles)) {
		for move := range mazes.Directions.All() {
			if t := &b.tiles[cell]; b.maze.InHouse(cell) && b.maze.Neighbour(cell, move) != mazes.NoCell {
				t.unscaredExits, t.scaredExits = t.unscaredExits.With(move), t.scaredExits.With(move)
			}
		}
	}
}

// walkInLockstep makes a legal move of ghost i, or puts it back on the board if it was eaten.
func (l *level) walkInLockstep(w *World, i int, move mazes.Move) {
	g := &w.ghosts[i]
	switch g.Status {
	case Returning:
		*g = l.appear(i, g.Cell, l.rules.Lockstep.RevivedMove, g.Reversing)
	case Roaming:
		if move != mazes.Stop {
			g.Cell, g.Heading = l.maze.Neighbour(g.Cell, move), move
		}
		if l.policies[i].ChoosesOnArrival {
			g.Memory = int32(plan(g.Memory).after(move))
		}
		g.Reversing = g.Reversing&^(reversesNext|reversesSecond) | g.Reversing&reversesSecond>>1
		g.Scared -= min(g.Scared, 1)
	}
	g.Wait = maxWait // until the beat ends
}

// planAll lets each ghost on the board decide its second move.
func (l *level) planAll(w *World) {
	ghosts := w.ghosts[:l.ghostCount]
	for i := range ghosts {
		g, p := &ghosts[i], &l.policies[i]
		if g.Status != Roaming {
			continue
		}
		if g.Reversing >= reversesLater {
			g.Reversing = (g.Reversing - reversesLater) | reversesSecond
		}
		switch {
		case p.ChoosesOnArrival:
			l.planSecondMove(w, g, i)
		case p.Remember != nil:
			var view View
			l.fillView(&view, w, g, i, l.lockstepMoves(g, i))
			g.Memory = p.Remember(view)
		}
	}
}

// planSecondMove chooses the move that will follow each next move that ghost i may make.
func (l *level) planSecondMove(w *World, g *GhostState, i int) {
	if g.Reversing&reversesSecond != 0 {
		return
	}
	next := l.lockstepMoves(g, i) & mazes.Directions
	if planned := plan(g.Memory).next() & next; planned != 0 {
		next = planned
	}
	for ; next != 0; next &= next - 1 {
		move := next.First()
		there := GhostState{Cell: l.maze.Neighbour(g.Cell, move), Heading: move, Scared: g.Scared - min(g.Scared, 1)}
		if legal := l.lockstepMoves(&there, i); isChoice(legal) {
			g.Memory = int32(plan(g.Memory).with(move, l.chooseAhead(w, &there, i, legal)))
		}
	}
}

// chooseAhead returns the directions that ghost i will pick among once it is there, if it can tell.
func (l *level) chooseAhead(w *World, there *GhostState, i int, legal mazes.Moves) mazes.Moves {
	if l.maze.InHouse(there.Cell) {
		return l.leaveHouse(there, legal)
	}
	var view View
	l.fillView(&view, w, there, i, legal)
	if w.ghosts[0].Status == Returning { // an eaten ghost is off the board
		view.Leader = mazes.NoCell
	}
	if chosen := l.policies[i].Choose(view) & legal; !chosen.Has(mazes.Stop) {
		return chosen
	}
	return 0
}

// reverseInLockstep makes every ghost turn back on its third move, since it has chosen the next two.
func (l *level) reverseInLockstep(w *World) {
	for i := range l.ghostCount {
		if g := &w.ghosts[i]; g.Status != Absent && g.Reversing < reversesLater {
			g.Reversing += reversesLater
		}
	}
}
