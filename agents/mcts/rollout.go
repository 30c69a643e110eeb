package mcts

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// maxHuntSteps is how far past the horizon a rollout follows a scared ghost.
	maxHuntSteps = 100
	// lastScaredMoves is how many moves before its fright ends a ghost counts as a threat again.
	lastScaredMoves = 2
	// huntRangeShare is the greatest mean distance of the ghosts at which a hunt is worth
	// starting, as a share of the fright's steps.
	huntRangeShare = 0.35
)

// rollOut plays the rest of the simulation by the rollout policy, and returns the
// discounted sum of its rewards and its leaf value.
func (s *simulation) rollOut() (value float64) {
	for discount := 1.0; !s.over; discount *= s.options.Discount {
		prey := s.prey()
		if s.ended() && (prey == mazes.NoCell || s.world.Steps() >= s.lastStep+maxHuntSteps) {
			return value + float64(discount*s.leafValue())
		}
		value += float64(discount * s.step(s.rolloutPolicy(prey)))
	}
	return value
}

// rollOutHunt plays the hunt that begins in w, and returns the worth of the ghosts that Pac-Man eats.
func (s *simulation) rollOutHunt(w *pacman.World, index int) (worth float64) {
	s.begin(index)
	s.world = *w
	s.lookAround()
	for prey := s.prey(); prey != mazes.NoCell && !s.over; prey = s.prey() {
		score := s.world.Score()
		if s.step(s.rolloutPolicy(prey)); s.world.Events().GhostsEaten != 0 {
			worth += float64(s.shaping.pointValue * float64(s.world.Score()-score))
		}
	}
	return worth
}

// leafValue estimates the value at the horizon as 1 / (1 + distance to the nearest
// pellet). It draws Pac-Man towards pellets that lie beyond the horizon.
func (s *simulation) leafValue() float64 {
	return 1 / (1 + float64(s.tables.from(s.world.Pacman()).to(s.nearestPellet())))
}

// rolloutPolicy is the heuristic default policy. Among the safe moves it prefers, in
// order: a power pellet if the ghosts are in range, a step towards the prey, a pellet,
// and a step towards the nearest pellet. It breaks ties at random.
func (s *simulation) rolloutPolicy(prey mazes.Cell) mazes.Move {
	w, here := &s.world, s.here()
	moves := s.safeMoves
	if moves.Len() == 1 {
		return moves.First()
	}
	var eating, reserved mazes.Moves
	for move := range moves.All() {
		switch item := w.Item(here.next[move]); {
		case item == mazes.Empty:
		case item == mazes.PowerPellet && prey == mazes.NoCell && s.ghostsInRange():
			return move
		case item == mazes.PowerPellet, s.mayCostHunt(item) && (prey != mazes.NoCell || s.savingPowerPellets()):
			reserved = reserved.With(move)
		default:
			eating = eating.With(move)
		}
	}
	switch moves = cmp.Or(moves&^reserved, moves); {
	case prey != mazes.NoCell:
		moves = s.towards(prey, moves)
	case eating != 0:
		moves, s.target = eating, mazes.NoCell
	default:
		moves = s.towards(s.nearestPellet(), moves)
	}
	return moves.Pick(uint32(dice.Stream(s.seed).At(uint64(w.Steps()))))
}

// safestMoves returns the exits whose corridor Pac-Man can get through before a ghost
// cuts it off. If there is none, it returns the exit furthest from the ghosts, and
// false.
func (s *simulation) safestMoves() (mazes.Moves, bool) {
	w, here := &s.world, s.here()
	safe := here.exits
	clearance := [mazes.Stop]uint16{far, far, far, far} // from the next cell to the nearest ghost
	for i := range s.near {
		g := &s.near[i]
		if g.Status != pacman.Roaming || g.Scared > 0 && w.ScaredMoves(g.index) > lastScaredMoves {
			continue
		}
		d, speed := g.distances, s.speedOf(g.index)
		for move := range here.exits.All() {
			next, way := d.to(here.next[move]), here.corridors[move]
			clearance[move] = min(clearance[move], next)
			comes := next < d.to(w.Pacman()) || speed.faster() // a faster ghost can also catch up from behind
			if speed.covers(next, 1) || comes && speed.covers(d.to(way.end), way.length) {
				safe = safe.Without(move)
			}
		}
	}
	clearest := here.exits.First()
	for move := range (here.exits &^ safe).All() {
		if clearance[move] > 0 && s.frightSteps > 0 && w.Item(here.next[move]) == mazes.PowerPellet {
			safe = safe.With(move) // the power pellet scares the ghost first
		}
		if clearance[move] > clearance[clearest] {
			clearest = move
		}
	}
	return cmp.Or(safe, mazes.Only(clearest)), safe != 0
}

// savingPowerPellets reports whether hunts are left, and using one up has a cost.
func (s *simulation) savingPowerPellets() bool {
	return s.shaping.huntCost > 0 && huntsLeft(&s.world) > 0
}

// ghostsInRange reports whether the ghosts are near enough, on average, to eat a power
// pellet now. Unless Pac-Man is saving power pellets, any distance will do.
func (s *simulation) ghostsInRange() bool {
	if !s.savingPowerPellets() {
		return true
	}
	w := &s.world
	d, total := s.tables.from(w.Pacman()), 0
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Status != pacman.Absent {
			total += int(d.to(g.Cell))
		}
	}
	return float64(total) <= huntRangeShare*float64(s.frightSteps*w.Ghosts())
}

// prey returns the cell of the nearest scared ghost that is within reach, or NoCell.
func (s *simulation) prey() mazes.Cell {
	w := &s.world
	if w.Power() == 0 || s.shaping.pointValue == 0 {
		return mazes.NoCell
	}
	d, prey, nearest := s.tables.from(w.Pacman()), mazes.NoCell, min(w.PowerSteps(), far)
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Scared > 0 && int(d.to(g.Cell)) < nearest {
			prey, nearest = g.Cell, int(d.to(g.Cell))
		}
	}
	return prey
}

// nearestPellet returns the cell of the nearest ordinary pellet. It turns to power
// pellets when none is left, or when eating the last would clear the board before a hunt.
// The scan is slow, so the answer is cached until Pac-Man eats.
func (s *simulation) nearestPellet() mazes.Cell {
	w := &s.world
	if s.target != mazes.NoCell && w.Item(s.target) != mazes.Empty {
		return s.target
	}
	wanted := mazes.Pellet
	if w.PelletsLeft() == 0 || w.PelletsLeft() == 1 && s.savingPowerPellets() {
		wanted = mazes.PowerPellet
	}
	s.target = s.tables.nearest(w, wanted)
	return s.target
}

// towards returns those of the moves that end nearest to a goal.
func (s *simulation) towards(goal mazes.Cell, moves mazes.Moves) (best mazes.Moves) {
	here, d, nearest := s.here(), s.tables.from(goal), uint16(far)
	for move := range moves.All() {
		if distance := d.to(here.next[move]); distance < nearest {
			best, nearest = mazes.Only(move), distance
		} else if distance == nearest {
			best = best.With(move)
		}
	}
	return best
}
