package mazes_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func TestUntidyTextReadsAsTheCleanOne(t *testing.T) {
	clean := lines(
		"%%%%%%%%%",
		"%%%.o.%%%",
		"  ..%.G  ",
		"%%%.P.%%%",
		"%%%%%%%%%")
	for name, text := range map[string]string{
		"CRLF":                 strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                   strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":                  "\ufeff" + clean,
		"no final newline":     strings.TrimSuffix(clean, "\n"),
		"blank lines around":   "\n  \n" + clean + "\t\n\n",
		"trailing blanks":      strings.ReplaceAll(clean, "\n", "  \t\n"),
		"blanks trimmed":       strings.ReplaceAll(clean, "  \n", "\n"),
		"indented":             strings.ReplaceAll("\n"+clean, "\n", "\n\t  "),
		"UTF-16LE":             inUTF16(clean, binary.LittleEndian),
		"UTF-16BE":             inUTF16(clean, binary.BigEndian),
		"blanks between cells": spaced(clean, " "),
		"two between cells":    spaced(clean, "  "),
		"a JSON block":         "{\n  \"class\": \"board\",\n  \"target\": {\"row\": 1}\n}\n---\n" + clean,
		"pacai's start":        "{}\r\n---\r\n" + strings.ReplaceAll(clean, "P", "0"),
		"a size line":          "9 5\n" + clean,
		"rows, then columns":   "5x9\n\n" + clean,
		"a size on two lines":  "9\n5\n" + clean,
		"a size and blanks":    "5\n" + spaced(clean, " "),
		"no-break spaces":      strings.ReplaceAll(clean, " ", "\u00a0"),
		"hash walls":           strings.ReplaceAll(clean, "%", "#"),
		"underscores":          strings.ReplaceAll(clean, " ", "_"),
		"short first row":      strings.Replace(clean, "%%%%%%%%%", "%%%%", 1),
		"short middle rows":    strings.ReplaceAll(clean, ".%%%\n", ".%\n"),
		"blanks outside":       lines("  %%%%%", "%%%.o.%%%", "  ..%.G", "%%%.P.%%%", "  %%%%%  "),
	} {
		m, err := mazes.Parse(text)
		require.NoError(t, err, name)
		assert.Equal(t, clean, m.String(), name)
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func spaced(text, gap string) string {
	return strings.ReplaceAll(strings.Join(strings.Split(text, ""), gap), "\n"+gap, "\n")
}

func TestBlanksBetweenCells(t *testing.T) {
	text := lines("# # # # # # #", "# P . . . . #", "# . # # # . #", "# . . G . o #", "# # # # # # #")
	assert.Equal(t, []int{7, 5, 9, 1, 1}, counts(parse(t, text)))

	// Stored games have the wide maze, and their keys have its text.
	wide, err := mazes.ReadOptions{Literal: true}.Parse(text)
	require.NoError(t, err)
	assert.Equal(t, strings.ReplaceAll(text, "#", "%"), wide.String())
	assert.Equal(t, wide.Width(), wide.WithPelletsEverywhere().Width())

	marked := parse(t, strings.ReplaceAll(text, " ", "_"))
	assert.Equal(t, 13, marked.Width())
	requireRoundTrip(t, marked)
	assert.Equal(t, 7, parse(t, "% % % %", "...P...", "% % % %", ".......", "% % % %").Width(), "pillars on a torus")
}

func TestReadOptions(t *testing.T) {
	at := func(x, y int) mazes.ReadOptions { return mazes.ReadOptions{Start: &mazes.Point{X: x, Y: y}} }
	filled, blanks := mazes.ReadOptions{PelletsEverywhere: true}, mazes.ReadOptions{Legend: mazes.Legend{" ": "pellet"}}
	for _, c := range []struct {
		options    mazes.ReadOptions
		text, want string
	}{
		{at(2, 0), "%...%", "%.P.%\n"},
		{at(2, 0), "%PP.P%", "% P. %\n"},
		{at(1, 0), "%G. %", "the start 1,0 is on a wall, a door or a ghost at line 1, column 2"},
		{at(4, 1), "%%%%%%\n%.%", "the start 4,1 is on a wall"},
		{at(-1, 0), "%..%", "the start -1,0 is outside the 4x1 maze"},
		{filled, "%P G %_%", "%P.G.%_%\n"},
		{filled, "%P. %", "%P. %\n"},
		{filled, "%P% %", "no pellets"},
		{blanks, "%P _o - %", "%P. o.- %\n"},
		{mazes.ReadOptions{}, "%P %", "pellets_everywhere"},
		{mazes.ReadOptions{}, "%..%", "--start x,y"},
		{mazes.ReadOptions{}, "%135.246%", "use --legend 1=pacman,56=ghost4;"},
		{mazes.ReadOptions{Legend: mazes.Legend{"1": "pacman", "56": "ghost4"}}, "%135.246%", "%P34.244%\n"},
	} {
		if m, err := c.options.Parse(c.text); strings.HasSuffix(c.want, "\n") {
			require.NoError(t, err, c.text)
			assert.Equal(t, c.want, m.String())
		} else {
			assert.ErrorContains(t, err, c.want)
		}
	}
	m, err := at(1, 1).Load("classic")
	require.NoError(t, err)
	assert.Equal(t, xy(1, 1), m.Point(m.PacmanStart()))
}

func TestOneLongRowOpensNoCorridorOutside(t *testing.T) {
	m := parse(t,
		"%%%%%",
		" P.. ",
		"%%%%%%")
	assert.Equal(t, lines("%%%%%%", " P..  ", "%%%%%%"), m.String())
}

func TestFloorThatBlanksWouldLoseIsWrittenOut(t *testing.T) {
	for _, text := range []string{lines("%P.%_", "%%..."), lines("_P._"), lines("P.%", "_ _", "%%.")} {
		assert.Equal(t, text, parse(t, text).String())
	}
}

func TestDroolsNotation(t *testing.T) {
	m := parse(t,
		"* * * * *",
		"* # _ . *",
		"* . * . *",
		"* . _ # *",
		"* * * * *")
	assert.Equal(t, lines("%%%%%", "%o1.%", "%.%.%", "%.Po%", "%%%%%"), m.String())
	assert.Equal(t, lines("%%%%", "%.P%", "%%%%"), parse(t, "****", "*._*", "****").String())
}

func TestRefusals(t *testing.T) {
	for _, want := range []struct {
		text, cause  string
		line, column int
	}{
		{"", "the maze is empty", 0, 0},
		{"\ufeff \r\n", "the maze is empty", 0, 0},
		{"%P %", "no pellets", 0, 0},
		{"%Po%", "no pellets", 0, 0},
		{"%..%", "no Pac-Man start", 0, 0},
		{"***\n*.*\n***", "no Pac-Man start", 0, 0},
		{"%P.PP%", "3 Pac-Man starts, the second", 1, 4},
		{"\n\n  %%%%%\n  %P.x%", "unknown symbol 'x'", 4, 6},
		{"%P\u00a0.é%", "unknown symbol U+00E9 'é'", 1, 5},
		{"* * * *\n* _ . P", "unknown symbol 'P'", 2, 7},
		{"%P\t.%", "tab", 1, 3},
		{"%P.%\n\t%%%", "tab", 2, 1},
		{"%\xe9P.", "text that is not UTF-8", 1, 0},
		{"%\x00P\x00.\x00", "text that is not UTF-8", 1, 0},
		{"# # # #\n# P . #\n# .G  #\n# . . #\n# # # #", "blanks between the cells of most rows, but not of the one", 3, 0},
		{"{\n}\n---\n%0.x%", "unknown symbol 'x'", 4, 4},
		{"%P.%\n\n%%%%", "blank line inside the maze", 2, 0},
		{"4 2\n%%%%\n%P.%\n%%%%", "header in place of a maze row", 1, 0},
		{"---\n%%%%\n%P.%\n%%%%", "header in place of a maze row", 1, 0},
		{"%%%%\n%P.%\n%%%%\n3", "footer in place of a maze row", 4, 0},
		{"%P.%.%", "1 unreachable pellet", 1, 5},
		{"%P.-o.%", "2 unreachable pellets, first", 1, 5},
		{"* * * * * *\n* _ . * . *", "1 unreachable pellet", 2, 9},
		{"P." + strings.Repeat("G", 18), "18 ghosts, passing the limit of 16", 1, 19},
		{"P" + strings.Repeat(".", 1024), "too many columns, over the limit of 1024", 1, 1025},
		{"P\n" + strings.Repeat(".\n", 1024), "too many rows, over the limit of 1024", 1025, 0},
		{strings.Repeat(" ", 9<<20), "the text is too large: over 8 MB", 0, 0},
	} {
		_, err := mazes.Parse(want.text)
		var fault *mazes.ParseError
		require.ErrorAs(t, err, &fault, want.cause)
		assert.Equal(t, mazes.ParseError{Cause: want.cause, Line: want.line, Column: want.column, Hint: fault.Hint}, *fault)
	}
}

func TestARefusalNamesEveryFault(t *testing.T) {
	_, err := mazes.Parse("%p.%")
	assert.EqualError(t, err, "unknown symbol 'p' at line 1, column 2 (did you mean 'P'? If not, a legend can give it a meaning); "+
		"also no Pac-Man start (mark it with P, or give it with --start x,y, or `start: [x, y]` in a config)")
}

func largestMaze() string {
	row := strings.Repeat(".", mazes.MaxSide) + "\n"
	return "P" + strings.Repeat("G", mazes.MaxGhosts) + strings.Repeat(row, mazes.MaxSide)[1+mazes.MaxGhosts:]
}

func TestTheLargestMaze(t *testing.T) {
	m := parse(t, largestMaze())
	assert.Equal(t, mazes.MaxSide*mazes.MaxSide, m.Cells())
	assert.Len(t, m.GhostStarts(), mazes.MaxGhosts)
	assert.Equal(t, mazes.MaxSide, m.Distance(m.PacmanStart(), m.At(xy(512, 512))))
}

func TestLegend(t *testing.T) {
	legend := mazes.Legend{"╔═╗║╚╝": "wall", "o": "pacman", "*": "o", "9": "pellet", "T": "empty", "b": "ghost2", "g": "ghost", "=": "door"}
	m, err := legend.Parse(lines(
		"╔══════╗",
		"To*9.bgT",
		"╚══=═══╝"))
	require.NoError(t, err)
	assert.Equal(t, lines("%%%%%%%%", " Po..2G ", "%%%-%%%%"), m.String())

	m, err = mazes.Legend{"*": "wall"}.Parse(lines("*****", "*P .*", "*****"))
	require.NoError(t, err)
	assert.Equal(t, lines("%%%%%", "%P .%", "%%%%%"), m.String(), "a legend for * turns the Drools notation off")
}

func TestBadLegends(t *testing.T) {
	for want, legend := range map[string]mazes.Legend{
		`"X" has the unknown meaning "capsule": use wall,`: {"X": "capsule"},
		`no symbol is given for "wall"`:                    {"": "wall"},
		`'X' is given two meanings`:                        {"X": "wall", "XY": "door"},
		`a blank can mean pellet or empty`:                 {" ": "wall"},
		`"X Y" holds a blank`:                              {"X Y": "wall"},
	} {
		require.ErrorContains(t, legend.Validate(), want)
		_, err := legend.Parse("P.")
		require.ErrorContains(t, err, want)
		_, err = legend.Load("tiny")
		require.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"%%%%%\n%P.G%\n%%%%%\n", "\ufeff #  #\r\n .P-1 \r\n #o#", "* * *\n* _ .\n* # _", "21\n%P.%", "_P.\n\t%_", "╔═╗\nP.T",
	} {
		f.Add(text, false)
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, withLegend bool) {
		var legend mazes.Legend
		if withLegend {
			legend = mazes.Legend{"╔═╗X": "wall", "T": "empty", "9": "pellet", "@": "pacman"}
		}
		m, err := legend.Parse(text)
		if err != nil {
			var fault *mazes.ParseError
			require.ErrorAs(t, err, &fault)
			return
		}
		requireRoundTrip(t, m)
		requireRoundTrip(t, m.WithoutDoors())
		distances := m.DistancesFrom(m.PacmanStart())
		for _, c := range append(m.Pellets(), m.PowerPellets()...) {
			require.Less(t, int(distances[c]), mazes.Unreachable)
		}
	})
}

func BenchmarkParseLargest(b *testing.B) {
	text := largestMaze()
	for b.Loop() {
		parse(b, text)
	}
}
