package pacman_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestComposeUndoesSnapshot(t *testing.T) {
	composed := 0
	eachRandomGame(t, 150, func(g randomGame) {
		r := g.Model().Rules()
		g.steps(func(s pacman.State, _ mazes.Move, _ pacman.State, _ pacman.Result) {
			w, err := g.Model().Compose(s.Snapshot())
			require.NoError(t, err)
			require.Equal(t, s.Snapshot(), w.Snapshot())
			if len(r.Paces[0].Release) == 0 && r.Scores.ExtraLifeAt == 0 { // a snapshot has neither one's count
				require.Equal(t, fingerprint(&s.World), fingerprint(&w))
				composed++
			}
		})
	})
	assert.Greater(t, composed, 1000)
}

func TestComposeRefuses(t *testing.T) {
	model := fixture.Env(t, rules.PacBot2(), fixture.Maze(t, "pacbot2")).Model()
	start := model.Start()
	for want, change := range map[string]func(s *pacman.Snapshot){
		"the level is 26":             func(s *pacman.Snapshot) { s.Level = 26 },
		"lives is 65537":              func(s *pacman.Snapshot) { s.Lives = 65537 },
		"the time is -1":              func(s *pacman.Snapshot) { s.Tick = -1 },
		"the phase is 2":              func(s *pacman.Snapshot) { s.Phase, s.PhaseLeft = 2, 0 },
		"it has 3 ghosts, not 4":      func(s *pacman.Snapshot) { s.Ghosts = s.Ghosts[:3] },
		"ghost 2: cell 999":           func(s *pacman.Snapshot) { s.Ghosts[1].Cell = 999 },
		"longer than a fright":        func(s *pacman.Snapshot) { s.Ghosts[0].Scared = 41 },
		"Pac-Man can stand in":        func(s *pacman.Snapshot) { s.Pacman = s.Ghosts[1].Cell },
		"never has a pellet":          func(s *pacman.Snapshot) { s.Items[0] = s.Pacman },
		"a running game needs a":      func(s *pacman.Snapshot) { s.Items = nil },
		"ghost 1 cannot move N next":  func(s *pacman.Snapshot) { s.NextMoves = []mazes.Move{mazes.North} },
		"the item eaten is 9":         func(s *pacman.Snapshot) { s.Events.Ate = 9 },
		"the killer is 16":            func(s *pacman.Snapshot) { s.Events = pacman.Events{Died: true, Killer: 16} },
		"cell of the death is 999":    func(s *pacman.Snapshot) { s.Events = pacman.Events{Died: true, DeathCell: 999} },
		"the score is 65536":          func(s *pacman.Snapshot) { s.Score = 65536 },
		"number of next moves is 5":   func(s *pacman.Snapshot) { s.NextMoves = make([]mazes.Move, 5) },
		"number of speed-ups is 1000": func(s *pacman.Snapshot) { s.SpeedUps = 1000 },
	} {
		s := start.Snapshot()
		change(&s)
		_, err := model.Compose(s)
		assert.ErrorContains(t, err, want)
	}
	_, err := pacman.Model{}.Compose(start.Snapshot())
	assert.ErrorContains(t, err, "has no game")
}
