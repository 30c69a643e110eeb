package pacman

import "github.com/pacrl/pacrl/mazes"

// Observation is what one actor knows at a moment. It is a value.
//
// Its World is the true one with everything out of sight taken away: unseen
// ghosts are Absent, unseen cells are Empty, and an unseen Pac-Man is at NoCell.
// The score, the lives, the counts of pellets, the clocks and the last events
// are public. Under full sight nothing is taken away, and a planner can hand
// the World to the [Model] as it is.
type Observation struct {
	World
	viewer   Actor
	sensed   bool
	readings [mazes.MaxGhosts]uint16
}

// Viewer returns the actor whose observation this is.
func (o *Observation) Viewer() Actor { return o.viewer }

// Sight returns the viewer's sight.
func (o *Observation) Sight() Sight { return o.level.rules.sight(o.viewer) }

// Cell returns the viewer's own cell, or NoCell if this level has no such ghost.
func (o *Observation) Cell() mazes.Cell { return o.cellOf(o.viewer) }

// Legal returns the viewer's legal moves.
func (o *Observation) Legal() mazes.Moves { return o.legalMoves(o.viewer) }

// Sees reports whether the cell is in the viewer's sight.
func (o *Observation) Sees(cell mazes.Cell) bool {
	from := o.Cell()
	return from != mazes.NoCell && uint(cell) < uint(len(o.level.tiles)) && o.Sight().Sees(o.Maze(), from, cell)
}

func (w *World) cellOf(actor Actor) mazes.Cell {
	if actor == Pacman {
		return w.pacman
	}
	return w.Ghost(actor.Index()).Cell
}

// look fills the observation with what the viewer sees of the world.
func (o *Observation) look(w *World, viewer Actor) {
	o.World, o.viewer = *w, viewer
	o.sensed, o.readings = false, [mazes.MaxGhosts]uint16{}
	l, from := w.level, w.cellOf(viewer)
	table := &l.pacmanSees
	if viewer != Pacman {
		table = &l.ghostsSee
	}
	sight := table.sight
	if sight == FullSight {
		return
	}
	if from == mazes.NoCell {
		o.hideAll()
		return
	}
	table.hideItems(&o.World, from)
	o.ghosts.unshare()
	ghosts := o.ghosts.first(l.ghostCount)
	for i := range ghosts {
		if g := &ghosts[i]; g.Status == Absent || sight == CorridorSight && !l.maze.InLine(from, g.Cell) || sight != CorridorSight && !sight.Sees(l.maze, from, g.Cell) {
			*g = absentGhost
		} else if Ghost(i) != viewer {
			g.Memory = 0
		}
	}
	if viewer != Pacman && o.pacman != mazes.NoCell && !sight.Sees(l.maze, from, o.pacman) {
		o.pacman, o.heading = mazes.NoCell, mazes.Stop
	}
}

// hideAll is for a viewer that is not on the board.
func (w *World) hideAll() {
	w.pacman, w.heading, w.items = mazes.NoCell, mazes.Stop, itemSet{}
	w.ghosts.unshare()
	for i := range w.level.ghostCount {
		*w.ghosts.at(i) = AbsentGhost()
	}
}

// maxMaskedCells keeps a sight table within 256 kB.
const maxMaskedCells = 4096

// sightTable hides the items that are out of sight.
type sightTable struct {
	sight Sight
	// masks has the item slots seen from each cell. It is nil for large mazes.
	masks []chunk
}

func newSightTable(b *board, sight Sight) sightTable {
	table := sightTable{sight: sight}
	if sight == FullSight || len(b.itemCells) >= chunkSlots || len(b.tiles) > maxMaskedCells {
		return table
	}
	table.masks = make([]chunk, len(b.tiles))
	for _, cell := range b.itemCells {
		slot := b.tiles[cell].slot
		for from := range sight.Cells(b.maze, cell) { // sight is mutual
			table.masks[from][slot/64] |= 1 << (slot % 64)
		}
	}
	return table
}

func (t *sightTable) hideItems(w *World, from mazes.Cell) {
	if t.masks != nil {
		items, seen := &w.items.inline, &t.masks[from]
		for i := range items {
			items[i] &= seen[i]
		}
		return
	}
	var seen itemSet
	for cell := range t.sight.Cells(w.Maze(), from) {
		if w.Item(cell) != mazes.Empty {
			seen.add(w.level.tiles[cell].slot)
		}
	}
	w.items = seen
}
