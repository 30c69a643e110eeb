package report

import (
	"fmt"
	"math"
)

// matrix shows who beats whom: each cell is its row's agent less its column's.
type matrix struct {
	Rows    []matrixRow
	Note    string
	Details table
}

type matrixRow struct {
	Number int
	Agent  string
	Cells  []matrixCell
}

type matrixCell struct {
	Text, Hint string
	Class      string // "ahead" or "behind" when the difference is significant
}

func (d comparisons) matrix() *matrix {
	if len(d.pairs) == 0 {
		return nil
	}
	m := &matrix{Note: d.testNote(), Details: d.table()}
	for i, s := range d.agents {
		m.Rows = append(m.Rows, matrixRow{Number: i + 1, Agent: s.labelWithSight(), Cells: make([]matrixCell, len(d.agents))})
	}
	for _, pair := range d.pairs {
		m.Rows[pair.better].Cells[pair.worse] = newMatrixCell(pair.difference.Value, pair.adjusted)
		m.Rows[pair.worse].Cells[pair.better] = newMatrixCell(-pair.difference.Value, pair.adjusted)
	}
	return m
}

func newMatrixCell(difference, p float64) matrixCell {
	size := decimals(math.Abs(difference), 0)
	if math.Abs(difference) < 10 {
		size = tenths(math.Abs(difference))
	}
	cell := matrixCell{Text: "0", Hint: "adjusted p: " + pValue(p)}
	sign, mark, class := "+", "▲", "ahead"
	if difference < 0 {
		sign, mark, class = "−", "▼", "behind"
	}
	switch {
	case p <= 0.001:
		cell.Text, cell.Class = fmt.Sprint(mark, mark, " ", size), class+" strongly"
	case p <= 1-confidence:
		cell.Text, cell.Class = fmt.Sprint(mark, " ", size), class
	case difference != 0:
		cell.Text = sign + size
	}
	return cell
}

// conclusion says in a sentence who leads and whether the data bear it out.
func (d comparisons) conclusion() string {
	if len(d.agents) == 0 {
		return "No agent finished a run."
	}
	leader := d.agents[0]
	place := "ranks first"
	if len(d.agents) > 1 && d.agents[1].Rank == leader.Rank {
		place = "shares first place"
	}
	text := fmt.Sprintf("%s %s, with a mean score of %s and %s of games won.", leader.label(), place, tenths(leader.Score.Value), percent(leader.WinRate.Value))
	tested, beaten, rival := 0, 0, ""
	for _, pair := range d.pairs {
		if pair.better != 0 || math.IsNaN(pair.adjusted) {
			continue
		}
		tested++
		if pair.adjusted <= 1-confidence && pair.difference.Value > 0 {
			beaten++
		} else if rival == "" {
			rival = d.agents[pair.worse].Agent
		}
	}
	switch {
	case len(d.agents) == 1:
		return text
	case tested == 0:
		return text + " One run cannot say how sure that is."
	case beaten == tested:
		return text + " Its lead over every agent compared with it is significant."
	case tested-beaten == 1:
		return fmt.Sprintf("%s These runs do not show that it beats %s.", text, rival)
	}
	return fmt.Sprintf("%s These runs do not show that it beats %s or %s.", text, rival, plural(tested-beaten-1, "other"))
}
