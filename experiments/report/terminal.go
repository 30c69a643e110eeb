package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

const (
	terminalWidth = 100
	columnGap     = "  "
	nameColumn    = 1
)

// WriteTable writes each task's ranking for a terminal of 100 columns, then the failures and what the
// intervals are, and then any rankings over all tasks. A tournament has its cross-tables and ratings in place of rankings.
func (r *Results) WriteTable(w io.Writer) error {
	var out strings.Builder
	if partial := r.experiment.Partial; partial != "" {
		fmt.Fprintf(&out, "%s\n\n", wrap(partial, terminalWidth))
	}
	rankings, tournament := r.rankings(), r.tournament()
	for i := 0; tournament == nil && i < len(rankings); i++ {
		if err := rankingTable(rankings[i], true).writeText(&out); err != nil {
			return err
		}
		out.WriteByte('\n')
	}
	all := slices.Concat(rankings...)
	for _, s := range all {
		if s.hasFaults() {
			fmt.Fprintln(&out, wrap(failure(s, 1, nil), terminalWidth))
		}
	}
	for _, sweep := range r.experiment.Sweeps {
		if text := sweep.failure(); text != "" {
			fmt.Fprintln(&out, wrap(text, terminalWidth))
		}
	}
	var tables []table
	if tournament != nil {
		tables = tournament.briefTables()
	} else {
		fmt.Fprintln(&out, wrap(rankingNote(all, true), terminalWidth))
		tables = r.briefTablesOverTasks()
	}
	if gaps := r.gapTable(); gaps != nil {
		gaps.Columns = gaps.Columns[:len(gaps.Columns)-2] // no room for the wins
		tables = append(tables, *gaps)
	}
	for _, t := range tables {
		if out.Len() > 0 && !strings.HasSuffix(out.String(), "\n\n") {
			out.WriteByte('\n')
		}
		if err := t.writeText(&out); err != nil {
			return err
		}
		if t.Note != "" {
			fmt.Fprintf(&out, "\n%s\n", wrap(t.Note, terminalWidth))
		}
	}
	var trimmed strings.Builder
	for line := range strings.Lines(out.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(w, trimmed.String())
	return err
}

func (r *Results) briefTablesOverTasks() (tables []table) {
	if agents := r.scaledScores(); len(r.rows) > 1 && len(agents) > 1 {
		overall := r.overallTable(agents)
		overall.Columns = overall.Columns[:len(overall.Columns)-1] // no room for the IQM
		tables = append(tables, overall)
	}
	if hardest := r.hardestTable(); hardest != nil {
		tables = append(tables, *hardest)
	}
	return tables
}

func (t table) writeText(w io.Writer) error {
	lines := t.lines(escape.Line, escape.Line)
	room := terminalWidth
	for c := range t.Columns {
		if c != nameColumn {
			widest := 0
			for _, line := range lines {
				widest = max(widest, twwidth.Width(line[c]))
			}
			room -= widest + len(columnGap)
		}
	}
	for _, line := range lines {
		line[nameColumn] = wrap(line[nameColumn], max(room-len(columnGap), 8))
	}

	fmt.Fprintln(w, wrap(t.Title, terminalWidth))
	text := tablewriter.NewTable(w,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithAlignment(alignments(t, tw.AlignLeft, tw.AlignRight)),
	)
	text.Header(lines[0])
	if err := text.Bulk(lines[1:]); err != nil {
		return err
	}
	return text.Render()
}

func wrap(text string, width int) string {
	return strings.Join(wrapLines(text, width, twwidth.Width), "\n")
}
