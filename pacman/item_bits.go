package pacman

// AppendItemBits appends the board's items to words as a bit set, which is far
// quicker to read than [World.Items]. The maze's pellets and power pellets are
// numbered together from 0 in reading order. Bit i%64 of the appended word i/64
// is set if item i is on the board.
func (w *World) AppendItemBits(words []uint64) []uint64 {
	word := w.items.wordAt(0)
	for i := 1; (i-1)*64 < len(w.level.itemCells); i++ {
		next := w.items.wordAt(i)
		words, word = append(words, word>>1|next<<63), next // slots count from 1
	}
	return words
}
