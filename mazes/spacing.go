package mazes

import "unicode"

// findSpacing recognises a maze that was typed with one or two blanks between
// its cells. Read literally, every wall of it would be full of gaps.
func (d *drawing) findSpacing() {
	if len(d.rows) < 3 || d.drools || d.countWalls(d.rows[0]) < 2 {
		return
	}
	for _, spacing := range [...]int{2, 3} {
		var unspaced []row
		for _, r := range d.rows {
			if !d.isSpaced(r, spacing) {
				unspaced = append(unspaced, r)
			}
		}
		first, last := d.rows[0], d.rows[len(d.rows)-1]
		switch {
		case len(unspaced) == 0 && d.options.Literal:
			d.literal = true
		case len(unspaced) == 0:
			d.spacing = spacing
			return
		case 2*len(unspaced) > len(d.rows)-2 || d.countWalls(first) < 3 || unspaced[0] == first || unspaced[len(unspaced)-1] == last:
			// Too few rows are spaced for this to be a spaced maze with a typing mistake.
		case d.options.Literal:
			d.literal = true
		default:
			d.note(&ParseError{Cause: "blanks between the cells of most rows, but not of the one", Line: unspaced[0].line,
				Hint: "line it up with the others; if the blanks are floor, write those in the border as _"})
			return
		}
	}
}

// isSpaced reports whether a row has symbols only at multiples of the spacing.
func (d *drawing) isSpaced(r row, spacing int) bool {
	column := 0
	for _, symbol := range r.text[d.indent:] {
		if column%spacing != 0 && !unicode.IsSpace(symbol) {
			return false
		}
		column++
	}
	return true
}

func (d *drawing) countWalls(r row) (walls int) {
	for _, symbol := range r.text {
		if d.isWall(symbol) {
			walls++
		}
	}
	return walls
}
