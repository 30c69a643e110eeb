package rulebased

import (
	"maps"
	"slices"
)

// FactNames returns every name that a rule may use, for either player.
func FactNames() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(pacmanRole().facts())), maps.Keys(ghostRole().facts()))
}
