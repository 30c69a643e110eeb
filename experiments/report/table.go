package report

import (
	"fmt"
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

func (t *table) addRow(cells ...string) {
	for i, cell := range cells {
		t.Columns[i].Cells = append(t.Columns[i].Cells, cell)
	}
}

// lines returns the header and then each row, escaped.
func (t table) lines(escaped func(string) string) [][]string {
	lines := make([][]string, 1+len(t.Columns[0].Cells))
	for _, c := range t.Columns {
		lines[0] = append(lines[0], escaped(c.Header))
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
		for i, line := range t.lines(escape.Markdown) {
			out = fmt.Appendf(out, "| %s |\n", strings.Join(line, " | "))
			if i == 0 {
				out = fmt.Appendf(out, "|%s|\n", strings.Join(alignments(t, ":--", "--:"), "|"))
			}
		}
		out = fmt.Appendf(out, "\n%s\n\n", escape.Markdown(t.Note))
	}
	return out
}

func latex(tables []table) []byte {
	out := []byte("% Needs \\usepackage{booktabs} and \\usepackage{graphicx}.\n")
	for _, t := range tables {
		out = fmt.Appendf(out, "\n\\begin{table}[htbp]\n\\centering\n\\caption{%s. %s}\n", escape.LaTeX(t.Title), escape.LaTeX(t.Note))
		out = append(out, "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n"...)
		out = fmt.Appendf(out, "\\begin{tabular}{%s}\n\\toprule\n", strings.Join(alignments(t, "l", "r"), ""))
		for i, line := range t.lines(escape.LaTeX) {
			out = fmt.Appendf(out, "%s \\\\\n", strings.Join(line, " & "))
			if i == 0 {
				out = append(out, "\\midrule\n"...)
			}
		}
		out = append(out, "\\bottomrule\n\\end{tabular}}\n\\end{table}\n"...)
	}
	return out
}
