package experiments

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn/qlearn"
)

// brief shortens a config's learners: NET stands for a small network, and FEW for a short training.
func brief(config string) string {
	return "rules: pacbuzz\nmazes: [small]\nruns: 1\nepisodes: 2\nmax_steps: 25\n" + strings.NewReplacer(
		"NET", "agent: ppo, params: {hidden: [4], games: 2, horizon: 16}", "FEW", "steps: 96, eval_every: 48, eval_episodes: 1",
	).Replace(config)
}

// A chain of three trainings, a self-play pair, and self-play with the default partner on either side.
const learningConfig = `
agents:
  - probe
  - {agent: linear-q, name: last, train: {FEW, against: [learnt, scripted, hunter]}}
  - {NET, name: first, train: [{steps: 32, eval_episodes: 1}, {steps: 32, against: [scripted], rules: {lives: 2}}]}
  - {NET, name: pair, train: {FEW, against: self, turns: 2}}
  - {agent: linear-q, name: lone, train: {FEW, against: self, turns: 1}}
teams:
  - {name: scripted, ghosts: [blinky]}
  - hunter
  - {NET, name: learnt, reverses: true, delay: 1, train: {FEW, against: [probe, first]}}
  - {NET, name: pair, train: {FEW, against: self, turns: 2}}
  - {NET, name: loners, train: {FEW, against: self, turns: 1}}
`

func TestBothSidesLearnAgainstEachOther(t *testing.T) {
	t.Parallel()
	l, config := newTeamLab(t), brief(learningConfig)
	l.run(config, "out")
	assert.Equal(t, l.built.Load(), l.closed.Load())
	assert.Len(t, l.glob("out/trained/teams/*_small_0.safetensors"), 3)
	for _, team := range []string{"learnt", "pair", "loners"} {
		assert.Contains(t, l.against("out/curves.csv", "", team, "trained_steps"), "96")
	}
	games, err := l.open("out").Verify(t.Context(), l.options())
	require.NoError(t, err)
	assert.Equal(t, 5*5*2, games)

	folder, err := l.load(config).Prepare(t.Context(), l.path("shards"), l.options())
	require.NoError(t, err)
	rounds, err := folder.Backlog(3, l.options())
	require.NoError(t, err)
	assert.Len(t, rounds, 4, "first, learnt, last and their games")
	for _, round := range rounds {
		for _, index := range round {
			require.NoError(t, folder.RunShard(t.Context(), Shard{index, 3}, l.options()))
		}
	}
	_, err = folder.Report(t.Context(), l.options())
	require.NoError(t, err)
	assert.Equal(t, l.results("out"), l.results("shards"))

	l.run(brief("agents: [probe]\nteams: [{agent: ppo, name: learnt, delay: 1, load: 'out/trained/teams/learnt_small_{run}.safetensors'}]"), "loaded")
	assert.Equal(t, l.against("out/episodes.csv", "probe", "learnt", "score"), l.against("loaded/episodes.csv", "probe", "learnt", "score"))
	assert.Contains(t, l.read("loaded/config.yaml"), "reverses: true")
	for config, want := range map[string]string{
		"{agents: [{agent: ppo, load: %[1]s/teams/learnt_small_0.safetensors}]}":          "a trained team of ghosts, not a Pac-Man",
		"{agents: [probe], teams: [{agent: ppo, load: %[1]s/first_small_0.safetensors}]}": "a trained Pac-Man, not a team",
	} {
		_, err := l.catalogue.Parse(fmt.Sprintf(config, l.path("out/trained")))
		assert.ErrorContains(t, err, want)
	}
}

func TestAnOpponentsSettingsDecideATraining(t *testing.T) {
	l := newTeamLab(t)
	config := brief("agents: [{agent: linear-q, train: {FEW, against: [hunter]}}]\nteams: [{agent: hunter, params: {chase: false}}]")
	l.run(config, "out")
	l.notes = nil
	l.run(strings.Replace(config, "false", "true", 1), "out")
	assert.Contains(t, l.noted(), "trainings to play: 1,")
}

