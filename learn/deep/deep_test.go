package deep_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/alphazero"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/dqn"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

type learner interface {
	learn.RoundLearner
	learn.Checkpointer
	learn.Monitored
}

var kinds = []string{"ppo", "dqn", "alphazero"}

// newLearner makes a learner with short rounds.
func newLearner(t testing.TB, kind string, changes ...func(*deep.Options)) (l learner) {
	p, d, a := ppo.DefaultOptions(), dqn.DefaultOptions(), alphazero.DefaultOptions()
	p.Horizon, p.Epochs, d.Replay, d.TargetEvery, a.Simulations, a.TrainSimulations = 32, 2, 600, 3, 6, 3
	for _, o := range []*deep.Options{&p.Options, &d.Options, &a.Options} {
		o.Games = 8
		for _, change := range changes {
			change(o)
		}
	}
	var err error
	switch kind {
	case "ppo":
		l, err = ppo.New(p)
	case "dqn":
		l, err = dqn.New(d)
	default:
		l, err = alphazero.New(a)
	}
	require.NoError(t, err)
	return l
}

func withInput(name string) func(*deep.Options) { return func(o *deep.Options) { o.Input = name } }

func game(t testing.TB, r pacman.Rules, maze string) *pacman.Env {
	r.MaxSteps = 70
	return fixture.Env(t, r, fixture.Maze(t, maze))
}

func saved(t testing.TB, l learn.Learner, env *pacman.Env) []byte {
	var file bytes.Buffer
	require.NoError(t, learn.Save(&file, l, env.Model()))
	return file.Bytes()
}

func trained(t testing.TB, l learner, env *pacman.Env, steps int) []byte {
	progress, err := learn.Train(t.Context(), env, l, learn.Options{Steps: steps, Seed: 1})
	require.NoError(t, err)
	require.Equal(t, steps, progress.Steps)
	return saved(t, l, env)
}

// .ci/determinism runs this on every kernel and on other processors.
func TestPinnedValues(t *testing.T) {
	for _, c := range []struct {
		kind, input string
		rules       pacman.Rules
		steps       int
		want        string
	}{
		{"ppo", "moves", rules.PacBuzz(), 20_000, "6dfbc9434d4412dc"},
		{"ppo", "window", rules.Berkeley(), 1000, "c6d2d01d54ed75ee"},
		{"dqn", "moves", rules.Arcade(), 1000, "a0839fb357fafdc6"},
		{"dqn", "planes", rules.PacBuzz(), 1000, "57fa2cd97daf16bb"},
		{"alphazero", "moves", rules.PacBuzz(), 1000, "d164cf7c213a90f9"},
	} {
		file := trained(t, newLearner(t, c.kind, withInput(c.input)), game(t, c.rules, "medium"), c.steps)
		assert.Equal(t, c.want, fmt.Sprintf("%.8x", sha256.Sum256(file)), "%s on %s", c.kind, c.input)
	}
}

func TestOneCoreOrManyGiveOneFile(t *testing.T) {
	env := game(t, rules.PacBuzz(), "small")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, kind := range kinds {
		runtime.GOMAXPROCS(1)
		want := trained(t, newLearner(t, kind), env, 800)
		runtime.GOMAXPROCS(4)
		assert.True(t, bytes.Equal(want, trained(t, newLearner(t, kind), env, 800)), kind)
	}
}

func TestStoppingAfterEveryRoundChangesNothing(t *testing.T) {
	env, stop := game(t, rules.PacBuzz(), "small"), errors.New("stop")
	for _, kind := range kinds {
		options := learn.Options{Steps: 1200, Seed: 1, AfterEpisode: func(learn.Progress) error { return stop }}
		l, rounds := newLearner(t, kind), 0
		for ; options.Resume.Steps < options.Steps; rounds++ {
			var err error
			options.Resume, err = learn.Train(t.Context(), env, l, options)
			require.ErrorIs(t, err, stop)
			var checkpoint bytes.Buffer
			require.NoError(t, l.WriteCheckpoint(&checkpoint))
			file := saved(t, l, env)
			require.Error(t, newLearner(t, kind).ReadCheckpoint(bytes.NewReader(checkpoint.Bytes()[:checkpoint.Len()-1])))
			l = newLearner(t, kind)
			require.NoError(t, learn.Load(bytes.NewReader(file), l, env.Model()))
			require.NoError(t, l.ReadCheckpoint(&checkpoint))
		}
		assert.Greater(t, rounds, 4)
		assert.True(t, bytes.Equal(trained(t, newLearner(t, kind), env, options.Steps), saved(t, l, env)), kind)
	}
}

func TestFrozenAgentsKeepTheContract(t *testing.T) {
	for _, kind := range kinds {
		l := newLearner(t, kind)
		trained(t, l, game(t, rules.Berkeley(), "small"), 256)
		assert.NoError(t, agenttest.Check(t.Context(), func() (agents.Agent, error) { return l.Frozen(), nil }), kind)
		assert.Implements(t, (*agents.Valuer)(nil), l.Frozen())
		assert.NotZero(t, l.Scalars()[0].Value)
	}
}

// spy is an encoding of a user's own, which shows each view to a function.
type spy func(*input.View, *nn.Input)

func (s spy) Encode(v *input.View, in *nn.Input) { s(v, in) }

func (s spy) use(o *deep.Options) {
	o.Custom = &input.Encoding{Name: "spy", Size: func(*mazes.Maze) int { return 5 }, New: func() input.Encoder { return s }}
}

