package pacman

import "github.com/pacrl/pacrl/mazes"

// maxMaskedCells keeps a sight table within 256 kB.
const maxMaskedCells = 4096

// sightTable hides the items that are out of sight, with a precomputed bit mask.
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
		w.items.inline.keep(&t.masks[from])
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
