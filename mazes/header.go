package mazes

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	// pacai's boards begin with a JSON object and a line of dashes.
	jsonHeader = regexp.MustCompile(`\A\s*\{(?s:.*)\}\s*\n(\s*-{3,}\s*\n)?`)
	// A size is one or two numbers, on one line or two.
	sizeHeader = regexp.MustCompile(`\A\s*(\d+)(?:(?:\s*[xX×,;]\s*|\s+)(\d+))?[ \t]*\n`)
)

// readBelowHeader reads the grid under a JSON block or under its own size. It
// returns nil if the text has neither.
func readBelowHeader(text string, options ReadOptions, legend alphabet) *drawing {
	// The header's lines become empty, so that faults keep their line numbers.
	below := func(header string) string {
		return strings.Repeat("\n", strings.Count(header, "\n")) + text[len(header):]
	}
	if header := jsonHeader.FindString(text); header != "" && strings.TrimSpace(text[len(header):]) != "" {
		players := alphabet{'0': pacman, '5': '4', '6': '4', '7': '4', '8': '4', '9': '4'}
		maps.Copy(players, legend)
		return readGrid(below(header), options, players)
	}
	if size := sizeHeader.FindStringSubmatch(text); size != nil {
		d := readGrid(below(size[0]), options, legend)
		width, height := strconv.Itoa(d.width), strconv.Itoa(d.height)
		first, second := size[1], size[2]
		if first == width && cmp.Or(second, height) == height || first == height && cmp.Or(second, width) == width {
			return d
		}
	}
	return nil
}

// isCaption reports whether the outermost row is a size or a title, whose
// symbols must not pass for ghosts or doors. Such a line is short and has no
// wall, and it holds a digit or lies beyond a solid wall.
func (d *drawing) isCaption(outer, inner row) bool {
	return outer.width < d.width && !strings.ContainsFunc(outer.text, d.isWall) &&
		(strings.ContainsFunc(outer.text, unicode.IsDigit) || strings.TrimFunc(inner.text[d.indent:], d.isWall) == "")
}

// checkCaptions notes text above or below the maze, and returns how many rows
// of it there are above.
func (d *drawing) checkCaptions() (headers int) {
	last := len(d.rows) - 1
	for headers < last && d.isCaption(d.rows[headers], d.rows[headers+1]) {
		headers++
	}
	if headers > 0 {
		d.note(&ParseError{Cause: "header in place of a maze row", Line: d.rows[0].line,
			Hint: "delete it: above a character grid there may be only its true size or a JSON block"})
	} else if last > 0 && d.isCaption(d.rows[last], d.rows[last-1]) {
		d.note(&ParseError{Cause: "footer in place of a maze row", Line: d.rows[last].line,
			Hint: "a maze is a character grid with nothing below it"})
	}
	return headers
}
