package qlearn_test

import (
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// alphaOne makes Q equal to its target at once, and never explores.
func alphaOne() qlearn.TabularOptions {
	return qlearn.TabularOptions{Alpha: qlearn.Constant(1), Gamma: 0.5, MaxStates: 100}
}

func bothTables(options qlearn.TabularOptions) []*qlearn.Tabular {
	return []*qlearn.Tabular{must(qlearn.NewQLearning(options)), must(qlearn.NewSARSA(options))}
}

func lastQ(learner *qlearn.Tabular, steps []agents.Step) float64 {
	last := steps[len(steps)-1]
	return learner.Q(last.Before).Of[last.Move]
}

func TestATimeOutBootstrapsAndAnEndingDoesNot(t *testing.T) {
	game := rules.Berkeley()
	game.MaxSteps = 2
	env := newEnv(t, game, "%%%%%", "%P..%", "%%%%%")
	for _, learner := range bothTables(alphaOne()) {
		won := teach(t, env, learner, "EE")
		require.True(t, won[1].Terminated, "on the last allowed step")
		assert.Equal(t, 509.0, lastQ(learner, won))

		cut := teach(t, env, learner, ".E")
		require.True(t, cut[1].Truncated)
		assert.Equal(t, 9+0.5*509, lastQ(learner, cut))

		// The same step as an ending must ignore the value of where it leads.
		cut[1].Terminated, cut[1].Truncated = true, false
		require.NoError(t, learner.Learn(cut[1]))
		assert.Equal(t, 9.0, lastQ(learner, cut))
	}
}

func TestLosingOneOfSeveralLivesBootstraps(t *testing.T) {
	game := rules.Berkeley()
	game.Lives = 2
	env := newEnv(t, game, "%%%%%", "%.PG%", "%%%%%")
	for _, learner := range bothTables(alphaOne()) {
		teach(t, env, learner, "EW")
		died := teach(t, env, learner, "E")
		require.True(t, died[0].Died)
		assert.Equal(t, -501+0.5*509, lastQ(learner, died))
	}
}

func TestQLearningLearnsFromTheBestNextMoveAndSARSAFromTheOneItMakes(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), "%%%%%", "%P..%", "%%%%%")
	options := alphaOne()
	options.Epsilon = qlearn.Constant(1)
	for _, learner := range bothTables(options) {
		first, made := teach(t, env, learner, "EE")[0], mazes.Moves(0)
		for seed := range uint64(30) {
			require.NoError(t, learner.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, seed)))
			require.NoError(t, learner.Learn(first))
			next := must(learner.Act(t.Context(), *first.After))
			made = made.With(next)
			want := 9 + 0.5*509
			if learner.Kind() == "sarsa" && next != mazes.East {
				want = 9
			}
			assert.Equal(t, want, learner.Q(first.Before).Of[mazes.East], learner.Kind())
		}
		assert.Equal(t, first.After.Legal(), made)
	}
}

func TestAMoveIntoAWallIsNeverTheBest(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), "%%%%%%", "%P  .%", "%%%%%%")
	learner := must(qlearn.NewQLearning(alphaOne()))
	teach(t, env, learner, ".")
	teach(t, env, learner, "E")
	// Both legal moves are now worth -1, and the walls still 0.
	assert.Equal(t, -1+0.5*-1, lastQ(learner, teach(t, env, learner, ".")))
}

func TestQLearningReachesTheExactOptimum(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), "%%%%%", "%P .%", "% % %", "%. G%", "%%%%%")
	optimum := must(mdp.Optimum(t.Context(), env.Model()))
	options := qlearn.DefaultTabularOptions()
	options.Gamma, options.Epsilon = 1, qlearn.Constant(0.5)
	options.Alpha = qlearn.Schedule{From: 0.5, To: 0.01, Episodes: 10_000}
	learner := must(qlearn.NewQLearning(options))
	train(t, env, learner, 10_000)
	q := learner.Q(new(env.Observe(env.Reset(0), pacman.Pacman)))
	assert.InDelta(t, optimum, q.Of[q.Best().First()], 0.5)
}

func TestAFullTableSaysWhatToUse(t *testing.T) {
	learner := must(qlearn.NewSARSA(alphaOne()))
	_, err := learn.Train(t.Context(), newEnv(t, rules.Berkeley(), "classic"), learner, learn.Options{Episodes: 100})
	assert.ErrorContains(t, err, "sarsa: the table has reached max_states, 100: this game is too large for a table, so use linear-q")
	assert.Equal(t, 100, learner.States())
}

