package pacman

import (
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/mazes"
)

// SetGhost replaces ghost i, to build a hypothetical world. It refuses a
// state that the engine could not play on from. Contact is next tested when
// the ghost or Pac-Man moves.
func (w *World) SetGhost(i int, g GhostState) error {
	if uint(i) >= uint(w.Ghosts()) {
		return fmt.Errorf("there is no ghost with index %d among %d", i, w.level.ghostCount)
	}
	if g.Status == Absent {
		g = AbsentGhost()
	} else if err := w.level.checkGhost(w, &g); err != nil {
		return fmt.Errorf("%v: %w", Ghost(i), err)
	}
	if m := &w.level.policies[i]; m.Remember == nil && !m.ChoosesOnArrival {
		g.Memory = 0
	}
	w.ghosts[i] = g
	return nil
}

func (l *level) checkGhost(w *World, g *GhostState) error {
	switch {
	case uint(g.Cell) >= uint(len(l.tiles)):
		return fmt.Errorf("cell %d is not in the maze", g.Cell)
	case g.Heading > mazes.Stop || g.Status > Absent || g.Reversing > reversalDelay && !l.lockstep:
		return errors.New("its heading, status or reversal count is out of range")
	case g.Wait < -2*MaxPeriod || g.Wait > maxWait:
		return fmt.Errorf("a wait of %d ticks is out of range", g.Wait)
	case g.Scared > 0 && l.rules.Fright.Unit == Ticks && int(g.Scared) != w.Power():
		return fmt.Errorf("it cannot be scared for %d ticks while the power lasts %d", g.Scared, w.Power())
	case g.Between && (g.Scared == 0 || g.Status != Roaming || !l.tiles[g.Cell].exits.Has(g.Heading)):
		return fmt.Errorf("it cannot be half-way along heading %v", g.Heading)
	case l.lockstep && (g.Between || g.Status == Waiting || int(g.Scared) > l.pace.Fright):
		return errors.New("in lockstep it cannot wait, be between cells, or be scared for longer than a fright")
	case g.Status == Returning && (l.tiles[g.Cell].homeward == mazes.Stop && !l.lockstep || g.Scared > 0):
		return errors.New("it cannot be returning home from here")
	}
	return nil
}

// SetPacman puts Pac-Man in a cell, to build a hypothetical world. He eats
// nothing and touches nobody until someone moves.
func (w *World) SetPacman(cell mazes.Cell, heading mazes.Move) error {
	if uint(cell) >= uint(w.Maze().Cells()) || w.Maze().InHouse(cell) {
		return fmt.Errorf("cell %d is not one that Pac-Man can stand in", cell)
	}
	if heading > mazes.Stop {
		return fmt.Errorf("%v is not a heading", heading)
	}
	w.pacman, w.heading = cell, heading
	return nil
}

// SetItems keeps those of the maze's pellets and power pellets whose cell is
// present, to build a hypothetical world, and counts them anew. It refuses to
// leave a running game with nothing to eat.
func (w *World) SetItems(present func(mazes.Cell) bool) error {
	edited := *w
	edited.items, edited.pelletsLeft, edited.powerLeft = itemSet{}, 0, 0
	for _, cell := range w.mustLevel().itemCells {
		if present(cell) {
			edited.items.add(w.level.tiles[cell].slot)
			edited.addToCount(w.level.tiles[cell].item, 1)
		}
	}
	if !w.Over() && w.level.cleared(&edited) {
		return errors.New("a running game needs a pellet to eat")
	}
	*w = edited
	return nil
}

// addToCount changes the number of items of one kind.
func (w *World) addToCount(item mazes.Item, change int32) {
	if item == mazes.Pellet {
		w.pelletsLeft += change
	} else {
		w.powerLeft += change
	}
}
