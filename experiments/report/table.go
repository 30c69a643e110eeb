package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

// table holds plain text, which each format escapes in its own way.
type table struct {
	Title   string
	Columns []column
	Note    string // what the intervals are
}

type column struct {
	Header string
	Text   bool // names, set to the left, rather than figures
	Cells  []string
}

// Pinned returns the column that names the rows, which stays in view when the page scrolls a table.
func (t table) Pinned() int {
	return slices.IndexFunc(t.Columns, func(c column) bool { return c.Text })
}

func (t *table) addRow(cells ...string) {
	for i, cell := range cells {
		t.Columns[i].Cells = append(t.Columns[i].Cells, cell)
	}
}

// lines returns the header and then each row, with text and figures escaped.
func (t table) lines(text, figure func(string) string) [][]string {
	lines := make([][]string, 1+len(t.Columns[0].Cells))
	for _, c := range t.Columns {
		lines[0] = append(lines[0], text(c.Header))
		escaped := figure
		if c.Text {
			escaped = text
		}
		for i, cell := range c.Cells {
			lines[i+1] = append(lines[i+1], escaped(cell))
		}
	}
	return lines
}

// alignments picks one of two values for each column.
func alignments[T any](t table, left, right T) []T {
	sides := make([]T, len(t.Columns))
	for i, c := range t.Columns {
		sides[i] = right
		if c.Text {
			sides[i] = left
		}
	}
	return sides
}

func markdown(tables []table) []byte {
	var out []byte
	for _, t := range tables {
		out = fmt.Appendf(out, "## %s\n\n", escape.Markdown(t.Title))
		for i, line := range t.lines(escape.Markdown, strings.NewReplacer("<", `\<`).Replace) {
			out = fmt.Appendf(out, "| %s |\n", strings.Join(line, " | "))
			if i == 0 {
				out = fmt.Appendf(out, "|%s|\n", strings.Join(alignments(t, ":--", "--:"), "|"))
			}
		}
		out = fmt.Appendf(out, "\n%s\n\n", escape.Markdown(t.Note))
	}
	return out
}
