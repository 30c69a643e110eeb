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

// drawing is a text on its way to becoming a grid. It remembers where each row
// was written, so that a fault can be shown in the text.
type drawing struct {
	grid
	rows     []row
	indent   int // blanks that start every row
	drools   bool
	alphabet alphabet
	faults   error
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
	d.checkHeaders()
	d.translate()
	if d.drools {
		d.placeDroolsStarts()
	}
	d.checkCounts()
	if d.faults != nil {
		return nil, d.faults
	}
	d.settleBlanks()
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

// checkHeaders refuses a size or a title above or below the maze, whose digits
// would otherwise pass for ghosts: a short line with a digit and no wall.
func (d *drawing) checkHeaders() {
	isText := func(r row) bool {
		return r.width < d.width && strings.ContainsFunc(r.text, unicode.IsDigit) &&
			!strings.ContainsFunc(r.text, func(symbol rune) bool { return d.alphabet[symbol] == wall })
	}
	first, last := d.rows[0], d.rows[len(d.rows)-1]
	switch {
	case strings.ContainsRune(first.text[d.indent:], '\t'): // a table: translate says so
	case isText(first):
		d.note(&ParseError{Cause: "a header, not a maze row,", Line: first.line,
			Hint: "a maze is a character grid with nothing above it"})
	case isText(last):
		d.note(&ParseError{Cause: "a footer, not a maze row,", Line: last.line,
			Hint: "a maze is a character grid with nothing below it"})
	}
}

// translate fills the grid and notes the first symbol that has no meaning.
func (d *drawing) translate() {
	d.grid = newGrid(d.width, d.height, blank)
	var unknown *ParseError
	for y, r := range d.rows {
		tiles, x := d.row(y), 0
		for _, symbol := range d.symbols(r) {
			if t, known := d.alphabet[symbol]; known {
				tiles[x] = t
			} else if unknown == nil {
				unknown = d.unknownSymbol(Point{x, y}, symbol)
			}
			x++
		}
	}
	if unknown != nil {
		d.note(unknown)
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