func TestATableRefusesAnotherGameByName(t *testing.T) {
	home := newEnv(t, rules.Berkeley(), "tiny")
	trained := must(qlearn.NewQLearning(qlearn.DefaultTabularOptions()))
	train(t, home, trained, 20)
	file := saved(t, trained, home)
	changed := func(change func(*pacman.Rules)) *pacman.Env {
		r := rules.Berkeley()
		change(&r)
		return newEnv(t, r, "tiny")
	}

	for _, c := range []struct {
		env     *pacman.Env
		message string
	}{
		{newEnv(t, rules.Berkeley(), "small"), `maze "small" under rules "berkeley" with full sight, as the layout differs`},
		{newEnv(t, rules.PacBot(), "tiny"), `under rules "pacbot" with full sight, as the rules differ`},
		{changed(func(r *pacman.Rules) { r.Pacman.Sight = pacman.CorridorSight }), "corridor sight, as the sight differs"},
		{changed(func(r *pacman.Rules) { r.Lives = 3 }), "the lives"},
		{changed(func(r *pacman.Rules) { r.Ghosts.Team = nil }), "the ghosts"},
		{changed(func(r *pacman.Rules) { r.Paces[0].Ghosts[0] *= 2 }), "the speeds"},
		{changed(func(r *pacman.Rules) { r.Pacman.Sensor = true }), "the sensor"},
	} {
		episode := agents.NewEpisode(c.env, pacman.Pacman, 0)
		for _, err := range []error{
			learn.Load(strings.NewReader(file), trained, c.env.Model()),
			trained.Start(t.Context(), episode),
			trained.Frozen().Start(t.Context(), episode),
		} {
			assert.ErrorContains(t, err, `a table trained on maze "tiny" under rules "berkeley" with full sight cannot serve on`)
			assert.ErrorContains(t, err, c.message)
		}
	}
	assert.Equal(t, file, saved(t, trained, home), "a refusal changes nothing")

	for _, env := range []*pacman.Env{
		newEnv(t, rules.Berkeley(), home.Model().Maze(0).String(), ""),
		changed(func(r *pacman.Rules) { r.MaxSteps = 50 }),
		changed(func(r *pacman.Rules) { r.Ghosts.Team[0] = ghosts.Directional() }),
	} {
		assert.NoError(t, learn.Load(strings.NewReader(file), trained, env.Model()))
	}
}

func TestTabularOptionsAreChecked(t *testing.T) {
	for message, spoil := range map[string]func(*qlearn.TabularOptions){
		"alpha is 1.5, but must be from 0 to 1":                                  func(o *qlearn.TabularOptions) { o.Alpha = qlearn.Constant(1.5) },
		"alpha is {from: 0.5, to: 0, episodes: 0}, but needs at least 1 episode": func(o *qlearn.TabularOptions) { o.Alpha = qlearn.Schedule{From: 0.5} },
		"epsilon is -0.1": func(o *qlearn.TabularOptions) { o.Epsilon = qlearn.Constant(-0.1) },
		"epsilon is NaN":  func(o *qlearn.TabularOptions) { o.Epsilon = qlearn.Constant(math.NaN()) },
		"gamma is NaN":    func(o *qlearn.TabularOptions) { o.Gamma = math.NaN() },
		"gamma is 1.01":   func(o *qlearn.TabularOptions) { o.Gamma = 1.01 },
		"max_states is 0": func(o *qlearn.TabularOptions) { o.MaxStates = 0 },
	} {
		options := qlearn.DefaultTabularOptions()
		spoil(&options)
		_, err := qlearn.NewSARSA(options)
		assert.ErrorContains(t, err, message)
	}
}

func TestAMoveIntoAWallUpdatesStop(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), "%%%%%%", "%P  .%", "%%%%%%")
	for _, learner := range bothTables(alphaOne()) {
		q := learner.Q(teach(t, env, learner, "N")[0].Before)
		assert.Equal(t, [5]float64{mazes.Stop: -1}, q.Of, learner.Kind())
	}
}

func TestALargeMazesTableIsBoundedByStatesAndByMemory(t *testing.T) {
	game := rules.Berkeley()
	game.MaxSteps = 200
	wall := strings.Repeat("%", 100)
	rows := append([]string{wall, "%P" + strings.Repeat(".", 97) + "%"}, slices.Repeat([]string{"%" + strings.Repeat(".", 98) + "%"}, 39)...)
	env := newEnv(t, game, append(rows, wall)...) // a key has about 500 bytes
	learner := must(qlearn.NewQLearning(alphaOne()))
	_, err := learn.Train(t.Context(), env, learner, learn.Options{Episodes: 1})
	assert.ErrorContains(t, err, "max_states")
	assert.Equal(t, 100, learner.States(), "a state counts once, however long its key")

	defer debug.SetMemoryLimit(debug.SetMemoryLimit(150 << 20))
	options := qlearn.DefaultTabularOptions()
	options.Epsilon = qlearn.Constant(1)
	_, err = learn.Train(t.Context(), env, must(qlearn.NewQLearning(options)), learn.Options{Episodes: 2000})
	assert.ErrorContains(t, err, "150 MB of memory")
}
