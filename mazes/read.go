package mazes

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pacrl/pacrl/internal/textfile"
)

// maxBytes holds the largest maze in any alphabet with room to spare.
const maxBytes = 8 * MaxSide * MaxSide

const tabHint = "a maze is a character grid, one character to a cell: use spaces"

// drawing is a text on its way to becoming a grid. It remembers where each row
// was written, so that a fault can be shown in the text.
type drawing struct {
	grid
	options  ReadOptions
	rows     []row
	indent   int // blanks that start every row
	spacing  int // columns from one cell to the next
	drools   bool
	alphabet alphabet
	faults   []*ParseError
	// pelletBlanks has the tiles with their blanks still marked, if the legend makes those pellets.
	pelletBlanks []tile
}

// row is a line that is not blank, without its trailing blanks.
type row struct {
	text  string
	line  int
	width int
}

// read turns a text into a grid that passes checkCounts.
func read(text string, options ReadOptions) (*drawing, error) {
	legend, err := options.Legend.alphabet()
	if err != nil {
		return nil, err
	}
	if len(text) > maxBytes {
		return nil, &ParseError{
			Cause: fmt.Sprintf("the text is too large: over %d MB", maxBytes>>20),
			Hint:  fmt.Sprintf("the limit is %dx%d cells", MaxSide, MaxSide),
		}
	}
	if text, err = textfile.Decode(text); err != nil {
		return nil, &ParseError{Cause: err.Error(), Hint: "save the file as UTF-8"}
	}
	text = newlines.Replace(text)
	d := readGrid(text, options, legend)
	if len(d.faults) > 0 {
		d = cmp.Or(readBelowHeader(text, options, legend), d)
	}
	if len(d.faults) > 0 {
		return nil, d.refusal()
	}
	if legend[' '] == pellet {
		d.pelletBlanks = slices.Clone(d.tiles)
	}
	d.resolveBlanks()
	return d, nil
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readGrid takes all of the text for a grid, and notes its faults.
func readGrid(text string, options ReadOptions, legend alphabet) *drawing {
	d := &drawing{options: options, spacing: 1}
	if fault := d.splitRows(text); fault != nil {
		return &drawing{faults: []*ParseError{fault}}
	}
	d.chooseNotation(legend)
	d.findSpacing()
	if fault := d.measure(); fault != nil {
		return &drawing{faults: []*ParseError{fault}}
	}
	d.translate(d.checkCaptions())
	slices.SortStableFunc(d.faults, func(a, b *ParseError) int { return a.Line - b.Line })
	if options.Start != nil {
		d.placeStart(*options.Start)
	}
	if d.drools {
		d.placeDroolsStarts()
	}
	d.checkCounts(legend[' '] == pellet || options.PelletsEverywhere)
	return d
}

func (d *drawing) splitRows(text string) *ParseError {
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
	d.alphabet[' '] = blank // which ones are inside the maze is not yet known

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

func (d *drawing) isWall(symbol rune) bool { return d.alphabet[symbol] == wall }

// symbols yields the column and symbol of each cell of a row.
func (d *drawing) symbols(r row) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		column := d.indent
		for _, symbol := range r.text[d.indent:] {
			column++
			if d.drools && unicode.IsSpace(symbol) || d.spacing > 1 && (column-d.indent-1)%d.spacing != 0 {
				continue
			}
			if !yield(column, symbol) {
				return
			}
		}
	}
}

func (d *drawing) measure() *ParseError {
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

// translate fills the grid from a row on, and notes the first symbol that has
// no meaning.
func (d *drawing) translate(firstRow int) {
	d.tiles = newGrid(d.width, d.height, blank).tiles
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
