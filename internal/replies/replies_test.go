package replies_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/replies"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestEach(t *testing.T) {
	// Each ghost goes east or west.
	model := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "%%%%%%%%%%%", "%P. G   G %", "%%%%%%%%%%%")).Model()
	for _, c := range []struct {
		name         string
		rotated      bool
		forks, stop  int
		want         []string
		wantWeight   float64
		wantSampling bool
	}{
		{"in order", false, replies.All, 0, []string{"EE", "EW", "WE", "WW"}, 0.5, false},
		{"rotated", true, replies.All, 0, []string{"WW", "WE", "EW", "EE"}, 0.5, false},
		{"ended early", false, replies.All, 2, []string{"EE", "EW"}, 0.5, false},
		{"the second ghost sampled", false, 1, 0, []string{"E", "W"}, 1, true},
	} {
		e := replies.Enumerator{Model: model, Rotated: c.rotated, Random: dice.New(0)}
		var got []string
		finished := e.Each(new(model.Start()), mazes.Stop, 2, c.forks, func(w *pacman.World, weight float64) bool {
			headings := w.Ghost(0).Heading.String() + w.Ghost(1).Heading.String()
			got = append(got, headings[:min(c.forks, 2)])
			assert.Equal(t, c.wantWeight, weight, c.name)
			return len(got) != c.stop
		})
		assert.Equal(t, c.want, got, c.name)
		assert.Equal(t, c.stop == 0, finished, c.name)
		assert.Equal(t, c.wantSampling, e.Sampled, c.name)
	}
}
