package mazes

import (
	"fmt"
	"strings"
)

// ParseError says why a text is not a playable maze. When a text has several
// faults, the error returned names them all and [errors.As] finds the first.
type ParseError struct {
	Cause string
	// Line and Column count from 1, in characters, in the text as it was
	// given. They are 0 where the fault has no such place.
	Line, Column int
	// Hint, if there is one, says what to change.
	Hint string
}

func (e *ParseError) Error() string {
	text := e.Cause
	if e.Line > 0 {
		text += fmt.Sprintf(" at line %d", e.Line)
	}
	if e.Column > 0 {
		text += fmt.Sprintf(", column %d", e.Column)
	}
	if e.Hint != "" {
		text += " (" + e.Hint + ")"
	}
	return text
}

// Parse reads a maze in the .lay notation of the package comment, or in that of
// the Drools example if its first row is all asterisks. Line endings, UTF-16,
// blank lines around the maze, indentation, blanks between the cells, ragged
// rows, and a JSON block or the maze's size above it make no difference.
// A fault in the text is a [*ParseError].
func Parse(text string) (*Maze, error) { return Legend(nil).Parse(text) }

// Parse is [Parse] with the legend applied.
func (l Legend) Parse(text string) (*Maze, error) { return ReadOptions{Legend: l}.Parse(text) }

// Parse is [Parse] with the options applied.
func (o ReadOptions) Parse(text string) (*Maze, error) { return parse("custom", text, o) }

func parse(name, text string, options ReadOptions) (*Maze, error) {
	d, err := read(text, options)
	if err != nil {
		return nil, err
	}
	m := d.addPellets(build(name, d.grid))
	if len(m.pellets) == 0 {
		return nil, &ParseError{Cause: "no pellets", Hint: "Pac-Man can reach no empty cell to put one in"}
	}
	if err := d.checkReach(m); err != nil {
		return nil, err
	}
	return m, nil
}

// checkCounts notes what keeps a well-formed grid from being a game.
func (d *drawing) checkCounts(addsPellets bool) {
	isGrid := len(d.faults) == 0 // if not, digits are unlikely to be ghosts
	pacmen, ghosts, pellets := 0, 0, 0
	var secondPacman, extraGhost int
	for i, t := range d.tiles {
		switch {
		case t == pellet:
			pellets++
		case t == pacman:
			if pacmen++; pacmen == 2 {
				secondPacman = i
			}
		case t.isGhost():
			if ghosts++; ghosts == MaxGhosts+1 {
				extraGhost = i
			}
		}
	}
	switch {
	case d.options.Start != nil: // placeStart has left one, or said why not
	case pacmen == 0 && d.drools:
		d.note(&ParseError{Cause: "no Pac-Man start", Hint: "Pac-Man starts on the lowest empty cell, written _"})
	case pacmen == 0:
		d.note(&ParseError{Cause: "no Pac-Man start", Hint: d.startHint()})
	case pacmen > 1:
		d.note(d.faultAt(d.point(secondPacman), fmt.Sprintf("%d Pac-Man starts, the second", pacmen), "a maze has one: keep one, or "+giveStart))
	}
	if pellets == 0 && !addsPellets {
		d.note(&ParseError{Cause: "no pellets", Hint: "mark at least one with a dot, or set the rule pellets_everywhere"})
	}
	if ghosts > MaxGhosts && isGrid {
		d.note(d.faultAt(d.point(extraGhost),
			fmt.Sprintf("%d ghosts, passing the limit of %d", ghosts, MaxGhosts), ""))
	}
}

const giveStart = "give it with --start x,y, or `start: [x, y]` in a config"

// startHint says how to give a maze a start. If it numbers its players, as the
// capture game's layouts do, a legend can make the first one Pac-Man.
func (d *drawing) startHint() string {
	const plain = "mark it with P, or " + giveStart
	var players, unknown string
	for digit := '0'; digit <= '9'; digit++ {
		count := 0
		for _, r := range d.rows {
			count += strings.Count(r.text, string(digit))
		}
		switch t, known := d.alphabet[digit]; {
		case count == 0 || known && !t.isGhost():
		case count > 1:
			return plain
		case !known && players != "":
			unknown += string(digit)
			fallthrough
		default:
			players += string(digit)
		}
	}
	if players == "" {
		return plain
	}
	legend := players[:1] + "=pacman"
	if unknown != "" {
		legend += "," + unknown + "=ghost4"
	}
	return fmt.Sprintf("to play as %s, use --legend %s; otherwise %s", players[:1], legend, plain)
}

// checkReach refuses a maze that cannot be cleared.
func (d *drawing) checkReach(m *Maze) error {
	count, first := 0, NoCell
	for c := Cell(m.Cells()) - 1; c >= 0; c-- {
		if m.Item(c) != Empty && !m.in(pacmanZone, c) {
			count, first = count+1, c
		}
	}
	if count == 0 {
		return nil
	}
	cause, hint := "1 unreachable pellet", ""
	if count > 1 {
		cause = fmt.Sprintf("%d unreachable pellets, first", count)
	}
	if m.InHouse(first) {
		hint = "Pac-Man cannot pass a door"
	}
	return d.faultAt(m.Point(first), cause, hint)
}

// note adds a fault to those that the text is refused for.
func (d *drawing) note(fault *ParseError) { d.faults = append(d.faults, fault) }

// refusal joins the faults into one error.
func (d *drawing) refusal() error {
	var err error = d.faults[0]
	for _, fault := range d.faults[1:] {
		err = fmt.Errorf("%w; also %w", err, fault)
	}
	return err
}

// faultAt places a fault at the line and column where a position was written.
func (d *drawing) faultAt(p Point, cause, hint string) *ParseError {
	r := d.rows[p.Y]
	fault := &ParseError{Cause: cause, Line: r.line, Hint: hint}
	x := 0
	for column := range d.symbols(r) {
		if fault.Column = column; x == p.X {
			break
		}
		x++
	}
	return fault
}

// unknownSymbol explains a symbol that the alphabet lacks.
func (d *drawing) unknownSymbol(p Point, symbol rune) *ParseError {
	if symbol == '\t' {
		return d.faultAt(p, "tab", tabHint)
	}
	hint := "a legend can give it a meaning"
	for _, other := range strings.ToLower(string(symbol)) + strings.ToUpper(string(symbol)) {
		if _, known := d.alphabet[other]; known {
			hint = fmt.Sprintf("did you mean %s? If not, %s", quote(other), hint)
		}
	}
	return d.faultAt(p, "unknown symbol "+quote(symbol), hint)
}
