package external

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func FuzzBelief(f *testing.F) {
	maze, err := mazes.Builtin("tiny")
	require.NoError(f, err)
	f.Add([]byte(`{"belief": [[1, 1, 3], [2, 1, 1e300]]}`))
	f.Fuzz(func(t *testing.T, reply []byte) {
		belief, err := parseBelief(reply, maze)
		if err != nil || belief == nil {
			return
		}
		total := 0.0
		for _, p := range belief {
			require.GreaterOrEqual(t, p, 0.0)
			total += p
		}
		require.InDelta(t, 1, total, 1e-9)
	})
}
