package input

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// games has each released rule set, under full and under limited sight.
func games(t *testing.T) (all []*pacman.Env) {
	for i, r := range []pacman.Rules{rules.PacBuzz(), rules.Berkeley(), rules.Arcade(), rules.PacBot(), rules.Drools()} {
		for _, sight := range []pacman.Sight{pacman.FullSight, pacman.CorridorSight} {
			r.Pacman.Sight, r.MaxSteps = sight, 60
			all = append(all, fixture.Env(t, r, fixture.Maze(t, []string{"medium", "small", "arcade", "classic", "drools"}[i])))
		}
	}
	return all
}

// eachView plays a random episode.
func eachView(t *testing.T, env *pacman.Env, seed uint64, visit func(*Memory, *pacman.State)) {
	var memory Memory
	require.NoError(t, memory.Start(agents.NewEpisode(env, pacman.Pacman, seed)))
	_, err := agents.Play(context.Background(), env, &agents.Random{}, seed, agents.OnState(func(s pacman.State) error {
		err := memory.Update(new(env.Observe(s, pacman.Pacman)))
		if !s.Over() {
			visit(&memory, &s)
		}
		return err
	}))
	require.NoError(t, err)
}

func firstView(t *testing.T, r pacman.Rules, rows ...string) *View {
	env := fixture.Env(t, r, fixture.Maze(t, rows...))
	var memory Memory
	require.NoError(t, memory.Start(agents.NewEpisode(env, pacman.Pacman, 0)))
	require.NoError(t, memory.Update(new(env.Observe(env.Reset(0), pacman.Pacman))))
	return memory.View()
}

// Trained networks depend on every feature, so these hashes must never change.
func TestPinnedValues(t *testing.T) {
	for name, want := range map[string]string{"moves": "c14856f30bd44c49", "window": "8ce9062fc50d7148", "planes": "68ef03f092ce0e04"} {
		encoding, err := Named(name)
		require.NoError(t, err)
		hash, encoder := sha256.New(), encoding.New()
		for _, env := range games(t) {
			eachView(t, env, 1, func(m *Memory, s *pacman.State) {
				var in nn.Input
				encoder.Encode(m.View(), &in)
				require.Equal(t, m.View().Moves.Len(), in.Rows())
				require.NoError(t, in.Check(encoding.Size(s.Maze())))
				data, _ := in.MarshalBinary()
				hash.Write(data)
			})
		}
		assert.Equal(t, want, fmt.Sprintf("%.8x", hash.Sum(nil)), name)
	}
}

func TestAnEncoderKeepsNothingFromOtherViews(t *testing.T) {
	for _, encoding := range []Encoding{Moves(), Window(), Planes()} {
		used := encoding.New()
		for _, env := range games(t) {
			eachView(t, env, 2, func(m *Memory, s *pacman.State) {
				if s.Steps()%5 == 0 {
					var got, want nn.Input
					used.Encode(m.View(), &got)
					encoding.New().Encode(m.View(), &want)
					require.Equal(t, want, got, encoding.Name)
				}
			})
		}
	}
}

func TestAViewHoldsTheTruthAmongItsHypotheses(t *testing.T) {
	env, hidden := games(t)[1], 0
	for seed := range uint64(5) {
		eachView(t, env, seed, func(m *Memory, s *pacman.State) {
			v := m.View()
			require.Equal(t, s.AppendItemBits(nil), v.World.AppendItemBits(nil))
			for i, states := range v.Ghosts {
				var cells []mazes.Cell
				for _, h := range states {
					cells = append(cells, h.Cell)
				}
				require.Contains(t, cells, s.Ghost(i).Cell)
				if len(cells) > 1 {
					hidden++
				}
			}
		})
	}
	assert.Greater(t, hidden, 100)
}

