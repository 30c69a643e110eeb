package report

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// WriteReport writes tables.md and tables.tex into the folder.
func (r *Results) WriteReport(folder string) error {
	var tables []table
	if len(r.rows) > 1 {
		tables = append(tables, r.overallTable(r.scaledScores()))
	}
	for _, ranking := range r.rankings() {
		tables = append(tables, r.rankingTable(ranking, false))
		d, err := r.duels(ranking)
		if err != nil {
			return err
		}
		if len(d.pairs) > 0 {
			tables = append(tables, d.table())
		}
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	if err := maybe.WriteFile(filepath.Join(folder, "tables.md"), markdown(tables), 0o644); err != nil {
		return err
	}
	return maybe.WriteFile(filepath.Join(folder, "tables.tex"), latex(tables), 0o644)
}
