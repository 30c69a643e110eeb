package qlearn_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// probe shows worlds to an extractor, and returns features by name, times 10.
type probe struct {
	set       qlearn.FeatureSet
	model     pacman.Model
	extractor qlearn.Extractor
}

func newProbe(set qlearn.FeatureSet, env *pacman.Env) probe {
	return probe{set, env.Model(), set.New(env.Model())}
}

func (p probe) look(w pacman.World) probe {
	p.extractor.Look(new(p.model.Observe(&w, pacman.Pacman)))
	return p
}

// after shows the start and then the result of each move.
func (p probe) after(env *pacman.Env, moves string) probe {
	p.look(p.model.Start())
	for _, step := range steps(env, moves) {
		p.extractor.Look(step.After)
	}
	return p
}

func (p probe) of(move mazes.Move) map[string]float64 {
	features, named := make([]float64, len(p.set.Features)), map[string]float64{}
	p.extractor.Extract(move, features)
	for i, name := range p.set.Features {
		named[name] = 10 * features[i]
	}
	return named
}

func corridor(t *testing.T, r pacman.Rules, row string) *pacman.Env {
	wall := strings.Repeat("%", len(row))
	return newEnv(t, r, wall, row, wall)
}

func TestBerkeleysFeatures(t *testing.T) {
	env := corridor(t, rules.Berkeley(), "%.  .P.G%")
	p := newProbe(qlearn.Berkeley(), env).after(env, "")
	for move, want := range map[mazes.Move]map[string]float64{
		mazes.West: {"bias": 1, "ghosts_one_step_away": 0, "eats_food": 1, "closest_food": 0},
		mazes.East: {"bias": 1, "ghosts_one_step_away": 1, "eats_food": 0, "closest_food": 0},
		mazes.Stop: {"bias": 1, "ghosts_one_step_away": 0, "eats_food": 0, "closest_food": 1.0 / (9 * 3)},
	} {
		assert.InDeltaMapValues(t, want, p.of(move), 1e-12, move)
	}
}

func TestBerkeleysFeaturesRoundAHalfStepEastAndFearScaredGhosts(t *testing.T) {
	ghostsAfter := func(row, move string) float64 {
		env := corridor(t, rules.Berkeley(), row)
		return newProbe(qlearn.Berkeley(), env).after(env, move).of(mazes.Stop)["ghosts_one_step_away"]
	}
	assert.Equal(t, 1.0, ghostsAfter("%G oP.%", "W"))
	assert.Equal(t, 0.0, ghostsAfter("%.Po G%", "E"))
}

func TestWithFullSightFeaturesNeedNoHistory(t *testing.T) {
	env := corridor(t, rules.Berkeley(), "%.  P..%")
	later := steps(env, "EE")[1].After.World
	assert.Equal(t, newProbe(qlearn.Rich(), env).after(env, "EE").of(mazes.West), newProbe(qlearn.Rich(), env).after(env, "").look(later).of(mazes.West))
}

func TestRichFeatures(t *testing.T) {
	type features = map[string]float64
	for _, c := range []struct {
		name, row, before string
		move              mazes.Move
		want              features
	}{
		{"nearness", "%o    P     .%", "", mazes.East, features{"bias": 1, "pellet_near": 4.0 / 9, "power_near": 0.4, "trapped": 0}},
		{"eating", "%P..%", "", mazes.East, features{"pellet_near": 1, "power_near": 0, "clears_board": 0}},
		{"winning", "%P.G%", "", mazes.East, features{"clears_board": 1, "ghost_may_hit": 0}},
		{"collision", "%.PG%", "", mazes.East, features{"bias": 0, "collision": 1, "ghost_may_hit": 1, "trapped": 1}},
		{"beside a ghost", "%.P G%", "", mazes.East, features{"collision": 0, "ghost_may_hit": 1, "trapped": 1}},
		{"a dead end", "%.. P   G%", "", mazes.West, features{"ghost_may_hit": 0, "trapped": 5.0 / 11}},
		{"a power pellet is a way out", "%.o P   G%", "", mazes.West, features{"trapped": 0}},
		{"prey", "%.oPo   G%", "", mazes.East, features{"prey_near": 0.5, "power_near": 1, "trapped": 0}},
		{"prey comes before more power", "%.oPo   G%", "E", mazes.West, features{"prey_near": 4.0 / 9, "power_near": 0}},
		{"an eaten ghost respawns beside Pac-Man", "%.Po G%", "E", mazes.East, features{"prey_near": 1, "ghost_may_hit": 1}},
	} {
		env := corridor(t, rules.Berkeley(), c.row)
		got := newProbe(qlearn.Rich(), env).after(env, c.before).of(c.move)
		for name, want := range c.want {
			assert.InDelta(t, want, got[name], 1e-12, "%s: %s", c.name, name)
		}
	}
}

func TestItIsSafeBehindAGhostThatCannotReverse(t *testing.T) {
	for danger, behaviour := range map[float64]pacman.Behaviour{0: ghosts.Random(), 1: ghosts.Tracker()} {
		r := rules.Berkeley()
		r.Ghosts.Team[0] = behaviour
		env := corridor(t, r, "%.P G          %")
		w := env.Model().Start()
		g := w.Ghost(0)
		g.Heading = mazes.East
		require.NoError(t, w.SetGhost(0, g))
		got := newProbe(qlearn.Rich(), env).look(w).of(mazes.East)
		assert.Equal(t, danger, got["ghost_may_hit"])
		assert.Equal(t, danger, got["trapped"])
	}
}