func TestACopiedMemoryGoesOnAsTheOriginalDoes(t *testing.T) {
	env := games(t)[1]
	var copied Memory
	eachView(t, env, 3, func(m *Memory, s *pacman.State) {
		if s.Steps() > 0 {
			require.NoError(t, copied.Update(new(env.Observe(*s, pacman.Pacman))))
			require.Equal(t, m.View(), copied.View())
		}
		// A search takes the copy down another future first.
		var other pacman.World
		m.Sample(&other, rand.New(rand.NewPCG(1, 2)))
		env.Model().Advance(&other, m.View().Moves.First(), 7)
		copied.Set(m, 0)
		require.NoError(t, copied.Update(new(env.Model().Observe(&other, pacman.Pacman))))
		copied.Set(m, 0)
	})
}

func TestDistancesThroughAMove(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%%",
		"%P....%",
		"%.%%%.%",
		"%.....%",
		"%%%%%%%")
	var p paths
	p.measure(maze, maze.PacmanStart())
	below := maze.At(mazes.Point{X: 1, Y: 2})
	assert.Equal(t, []int16{1, 11, 1, 11}, []int16{p.through[mazes.South][below], p.through[mazes.East][below], p.through[mazes.Stop][below], p.avoiding(mazes.South)[below]})
}

func TestDangerSplitsAtAJunctionAndEndsAtAPowerPellet(t *testing.T) {
	m := newMoves()
	riskOf := func(v *View, move mazes.Move) (now, ahead risk) {
		m.measure(v)
		return m.danger.of(v.World.Maze().Next(v.World.Pacman(), move))
	}
	v := firstView(t, rules.Berkeley(),
		"%%%%%%%%%%%%%%%%%",
		"%...........P.G.%",
		"%%%%%%%%%%%%%%%%%")
	now, _ := riskOf(v, mazes.East)
	assert.Equal(t, risk{certain / 2, certain}, now)
	now, ahead := riskOf(v, mazes.West)
	assert.Equal(t, []risk{{}, {}}, []risk{now, ahead})

	_, ahead = riskOf(firstView(t, rules.Berkeley(), "%%%%%%%", "%..P.G%", "%%%%%%%"), mazes.West)
	assert.Positive(t, ahead.possible, "a dead end")
	_, ahead = riskOf(firstView(t, rules.Berkeley(), "%%%%%%%", "%o.P.G%", "%%%%%%%"), mazes.West)
	assert.Zero(t, ahead)
}

func TestEscapeIsARaceToTheJunction(t *testing.T) {
	for row, want := range map[string]escapeRoute{
		"%P....G.......%": {cutOff: [4]int32{certain, certain, certain, certain}},
		"%P.........G..%": {cutOff: [4]int32{certain, certain, certain, certain}},
		"%P..........G.%": {lead: 1},
	} {
		// The junction is 5 steps from Pac-Man, and the pellet 1 beyond it.
		v, m := firstView(t, rules.PacBuzz(), "%%%%%%%%%%%%%%%", row, "%%%%%%o%%%%%%%%", "%%%%%%%%%%%%%%%"), newMoves()
		m.measure(v)
		assert.Equal(t, want, m.escape.follow(v.World.Pacman(), mazes.East, 0, 0), row)
	}
}

func TestTheWindowTurnsWithTheMove(t *testing.T) {
	encode := func(rows ...string) []nn.Feature {
		var in nn.Input
		Window().New().Encode(firstView(t, rules.Berkeley(), rows...), &in)
		return in.Row(0)
	}
	east := encode("%%%%%%", "%P.oG%", "%%.%%%", "%%%%%%")
	assert.ElementsMatch(t, east, encode("%%%%", "%%P%", "%..%", "%%o%", "%%G%", "%%%%"))
	assert.NotElementsMatch(t, east, encode("%%%%", "%P%%", "%..%", "%o%%", "%G%%", "%%%%"), "a mirror image")
}

func TestNamed(t *testing.T) {
	_, err := Named("windows")
	assert.ErrorContains(t, err, `"window"`)
}
