package mazetest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
)

func TestRandomDrawsEveryKindOfMaze(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(200) {
		m := mazetest.Random(seed)
		assert.Equal(t, m.String(), mazetest.Random(seed).String())
		note := func(kind string, holds bool) { seen[kind] = seen[kind] || holds }
		note("no ghosts", len(m.GhostStarts()) == 0)
		note("most ghosts", len(m.GhostStarts()) == mazes.MaxGhosts)
		note("power pellets", len(m.PowerPellets()) > 0)
		note("no house", m.Home() == mazes.NoCell)
		for _, c := range m.GhostStarts() {
			note("ghost in the house", m.InHouse(c))
			note("ghost walled in", m.Exits(c) == 0)
		}
		for c := range mazes.Cell(m.Cells()) {
			note("tunnel", m.InTunnel(c))
			note("dead end", m.Exits(c).Len() == 1)
			note("crossing", m.Exits(c).Len() == 4)
		}
	}
	for kind, found := range seen {
		assert.True(t, found, kind)
	}
}

func TestSized(t *testing.T) {
	for seed := range uint64(50) {
		m := mazetest.Sized(seed, 5, 2)
		assert.LessOrEqual(t, max(m.Width(), m.Height()), 5)
		assert.Len(t, m.GhostStarts(), 2)
	}
	assert.Panics(t, func() { mazetest.Sized(0, 4, 3) })
}
