package mcts

import (
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// rollOut plays the rest of the simulation by rule of thumb, and returns its
// discounted rewards.
func (s *simulation) rollOut() (value float64) {
	discount := 1.0
	for !s.over {
		prey := s.prey()
		if s.ended() && prey == mazes.NoCell {
			// A pull towards pellets that lie beyond the horizon.
			return value + discount/float64(1+int(s.atlas.from(s.nearestPellet())[s.world.Pacman()]))
		}
		reward := s.step(s.ruleOfThumb(prey))
		if s.world.Events().Died {
			reward *= knob[5]
		}
		value += float64(discount * reward)
		discount *= s.options.Discount
	}
	return value
}

// ruleOfThumb takes a safe way towards the prey, or else towards a pellet.
func (s *simulation) ruleOfThumb(prey mazes.Cell) mazes.Move {
	w := &s.world
	here := &s.atlas.places[w.Pacman()]
	moves := s.safest(here)
	if moves.Len() == 1 {
		return moves.First()
	}
	var pellets, spared mazes.Moves
	for move := range moves.All() {
		switch w.Item(here.next[move]) {
		case mazes.Pellet:
			if w.PelletsLeft() == 1 && !s.rules.Board.PowerPelletsCount && (prey != mazes.NoCell || s.powerPrice > 0 && w.PowerPelletsLeft() > 0) {
				spared = spared.With(move)
			} else {
				pellets = pellets.With(move)
			}
		case mazes.PowerPellet:
			if prey == mazes.NoCell && s.ripe() {
				return move
			}
			spared = spared.With(move)
		}
	}
	if spared != moves {
		moves &^= spared
	}
	switch {
	case prey != mazes.NoCell:
		moves = s.towards(prey, moves)
	case pellets != 0:
		moves, s.target = pellets, mazes.NoCell
	default:
		moves = s.towards(s.nearestPellet(), moves)
	}
	return moves.Pick(uint32(dice.Stream(s.seed).At(uint64(w.Steps()))))
}

// safest returns the exits whose stretch Pac-Man can walk before a ghost gets
// in his way, or else those that give him most room.
func (s *simulation) safest(here *place) mazes.Moves {
	w := &s.world
	safe := here.exits
	room := [4]uint16{far, far, far, far}
	for i := range w.Ghosts() {
		g := w.Ghost(i)
		if g.Status != pacman.Roaming || g.Scared > 0 && w.ScaredMoves(i) > 2 {
			continue
		}
		d := s.atlas.from(g.Cell)
		gap := d[w.Pacman()]
		if gap > 2*uint16(knob[0])+1 || knob[4] > 0 && !s.sees(g.Cell) {
			continue
		}
		for move := range here.exits.All() {
			ahead, next := here.stretches[move], d[here.next[move]]
			room[move] = min(room[move], next)
			if next <= 1 || next < gap && int32(d[ahead.end]) <= ahead.length {
				safe = safe.Without(move)
			}
		}
	}
	for move := range (here.exits &^ safe).All() {
		if room[move] > 0 && s.frightSteps > 0 && w.Item(here.next[move]) == mazes.PowerPellet {
			safe = safe.With(move)
		}
	}
	if safe != 0 {
		return safe
	}
	best := here.exits.First()
	for move := range here.exits.All() {
		if room[move] > room[best] {
			best = move
		}
	}
	return mazes.Only(best)
}

// ripe reports whether a power pellet is worth eating now: every ghost is near.
func (s *simulation) ripe() bool {
	if s.powerPrice == 0 {
		return true
	}
	d, total := s.atlas.from(s.world.Pacman()), 0
	for i := range s.world.Ghosts() {
		if g := s.world.Ghost(i); g.Cell != mazes.NoCell {
			total += int(d[g.Cell])
		}
	}
	return float64(total) <= knob[3]*float64(s.frightSteps*s.world.Ghosts())
}

// prey returns the cell of the nearest scared ghost that is within reach, or NoCell.
func (s *simulation) prey() mazes.Cell {
	w := &s.world
	if w.Power() == 0 || s.pointValue == 0 {
		return mazes.NoCell
	}
	d, prey, nearest := s.atlas.from(w.Pacman()), mazes.NoCell, min(w.PowerSteps(), far)
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Scared > 0 && int(d[g.Cell]) < nearest {
			prey, nearest = g.Cell, int(d[g.Cell])
		}
	}
	return prey
}

// nearestPellet returns the rollout's target, which it keeps until it eats something.
func (s *simulation) nearestPellet() mazes.Cell {
	w := &s.world
	if s.target != mazes.NoCell && w.Item(s.target) != mazes.Empty {
		return s.target
	}
	wanted := mazes.Pellet
	if w.PelletsLeft() == 0 || w.PelletsLeft() == 1 && !s.rules.Board.PowerPelletsCount && s.powerPrice > 0 && w.PowerPelletsLeft() > 0 {
		wanted = mazes.PowerPellet
	}
	d, nearest := s.atlas.from(w.Pacman()), far+1
	for cell, item := range w.Items() {
		if int(d[cell]) < nearest && item == wanted {
			s.target, nearest = cell, int(d[cell])
		}
	}
	return s.target
}

// towards returns those of the moves that end nearest to a goal.
func (s *simulation) towards(goal mazes.Cell, moves mazes.Moves) (best mazes.Moves) {
	here, d, nearest := &s.atlas.places[s.world.Pacman()], s.atlas.from(goal), uint16(far)
	for move := range moves.All() {
		if distance := d[here.next[move]]; distance < nearest {
			best, nearest = mazes.Only(move), distance
		} else if distance == nearest {
			best = best.With(move)
		}
	}
	return best
}
