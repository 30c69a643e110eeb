package pacman

// AppendItemBits appends the board's items to words as a bit set, which is far
// quicker to read than [World.Items]. The maze's pellets and power pellets are
// numbered together from 0 in reading order. Bit i%64 of the appended word i/64
// is set if item i is on the board.
func (w *World) AppendItemBits(words []uint64) []uint64 {
	count := (len(w.level.itemCells) + 63) / 64
	if c := &w.items.inline; count < chunkWords { // no tree
		for i := range count {
			words = append(words, c[i]>>1|c[i+1]<<63) // slots count from 1
		}
		return words
	}
	for i := range count {
		words = append(words, w.items.wordAt(i)>>1|w.items.wordAt(i+1)<<63)
	}
	return words
}
