package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

const (
	latexPageOfLines = 30
	latexNameWidth   = 32 // in letters
	// LaTeX stops when more than 18 floats wait for a place, or 52 in newer versions.
	latexWaitingFloats = 12
)

// pdfLaTeX stops at a letter that it is not set up for, so such a letter is given by its code.
const latexPreamble = `% Needs \usepackage{booktabs}, \usepackage{graphicx} and, with pdfLaTeX, \usepackage[T1]{fontenc}.
\ifdefined\pacrlchar\else
\protected\def\pacrlchar#1#2{\ifdefined\Umathchar#2\else\ifcsname u8:\detokenize{#2}\endcsname#2\else{\tiny[#1]}\allowbreak\fi\fi}
\fi
`

// A table shrinks to the width of the text if it must.
const (
	latexHead = `
\begin{table}[htbp]
\centering
\caption{%s}
\medskip
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
\begin{tabular}{%s}
\toprule
%s \\
\midrule
`
	latexFoot = `\bottomrule
\end{tabular}}
\end{table}
`
)

func latex(tables []table) []byte {
	figure := strings.NewReplacer("%", `\%`, "<", "$<$", "-", "$-$")
	out, floats := []byte(latexPreamble), 0
	for _, t := range tables {
		lines := t.lines(latexCell, figure.Replace)
		caption := latexText(t.Title + ". " + t.Note)
		for _, rows := range latexPages(lines[1:]) {
			if floats++; floats%latexWaitingFloats == 0 {
				out = append(out, "\n\\clearpage\n"...)
			}
			out = fmt.Appendf(out, latexHead, caption, strings.Join(alignments(t, "l", "r"), ""), strings.Join(lines[0], " & "))
			for _, row := range rows {
				out = fmt.Appendf(out, "%s \\\\\n", strings.Join(row, " & "))
			}
			out = append(out, latexFoot...)
			caption = latexText(t.Title + ", continued.")
		}
	}
	return out
}

// latexPages splits rows into parts that fit a page, since a float cannot break.
func latexPages(rows [][]string) (pages [][][]string) {
	used := 0
	for _, row := range rows {
		height := 1
		for _, cell := range row {
			height = max(height, 1+strings.Count(cell, `\\`))
		}
		if used += height; used > latexPageOfLines || pages == nil {
			pages, used = append(pages, nil), height
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], row)
	}
	return pages
}

// latexCell breaks a long name into lines, or it would shrink its whole table.
func latexCell(name string) string {
	lines := wrapLines(name, latexNameWidth, twwidth.Width)
	for i, line := range lines {
		lines[i] = latexText(line)
	}
	if len(lines) == 1 {
		return lines[0]
	}
	return `\begin{tabular}[t]{@{}l@{}}` + strings.Join(lines, `\\`) + `\end{tabular}`
}

func latexText(text string) string {
	var out strings.Builder
	for _, letter := range escape.LaTeX(text) {
		if letter <= unicode.MaxASCII {
			out.WriteRune(letter)
		} else {
			fmt.Fprintf(&out, `\pacrlchar{%04X}{%c}`, letter, letter)
		}
	}
	return out.String()
}