func TestEveryLearnerTrainsAgainstTeamsAndByItself(t *testing.T) {
	t.Parallel()
	for _, agent := range []string{"qlearning, sight: full", "sarsa, sight: full", "adaptive", "dqn, params: {games: 2}", "alphazero, params: {games: 2, simulations: 2, train_simulations: 2}"} {
		for _, against := range []string{"[hunter, random]", "self, turns: 2"} {
			newTeamLab(t).run(brief("agents: [{agent: "+agent+", train: {steps: 60, eval_episodes: 0, against: "+against+"}}]\nteams: [hunter, random]"), "out")
		}
	}
	alone := brief("agents: [{agent: linear-q, train: {FEW, against: self, turns: 2}}]")
	l := newLab(t)
	l.run(alone, "out")
	_, err := l.load(alone).Bench(t.Context(), 1)
	require.NoError(t, err)
}

func TestKilledTrainingsOfBothSidesResumeExactly(t *testing.T) {
	t.Parallel()
	config := brief(`
agents: [{NET, train: {FEW, against: self, turns: 2}}]
teams: [{NET, train: {FEW, against: self, turns: 2}}, {NET, name: second, train: {FEW, against: [ppo]}}]`)
	start := newLab(t)
	unbroken, operations := runBroken(start, config, func(int) bool { return false })
	resumed := 0
	for n := 1; n <= operations; n += 5 {
		l, _ := runBroken(start, config, func(i int) bool { return i >= n })
		resumed += len(l.glob("out/trials/*/*.checkpoint"))
		l.run(config, "out")
		require.Equal(t, unbroken.results("out"), l.results("out"), "killed at operation %d", n)
	}
	assert.Greater(t, resumed, 2)
}

func TestMistakesInAgainst(t *testing.T) {
	l := newTeamLab(t)
	for _, c := range [][3]string{
		{"pack", "", "agents[0].agent: pack is a team of ghosts"},
		{"probe", "ppo", "say whom the team learns to catch"},
		{"probe", "{agent: ppo, train: {against: [prob]}}", `did you mean "probe"`},
		{"probe", "{agent: ppo, train: {against: [buzz]}}", "must be an entry of `agents`"},
		{"probe", "{agent: ppo, train: {against: []}}", "at least one opponent"},
		{"probe", "{agent: ppo, train: {against: [probe], shaping: {death: -1}}}", "is for Pac-Man"},
		{"probe", "{agent: ppo, train: {against: [probe], rules: {ghosts: [blinky]}}}", "decides the ghosts"},
		{"probe", "{agent: ppo, train: {against: [probe], turns: 2}}", "needs `against: self`"},
		{"probe", "{agent: ppo, train: {against: [probe, self]}}", "stands alone"},
		{"probe", "{agent: ppo, train: {against: self, turns: 101}}", "teams[0].train.turns"},
		{"probe", "{agent: ppo, train: {against: self, steps: 3}}", "more than the 3 steps"},
		{"probe", "{agent: ppo, train: [{against: self, steps: 30}]}", "curriculum"},
		{"probe", "{agent: ppo, params: {rewards: {catch: .nan}}, train: {against: [probe]}}", "teams[0].params.rewards"},
		{"probe", "{agent: ppo, train: {against: [probe]}, sweep: {grid: {gamma: [0.9]}}}", "teams[0].sweep"},
		{"{agent: probe, sweep: {grid: {after: [1]}}}", "{agent: ppo, train: {against: [probe]}}", "has a sweep"},
		{"{agent: ppo, train: {against: [huntr]}}", "hunter", `did you mean "hunter"`},
		{"{agent: ppo, train: {against: [hunter]}}", "", "there is none"},
		{"{agent: ppo, train: {against: self}}", "{agent: hunter, name: self}", "means self-play"},
		{"{agent: ppo, train: {against: self}}", "{agent: ppo, train: {against: self, turns: 3}}", "partner of the same name has 3"},
		{"{agent: ppo, name: a, train: {against: [b]}}", "{agent: ppo, name: b, train: {against: [a]}}", "in a circle (b against a against b)"},
	} {
		_, err := l.catalogue.Parse(fmt.Sprintf("agents: [%s]\nteams: [%s]", c[0], c[1]))
		assert.ErrorContains(t, err, c[2], c)
	}
	require.NoError(t, l.catalogue.AddTeam(Define("linear-q", "", qlearn.DefaultLinearOptions, qlearn.NewLinear)))
	_, err := l.catalogue.Parse("{agents: [probe], teams: [linear-q]}")
	assert.ErrorContains(t, err, "learns as Pac-Man does")
}
