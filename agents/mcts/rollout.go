package mcts

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// overtime is how many steps past the horizon a hunt is played out.
	overtime = 100
	// lastScaredMoves are those in which a scared ghost already counts as a threat.
	lastScaredMoves = 2
	// ripeShare is how near the ghosts must be for a hunt, as a share of the fright's steps.
	ripeShare = 0.35
)

// rollOut plays the rest of the simulation by rule of thumb, and returns its
// discounted rewards.
func (s *simulation) rollOut() (value float64) {
	for discount := 1.0; !s.over; discount *= s.options.Discount {
		prey := s.prey()
		if s.ended() && (prey == mazes.NoCell || s.world.Steps() >= s.lastStep+overtime) {
			return value + float64(discount*s.prospect())
		}
		value += float64(discount * s.step(s.ruleOfThumb(prey)))
	}
	return value
}

// prospect is the value at the horizon. It draws Pac-Man towards pellets that lie beyond it.
func (s *simulation) prospect() float64 {
	return 1 / (1 + float64(s.atlas.from(s.world.Pacman())[s.nearestPellet()]))
}

// ruleOfThumb takes a safe way towards the prey, or else towards a pellet.
func (s *simulation) ruleOfThumb(prey mazes.Cell) mazes.Move {
	w, here := &s.world, s.here()
	moves := s.escapes
	if moves.Len() == 1 {
		return moves.First()
	}
	var meals, spared mazes.Moves
	for move := range moves.All() {
		switch item := w.Item(here.next[move]); {
		case item == mazes.Empty:
		case item == mazes.PowerPellet && prey == mazes.NoCell && s.ripe():
			return move
		case item == mazes.PowerPellet, s.precious(item) && (prey != mazes.NoCell || s.saving()):
			spared = spared.With(move)
		default:
			meals = meals.With(move)
		}
	}
	switch moves = cmp.Or(moves&^spared, moves); {
	case prey != mazes.NoCell:
		moves = s.towards(prey, moves)
	case meals != 0:
		moves, s.target = meals, mazes.NoCell
	default:
		moves = s.towards(s.nearestPellet(), moves)
	}
	return moves.Pick(uint32(dice.Stream(s.seed).At(uint64(w.Steps()))))
}

// safestMoves returns the exits whose stretch Pac-Man can walk before a ghost
// gets in his way. If there is none, it returns the one that leaves him most
// room, and false.
func (s *simulation) safestMoves() (mazes.Moves, bool) {
	w, here := &s.world, s.here()
	safe := here.exits
	room := [mazes.Stop]uint16{far, far, far, far} // from the next cell to the nearest ghost
	for i := range s.near {
		g := &s.near[i]
		if g.Status != pacman.Roaming || g.Scared > 0 && w.ScaredMoves(g.index) > lastScaredMoves {
			continue
		}
		d := g.distanceTo
		for move := range here.exits.All() {
			next, way := d[here.next[move]], here.stretches[move]
			room[move] = min(room[move], next)
			if next <= 1 || next < d[w.Pacman()] && d[way.end] <= way.length {
				safe = safe.Without(move)
			}
		}
	}
	roomiest := here.exits.First()
	for move := range (here.exits &^ safe).All() {
		if room[move] > 0 && s.frightSteps > 0 && w.Item(here.next[move]) == mazes.PowerPellet {
			safe = safe.With(move) // he turns the tables
		}
		if room[move] > room[roomiest] {
			roomiest = move
		}
	}
	return cmp.Or(safe, mazes.Only(roomiest)), safe != 0
}

// saving reports whether there are hunts to come that Pac-Man cares about.
func (s *simulation) saving() bool { return s.prices.hunt > 0 && huntsLeft(&s.world) > 0 }

// ripe reports whether a power pellet is worth eating now. While he is saving
// them, the ghosts must be near on average.
func (s *simulation) ripe() bool {
	if !s.saving() {
		return true
	}
	w := &s.world
	d, total := s.atlas.from(w.Pacman()), 0
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Status != pacman.Absent {
			total += int(d[g.Cell])
		}
	}
	return float64(total) <= ripeShare*float64(s.frightSteps*w.Ghosts())
}

// prey returns the cell of the nearest scared ghost that is within reach, or NoCell.
func (s *simulation) prey() mazes.Cell {
	w := &s.world
	if w.Power() == 0 || s.prices.point == 0 {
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

// nearestPellet returns the cell of the nearest ordinary pellet, or of a power
// pellet once there is no other to spare. Looking is slow, so the answer is kept
// until Pac-Man eats.
func (s *simulation) nearestPellet() mazes.Cell {
	w := &s.world
	if s.target != mazes.NoCell && w.Item(s.target) != mazes.Empty {
		return s.target
	}
	wanted := mazes.Pellet
	if w.PelletsLeft() == 0 || w.PelletsLeft() == 1 && s.saving() {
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
	here, d, nearest := s.here(), s.atlas.from(goal), uint16(far)
	for move := range moves.All() {
		if distance := d[here.next[move]]; distance < nearest {
			best, nearest = mazes.Only(move), distance
		} else if distance == nearest {
			best = best.With(move)
		}
	}
	return best
}
