package pacman

import "github.com/pacrl/pacrl/mazes"

// compiledPolicy is one ghost's policy, with its legal moves in a table.
type compiledPolicy struct {
	Policy
	readsLeader bool
	legal       movesByExits
}

// movesByExits has a set of moves for each set of exits and each heading.
type movesByExits [16][8]mazes.Moves

func (t *movesByExits) at(exits mazes.Moves, heading mazes.Move) mazes.Moves {
	return t[exits&15][heading&7]
}

func compilePolicy(behaviour Behaviour, setting Setting) (p compiledPolicy) {
	if behaviour.New != nil {
		p.Policy = behaviour.New(setting)
	}
	p.ChoosesOnArrival = p.ChoosesOnArrival && p.Choose != nil && p.Wander == nil
	p.readsLeader = behaviour.ReadsLeader
	for exits := range mazes.Directions + 1 {
		for heading := range mazes.Stop + 1 {
			p.legal[exits][heading] = behaviour.legalMoves(exits, heading)
		}
	}
	return p
}

func (b *Behaviour) legalMoves(exits mazes.Moves, heading mazes.Move) mazes.Moves {
	legal := exits
	if ahead := exits.Without(heading.Reverse()); ahead != 0 && !b.Reverses {
		legal = ahead
	}
	if b.Stops || legal == 0 {
		legal = legal.With(mazes.Stop)
	}
	return legal
}

func (p *compiledPolicy) isRandom() bool { return p.Choose == nil && p.Weigh == nil && p.Wander == nil }

func (p *compiledPolicy) wander(legal mazes.Moves, heading mazes.Move) mazes.Moves {
	if moves := p.Wander(legal, heading) & legal; moves != 0 {
		return moves
	}
	return legal
}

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
	exits := t.unscaredExits
	if g.Scared > 0 {
		exits = t.scaredExits
	}
	return l.policies[i].legal.at(exits, g.Heading)
}

// drawMove picks ghost i's move, with the probabilities of ghostOdds.
func (l *level) drawMove(w *World, i int, legal mazes.Moves, random uint32) mazes.Move {
	if moves := l.evenMoves(w, i, legal); moves != 0 {
		return moves.Pick(random)
	}
	return l.unevenOdds(w, i, legal).pick(random)
}

func (l *level) ghostOdds(w *World, i int, legal mazes.Moves) Odds {
	if l.lockstep {
		if moves := l.settledMoves(&w.ghosts[i], i, legal); moves != 0 {
			return Evenly(moves)
		}
	}
	if moves := l.evenMoves(w, i, legal); moves != 0 {
		return Evenly(moves)
	}
	return l.unevenOdds(w, i, legal)
}

// evenMoves returns the moves that ghost i picks among evenly, or none if its odds are uneven.
func (l *level) evenMoves(w *World, i int, legal mazes.Moves) mazes.Moves {
	p := &l.policies[i]
	if !isChoice(legal) || p.isRandom() {
		return legal
	}
	g := &w.ghosts[i]
	if planned := mazes.Moves(g.Memory) & legal; planned != 0 && p.ChoosesOnArrival && !l.lockstep {
		return planned
	}
	if p.Wander != nil && !l.seesPacman(w, g) {
		return p.wander(legal, g.Heading)
	}
	if p.Choose != nil {
		if chosen := l.choose(w, g, i, legal); chosen != 0 {
			return chosen
		}
	}
	if p.Weigh != nil {
		return 0
	}
	return legal
}

// isChoice reports whether the set has more than one move.
func isChoice(moves mazes.Moves) bool { return moves&(moves-1) != 0 }

func (l *level) unevenOdds(w *World, i int, legal mazes.Moves) Odds {
	var view View
	l.fillView(&view, w, &w.ghosts[i], i, legal)
	return l.policies[i].Weigh(view).normalised(legal)
}

// choose returns the legal moves that ghost i's policy chooses.
func (l *level) choose(w *World, g *GhostState, i int, legal mazes.Moves) mazes.Moves {
	var view View
	l.fillView(&view, w, g, i, legal)
	return l.policies[i].Choose(view) & legal
}

// fillView writes what ghost i knows. It does not return the View, because
// copying one that was just written would stall the processor.
func (l *level) fillView(view *View, w *World, g *GhostState, i int, legal mazes.Moves) {
	view.Cell, view.Heading, view.Legal, view.Memory = g.Cell, g.Heading, legal, g.Memory
	switch {
	case g.Scared > 0:
		view.Mode = Flee
	case w.powerTicks > 0 && l.rules.Fright.RevivedScatter,
		w.Scattering() && (!l.rules.Ghosts.Elroy || l.hurriedPeriod(w, i) == 0):
		view.Mode = Scatter
	default:
		view.Mode = Chase
	}
	view.Leader = mazes.NoCell
	if l.policies[i].readsLeader {
		view.Leader = w.ghosts[0].Cell
	}
	view.Pacman, view.PacmanHeading = w.pacman, w.heading
	if l.ghostsSee.sight != FullSight && !l.seesPacman(w, g) {
		view.Pacman, view.PacmanHeading = mazes.NoCell, mazes.Stop
	}
}

func (l *level) seesPacman(w *World, g *GhostState) bool {
	return w.pacman != mazes.NoCell && l.ghostsSee.sight.Sees(l.maze, g.Cell, w.pacman)
}
