package pacman

import "github.com/pacrl/pacrl/mazes"

// ghostMoves returns the legal moves of ghost i. There is always one.
func (l *level) ghostMoves(g *GhostState, i int) mazes.Moves {
	switch {
	case g.Status == Returning:
		return mazes.Only(l.tiles[g.Cell].homeward)
	case g.Status != Roaming:
		return mazes.Only(mazes.Stop)
	case g.Between:
		return mazes.Only(g.Heading)
	}
	t := &l.tiles[g.Cell]
	if back := g.Heading.Reverse(); g.Reversing == 1 && t.exits.Has(back) {
		return mazes.Only(back)
	}
	exits := t.calmExits
	if g.Scared > 0 {
		exits = t.scaredExits
	}
	return l.minds[i].legal.at(exits, g.Heading)
}

// drawMove picks ghost i's move, with the probabilities of ghostOdds.
func (l *level) drawMove(w *World, i int, legal mazes.Moves, roll uint32) mazes.Move {
	if moves := l.evenMoves(w, i, legal); moves != 0 {
		return moves.Pick(roll)
	}
	return l.unevenOdds(w, i, legal).pick(roll)
}

func (l *level) ghostOdds(w *World, i int, legal mazes.Moves) Odds {
	if moves := l.evenMoves(w, i, legal); moves != 0 {
		return Evenly(moves)
	}
	return l.unevenOdds(w, i, legal)
}

// evenMoves returns the moves that ghost i picks among evenly, or none if its odds are uneven.
func (l *level) evenMoves(w *World, i int, legal mazes.Moves) mazes.Moves {
	m := &l.minds[i]
	if !isChoice(legal) || m.isRandom() {
		return legal
	}
	if planned := m.planned(w.ghosts.at(i)) & legal; planned != 0 {
		return planned
	}
	view := l.view(w, i, legal)
	if m.Wander != nil && view.Pacman == mazes.NoCell {
		return m.wander(legal, view.Heading)
	}
	if m.Choose != nil {
		if chosen := m.Choose(view) & legal; chosen != 0 {
			return chosen
		}
	}
	if m.Weigh != nil {
		return 0
	}
	return legal
}

func isChoice(moves mazes.Moves) bool { return moves&(moves-1) != 0 }

// remember returns the memory that ghost i has on arriving in its cell.
func (l *level) remember(w *World, i int) int32 {
	g, m := w.ghosts.at(i), &l.minds[i]
	legal := l.ghostMoves(g, i)
	if !m.ChoosesOnArrival {
		return m.Remember(l.view(w, i, legal))
	}
	if !isChoice(legal) || g.Scared > 0 {
		return 0
	}
	view := l.view(w, i, legal)
	if m.Wander != nil && view.Pacman == mazes.NoCell {
		return 0
	}
	if plan := m.Choose(view) & legal; !plan.Has(mazes.Stop) {
		return int32(plan)
	}
	return 0
}

func (l *level) unevenOdds(w *World, i int, legal mazes.Moves) Odds {
	return l.minds[i].Weigh(l.view(w, i, legal)).within(legal)
}

// view returns what ghost i knows.
func (l *level) view(w *World, i int, legal mazes.Moves) View {
	g := w.ghosts.at(i)
	pacman, heading := w.pacman, w.heading
	if sight := l.ghostsSee.sight; sight != FullSight && (pacman == mazes.NoCell || !sight.Sees(l.maze, g.Cell, pacman)) {
		pacman, heading = mazes.NoCell, mazes.Stop
	}
	leader := mazes.NoCell
	if l.minds[i].readsLeader {
		leader = w.ghosts.at(0).Cell
	}
	return View{
		Cell: g.Cell, Heading: g.Heading, Mode: l.mode(w, i), Legal: legal,
		Pacman: pacman, PacmanHeading: heading, Leader: leader, Memory: g.Memory,
	}
}

func (l *level) mode(w *World, i int) Mode {
	switch {
	case w.ghosts.at(i).Scared > 0:
		return Flee
	case w.powerTicks > 0 && l.rules.Fright.RevivedScatter:
		return Scatter
	case w.Scattering() && (!l.rules.Ghosts.Elroy || l.hurriedPeriod(w, i) == 0):
		return Scatter
	default:
		return Chase
	}
}