func byMove(value float32) spy {
	return func(v *input.View, in *nn.Input) {
		for move := range v.Moves.All() {
			in.NewRow()
			in.Add(int(move), value)
		}
	}
}

func TestFaultsInTrainingAreErrors(t *testing.T) {
	for want, encoder := range map[string]spy{
		"training diverged":            byMove(float32(math.Inf(1))),
		`input "spy" wrote 0 rows for`: func(*input.View, *nn.Input) {},
		"index is not from 0 to 4": func(v *input.View, in *nn.Input) {
			in.Add(5, 1)
			byMove(1)(v, in)
		},
	} {
		for _, kind := range kinds {
			_, err := learn.Train(t.Context(), game(t, rules.Berkeley(), "tiny"), newLearner(t, kind, encoder.use), learn.Options{Steps: 500})
			assert.ErrorContains(t, err, want, kind)
		}
	}
	l := newLearner(t, "ppo", spy(func(*input.View, *nn.Input) { panic("mine") }).use)
	assert.PanicsWithValue(t, "mine", func() { trained(t, l, game(t, rules.Berkeley(), "tiny"), 8) })
}

func TestFilesThatDoNotFitAreRefused(t *testing.T) {
	small, medium := game(t, rules.Berkeley(), "small"), game(t, rules.Berkeley(), "medium")
	file, planes := trained(t, newLearner(t, "ppo"), small, 8), trained(t, newLearner(t, "ppo", withInput("planes")), small, 8)
	flipped := slices.Clone(file)
	flipped[len(flipped)-20] ^= 1
	load := func(data []byte, l learner) error { return learn.Load(bytes.NewReader(data), l, medium.Model()) }
	edited := func(from, to string) []byte { return bytes.Replace(file, []byte(from), []byte(to), 1) }

	require.NoError(t, load(file, newLearner(t, "ppo")))
	require.NoError(t, load(file, newLearner(t, "alphazero")))
	for want, err := range map[string]error{
		`holds a trained "ppo" agent, not "dqn"`:            load(file, newLearner(t, "dqn")),
		`reads input "moves", but the option input is "win`: load(file, newLearner(t, "ppo", withInput("window"))),
		"but the option hidden is [7]":                      load(file, newLearner(t, "ppo", func(o *deep.Options) { o.Hidden = []int{7} })),
		`in the 21x15 maze "medium"`:                        load(planes, newLearner(t, "ppo", withInput("planes"))),
		"weights are damaged":                               load(flipped, newLearner(t, "ppo")),
		"cut short":                                         load(file[:len(file)/2], newLearner(t, "ppo")),
		"its tensors take":                                  load(append(slices.Clone(file), 0), newLearner(t, "ppo")),
		"has format 9":                                      load(edited(`"format":"2"`, `"format":"9"`), newLearner(t, "ppo")),
		`needs the keys "format" and "agent"`:               load(edited(`"agent"`, `"Agent"`), newLearner(t, "ppo")),
	} {
		assert.ErrorContains(t, err, want)
	}

	_, err := learn.Train(t.Context(), small, newLearner(t, "ppo", withInput("planes")), learn.Options{Steps: 8, TrainOn: []*pacman.Env{small, medium}})
	assert.ErrorContains(t, err, `in the 21x15 maze "medium"`)
}

func TestRewards(t *testing.T) {
	o := deep.Options{DeathCost: 60, ClearBonus: 40, StepWeight: 3}
	berkeley, pacbot := o.Rewards(new(rules.Berkeley()), 1), o.Rewards(new(rules.PacBot()), 0.5)
	assert.InDeltaSlice(t, []float64{7.0 / 200, (-503 - 600) / 200.0, 507.0 / 200, -0.5, 410.0 / 200}, []float32{
		berkeley.Of(9, pacman.Events{}), berkeley.Of(-501, pacman.Events{Died: true}), berkeley.Of(509, pacman.Events{Cleared: true}),
		pacbot.Of(0, pacman.Events{Died: true}), pacbot.Of(10, pacman.Events{Cleared: true}),
	}, 1e-6)
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, change := range map[string]func(*deep.Options){
		"input":         withInput("pixels"),
		"hidden is 0":   func(o *deep.Options) { o.Hidden = []int{8, 0} },
		"games is 0":    func(o *deep.Options) { o.Games = 0 },
		"learning_rate": func(o *deep.Options) { o.LearningRate = math.NaN() },
		"of its own":    func(o *deep.Options) { o.Custom = new(input.Moves()) },
	} {
		options := ppo.DefaultOptions()
		change(&options.Options)
		_, err := ppo.New(options)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzCheckpoint(f *testing.F) {
	env := game(f, rules.Berkeley(), "tiny")
	small := func(o *deep.Options) { o.Hidden, o.Games = nil, 2 }
	l := newLearner(f, "dqn", byMove(1).use, small)
	file := trained(f, l, env, 8)
	var checkpoint bytes.Buffer
	require.NoError(f, l.WriteCheckpoint(&checkpoint))
	f.Add(file, checkpoint.Bytes())
	f.Fuzz(func(t *testing.T, file, checkpoint []byte) {
		l := newLearner(t, "dqn", byMove(1).use, small)
		if learn.Load(bytes.NewReader(file), l, env.Model()) == nil && l.ReadCheckpoint(bytes.NewReader(checkpoint)) == nil {
			_, _ = learn.Train(t.Context(), env, l, learn.Options{Steps: 12, Resume: learn.Progress{Steps: 8}}) // it may fail, but not panic
		}
	})
}
