package mazes

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxBytes holds the largest maze in any alphabet with room to spare.
const maxBytes = 8 * MaxSide * MaxSide

const tabHint = "a maze is a character grid, one character to a cell: use spaces"

// drawing is a text on its way to becoming a grid. It remembers where each row
// was written, so that a fault can be shown in the text.
type drawing struct {
	grid
	rows     []row
	indent   int // blanks that start every row
	drools   bool
	alphabet alphabet
	faults   []*ParseError
}

// row is a line that is not blank, without its trailing blanks.
type row struct {
	text  string
	line  int
	width int
}

// read turns a text into a grid that has the right numbers of everything.
func read(text string, custom alphabet) (*drawing, error) {
	d := &drawing{}
	if err := d.splitRows(text); err != nil {
		return nil, err
	}
	d.chooseNotation(custom)
	if err := d.measure(); err != nil {
		return nil, err
	}
	d.translate(d.checkCaptions())
	slices.SortStableFunc(d.faults, func(a, b *ParseError) int { return a.Line - b.Line })
	if d.drools {
		d.placeDroolsStarts()
	}
	d.checkCounts()
	if len(d.faults) > 0 {
		return nil, d.refusal()
	}
	d.resolveBlanks()
	return d, nil
}

func (d *drawing) splitRows(text string) error {
	if len(text) > maxBytes {
		return &ParseError{
			Cause: fmt.Sprintf("the text is too large: over %d MB", maxBytes>>20),
			Hint:  fmt.Sprintf("the limit is %dx%d cells", MaxSide, MaxSide),
		}
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		switch {
		case line == "":
			continue
		case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
			return &ParseError{Cause: "text that is not UTF-8", Line: number, Hint: "save the file as UTF-8"}
		case strings.Contains(strings.TrimSpace(line), "\t"):
			before, _, _ := strings.Cut(line, "\t")
			return &ParseError{Cause: "tab", Line: number, Column: utf8.RuneCountInString(before) + 1, Hint: tabHint}
		case len(d.rows) == MaxSide:
			return &ParseError{Cause: fmt.Sprintf("too many rows, over the limit of %d", MaxSide), Line: number}
		}
		d.rows = append(d.rows, row{text: line, line: number})
	}
	if len(d.rows) == 0 {
		return &ParseError{Cause: "the maze is empty"}
	}
	for y, r := range d.rows {
		if expected := d.rows[0].line + y; r.line != expected {
			d.note(&ParseError{Cause: "blank line inside the maze", Line: expected,
				Hint: "a file holds one maze; write _ in a row that is all floor"})
			break
		}
	}
	return nil
}

func (d *drawing) chooseNotation(custom alphabet) {
	_, redefined := custom['*']
	d.drools = !redefined && strings.TrimFunc(d.rows[0].text, func(symbol rune) bool {
		return symbol == '*' || unicode.IsSpace(symbol)
	}) == ""
	d.alphabet = layAlphabet()
	if d.drools {
		d.alphabet = droolsAlphabet()
	}
	maps.Copy(d.alphabet, custom)

	margin := func(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }
	common := margin(d.rows[0].text)
	for _, r := range d.rows {
		n := 0
		for n < len(common) && r.text[n] == common[n] {
			n++
		}
		common = common[:n]
	}
	d.indent = len(common)
}

// symbols yields the column and symbol of each cell of a row.
func (d *drawing) symbols(r row) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		column := d.indent
		for _, symbol := range r.text[d.indent:] {
			column++
			if d.drools && unicode.IsSpace(symbol) {
				continue
			}
			if !yield(column, symbol) {
				return
			}
		}
	}
}

func (d *drawing) measure() error {
	for y := range d.rows {
		r := &d.rows[y]
		for column := range d.symbols(*r) {
			if r.width++; r.width > MaxSide {
				return &ParseError{
					Cause: fmt.Sprintf("too many columns, over the limit of %d", MaxSide), Line: r.line, Column: column}
			}
		}
		d.width = max(d.width, r.width)
	}
	d.height = len(d.rows)
	return nil
}

// isCaption reports whether the outermost row is a size or a title, whose
// symbols must not pass for ghosts or doors. Such a line is short and has no
// wall, and it holds a digit or lies beyond a solid wall.
func (d *drawing) isCaption(outer, inner row) bool {
	isWall := func(symbol rune) bool { return d.alphabet[symbol] == wall }
	return outer.width < d.width && !strings.ContainsFunc(outer.text, isWall) &&
		(strings.ContainsFunc(outer.text, unicode.IsDigit) || strings.TrimFunc(inner.text[d.indent:], isWall) == "")
}

// checkCaptions notes text above or below the maze, and returns how many rows
// of it there are above.
func (d *drawing) checkCaptions() (headers int) {
	const hint = "a maze is a character grid with nothing around it"
	last := len(d.rows) - 1
	for headers < last && d.isCaption(d.rows[headers], d.rows[headers+1]) {
		headers++
	}
	if headers > 0 {
		d.note(&ParseError{Cause: "header in place of a maze row", Line: d.rows[0].line, Hint: hint})
	} else if last > 0 && d.isCaption(d.rows[last], d.rows[last-1]) {
		d.note(&ParseError{Cause: "footer in place of a maze row", Line: d.rows[last].line, Hint: hint})
	}
	return headers
}

// translate fills the grid from a row on, and notes the first symbol that has
// no meaning.
func (d *drawing) translate(firstRow int) {
	d.grid = newGrid(d.width, d.height, blank)
	allKnown := true
	for y := firstRow; y < d.height; y++ {
		tiles, x := d.row(y), 0
		for _, symbol := range d.symbols(d.rows[y]) {
			if t, known := d.alphabet[symbol]; known {
				tiles[x] = t
			} else if allKnown {
				allKnown = false
				d.note(d.unknownSymbol(Point{x, y}, symbol))
			}
			x++
		}
	}
}

// placeDroolsStarts puts Pac-Man on the last empty cell and a ghost on the
// first, unless a legend has placed them.
func (d *drawing) placeDroolsStarts() {
	if !slices.Contains(d.tiles, pacman) {
		for i, t := range slices.Backward(d.tiles) {
			if t == floor {
				d.tiles[i] = pacman
				break
			}
		}
	}
	if i := slices.Index(d.tiles, floor); i >= 0 && !slices.ContainsFunc(d.tiles, tile.isGhost) {
		d.tiles[i] = '1'
	}
}