func TestRichFeaturesRememberAGhostRoundACorner(t *testing.T) {
	r := rules.Berkeley()
	r.Pacman.Sight = pacman.CorridorSight
	env := newEnv(t, r, "%%%%%%", "%P  G%", "% %%%%", "%.%%%%", "%.%%%%", "%%%%%%")
	hidden := steps(env, "S")[0].After
	require.Equal(t, pacman.Absent, hidden.Ghost(0).Status)
	assert.Zero(t, newProbe(qlearn.Rich(), env).look(hidden.World).of(mazes.North)["trapped"], "had Pac-Man never seen it")
	assert.Positive(t, newProbe(qlearn.Rich(), env).after(env, "S").of(mazes.Stop)["trapped"])
}

func TestWhatIsOutOfSightChangesNoFeatureAndNoValue(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), "small")
	one, other, maze := env.Model().Start(), env.Model().Start(), env.Model().Maze(0)
	g := other.Ghost(0)
	g.Cell = maze.At(mazes.Point{X: 7, Y: 5})
	require.NoError(t, other.SetGhost(0, g))
	// Each world lacks another of the hidden pellets, since their count is public.
	require.NoError(t, one.SetItems(func(c mazes.Cell) bool { return c != maze.At(mazes.Point{X: 5, Y: 6}) }))
	require.NoError(t, other.SetItems(func(c mazes.Cell) bool { return c != maze.At(mazes.Point{X: 1, Y: 1}) }))
	require.NotEqual(t, one.AppendKey(nil), other.AppendKey(nil))

	for _, set := range []qlearn.FeatureSet{qlearn.Rich(), qlearn.Berkeley()} {
		for move := range env.Model().Legal(&one).All() {
			assert.Equal(t, newProbe(set, env).look(one).of(move), newProbe(set, env).look(other).of(move))
		}
	}
	table := must(qlearn.NewQLearning(alphaOne()))
	teach(t, env, table, "")
	seen := new(env.Model().Observe(&one, pacman.Pacman))
	require.NoError(t, table.Learn(agents.Step{Before: seen, After: seen, Move: mazes.East, Result: pacman.Result{Reward: 7}}))
	assert.Equal(t, 7.0, table.Q(new(env.Model().Observe(&other, pacman.Pacman))).Of[mazes.East])
}

// randomPlay calls the function on Pac-Man's turns in awkward mazes, with several lives and levels.
func randomPlay(r pacman.Rules, start func(*pacman.Env) func(pacman.World)) {
	r.Lives, r.Levels, r.MaxSteps = 5, 3, 150
	for seed := range uint64(30) {
		env, random := must(pacman.New(r, mazetest.Sized(seed, 5+int(seed%6), int(seed%4)))), dice.New(seed)
		visit := start(env)
		for s := env.Reset(seed); !s.Done(); env.StepInPlace(&s, env.Model().Legal(&s.World).Pick(random.Uint32())) {
			visit(s.World)
		}
	}
}

func TestMemoryKnowsThePelletsAsWellAsSightDoes(t *testing.T) {
	r := rules.PacBuzz()
	randomPlay(r, func(env *pacman.Env) func(pacman.World) {
		remembering := newProbe(qlearn.Berkeley(), env)
		return func(w pacman.World) {
			nearest, maze := mazes.Unreachable, w.Maze()
			for cell, item := range w.Items() {
				if item == mazes.Pellet {
					nearest = min(nearest, maze.Distance(w.Pacman(), cell))
				}
			}
			got := remembering.look(w).of(mazes.Stop)["closest_food"] * float64(maze.Width()*maze.Height())
			require.InDelta(t, nearest%mazes.Unreachable, got, 1e-9)
		}
	})
}

// mayDie reports whether any legal replies of the ghosts kill Pac-Man before his next move.
func mayDie(model pacman.Model, w pacman.World) bool {
	if w.Events().Died || model.Turn(&w) == pacman.Pacman {
		return w.Events().Died
	}
	for move := range model.Legal(&w).All() {
		next := w
		if model.Apply(&next, move); mayDie(model, next) {
			return true
		}
	}
	return false
}

func TestGhostMayHitAgreesWithTheEngine(t *testing.T) {
	for _, r := range rules.All() {
		if r.Lockstep.Enabled {
			continue // the feature knows neither its speed-ups nor its runs of reversals
		}
		r.Pacman.Sight = pacman.FullSight
		var deadly, missed, falseAlarms int
		randomPlay(r, func(env *pacman.Env) func(pacman.World) {
			p := newProbe(qlearn.Rich(), env)
			return func(w pacman.World) {
				p.look(w)
				for move := range p.model.Legal(&w).All() {
					after := w
					p.model.Apply(&after, move)
					switch warned, dies := p.of(move)["ghost_may_hit"] > 0, mayDie(p.model, after); {
					case dies && !warned:
						missed++
					case dies:
						deadly++
					case warned:
						falseAlarms++
					}
				}
			}
		})
		assert.Greater(t, deadly, 100, r.Name)
		assert.Zero(t, missed, r.Name)
		assert.Less(t, falseAlarms, deadly/20, r.Name)
	}
}

func TestBerkeleysFeaturesDescribeTheMoveThatStopMakes(t *testing.T) {
	for _, r := range []pacman.Rules{rules.Arcade(), rules.Drools(), rules.Berkeley()} {
		env := corridor(t, r, "%..P..%")
		// In the open, Stop may carry on east. At the wall it cannot.
		for _, before := range []string{"E", "EE"} {
			last := steps(env, before+".")[len(before)]
			moved := last.After.Pacman() != last.Before.Pacman()
			require.Equal(t, r.Pacman.KeepsGoing && before == "E", moved, r.Name)
			got := newProbe(qlearn.Berkeley(), env).after(env, before).of(mazes.Stop)
			assert.Equal(t, moved, got["eats_food"] == 1, "%s after %s", r.Name, before)
		}
	}
}
