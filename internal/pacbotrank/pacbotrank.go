// Package pacbotrank orders results as the PacBot competition does.
package pacbotrank

import "cmp"

// Result is one game, or the mean of several.
type Result struct{ Score, Lives, Ticks float64 }

// Compare ranks by the higher score, then more lives left, then less time taken.
// It is negative if a ranks above b.
func Compare(a, b Result) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Lives, a.Lives), cmp.Compare(a.Ticks, b.Ticks))
}
