package experiments

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/variation"
	"github.com/pacrl/pacrl/replay"
)

const everyVariation = `
rules: berkeley
runs: 2
episodes: 3
max_steps: 60
mazes:
  - {name: unseen, sample: {generate: {width: 15, height: 11, ghosts: 2}, train: 6, validate: 2, test: 3}, sticky: 0.25, random_start: true}
agents:
  - agent: ppo
    params: {games: 4, horizon: 32, hidden: [8], epochs: 1}
    train: &stages
      - {steps: 600, mazes: [small, tiny], rules: {ghosts: [directional]}, sticky: 0.1, eval_episodes: 2, eval_every: 500}
      - {steps: 1400, shaping: {death: -300, pellet: 0.5}, eval_every: 500}
  - {agent: linear-q, sight: corridor, train: *stages}
`

func TestWithEveryVariationARunRepeatsVerifiesAndReplays(t *testing.T) {
	l := newLab(t)
	l.run(everyVariation, "out")
	want := l.results("out")

	// Each attempt is killed after a few checkpoints, so games in flight are replayed in and across both stages.
	kills := 0
	for ; ; kills++ {
		require.Less(t, kills, 200)
		var checkpoints atomic.Int64
		l.catalogue.disk.Fault = func(_, path string) error {
			if strings.Contains(path, "checkpoint") && checkpoints.Add(1) > 12 || checkpoints.Load() > 12 {
				return errors.New("killed")
			}
			return nil
		}
		if _, err := l.load(everyVariation).Run(t.Context(), l.path("killed"), RunOptions{NoReport: true, Workers: 1, CheckpointEvery: time.Nanosecond}); err == nil {
			break
		}
	}
	l.catalogue.disk.Fault = nil
	assert.Positive(t, kills)
	assert.Equal(t, want, l.results("killed"))

	folder := l.open("out")
	_, err := folder.Verify(t.Context(), l.options())
	require.NoError(t, err)
	for _, agent := range []string{"ppo", "linear-q"} {
		game, err := folder.Game(agent, "", 1, 2)
		require.NoError(t, err)
		assert.Equal(t, l.column("out/episodes.csv", agent, "walls")[5], variation.Walls(game.Env.Model().Maze(0)))
		watched, err := replay.WatchTeam(t.Context(), game.Env, game.Agent, game.Team, game.Seed, game.Sticky)
		require.NoError(t, err)
		rec, err := record.New(game.Rules, game.Env, game.Seed, watched.Moves())
		require.NoError(t, err)
		opened, err := replay.Open(t.Context(), rec)
		require.NoError(t, err)
		end := opened.Last()
		assert.Equal(t, []int{game.Stored.Score, game.Stored.Steps}, []int{end.Score(), end.Steps()})
		_, _, err = folder.Export(t.Context(), new(bytes.Buffer), Dataset{Agent: agent}, l.options())
		require.NoError(t, err)
	}
	l.write("out/gaps.csv", strings.Replace(want["/gaps.csv"], ",6,", ",7,", 1))
	_, err = folder.Verify(t.Context(), l.options())
	assert.ErrorContains(t, err, "gaps.csv")
}

func TestEachVariationChangesTheResults(t *testing.T) {
	l := newLab(t)
	seen := map[string]string{}
	for i, c := range [][2]string{
		{"", ""}, {"sticky: 0.3", ""}, {"random_start: true", ""},
		{"", "sticky: 0.5"}, {"sticky: 0.3", "random_start: true"}, {"", "shaping: {step: -0.25}"}, {"", "rules: {lives: 3}"},
	} {
		l.run(fmt.Sprintf("{rules: berkeley, runs: 1, episodes: 2, max_steps: 200, mazes: [{maze: small, %s}], agents: [{agent: linear-q, train: {episodes: 5, eval_episodes: 0, %s}}]}", c[0], c[1]), "out")
		knowledge := string(l.trained("out/trained/linear-q_small_0.json").Knowledge)
		assert.NotContains(t, seen, knowledge, "case %d", i) // in one folder, so a shared trial key would show too
		seen[knowledge] = ""
	}
}

func TestASetsPartsAreKeptApart(t *testing.T) {
	l := newLab(t)
	const config = `{rules: berkeley, runs: 2, episodes: 12, max_steps: 40, agents: [{agent: linear-q, train: {episodes: 4, eval_episodes: 1}}], mazes: [
  {name: few, sample: {generate: &g {width: 15, height: 11}, train: 1, validate: 2, test: 3}},
  {name: many, sample: {generate: *g, train: 10, validate: 2, test: 3}}]}`
	_, err := l.load(config).Run(t.Context(), l.path("out"), RunOptions{})
	require.NoError(t, err)
	few, many := l.column("out/mazes.csv", "few", "walls"), l.column("out/mazes.csv", "many", "walls")
	assert.Equal(t, []string{"train", "validate", "validate", "test", "test", "test"}, l.column("out/mazes.csv", "few", "part"))
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(many))), 15)
	assert.Equal(t, few[1:], many[10:])
	played := slices.Compact(slices.Sorted(slices.Values(l.column("out/episodes.csv", "linear-q", "walls"))))
	assert.ElementsMatch(t, few[3:], played)
	assert.Len(t, l.column("out/summary.csv", "linear-q", "maze"), 2)
	assert.Equal(t, []string{"1", "1", "10", "10"}, l.column("out/gaps.csv", "linear-q", "training_mazes"))
	assert.Contains(t, l.read("out/tables.md"), "Training and test mazes")
	assert.NotEmpty(t, l.glob("out/plots/generalisation_score_*.png"))
	assert.NotEmpty(t, l.glob("out/replays/*"))

	l.run("{runs: 1, episodes: 1, mazes: [tiny], agents: [random]}", "out")
	assert.Empty(t, l.glob("out/mazes.csv"))
	assert.NotContains(t, l.read("out/episodes.csv"), "walls")
}

func TestAFolderOfMazesIsASet(t *testing.T) {
	l := newLab(t)
	options := variation.DefaultGenerateOptions()
	for i := range 5 {
		options.Seed, options.Width, options.Height = uint64(i), 15+2*(i%2), 11
		maze, err := mazes.Generate(options)
		require.NoError(t, err)
		l.write("set/"+strconv.Itoa(i)+".lay", maze.String())
	}
	l.write("set/README.md", "not a maze")
	const config = "{runs: 1, episodes: 4, max_steps: 20, mazes: [{sample: {folder: set}}], agents: [%s]}"
	l.run(fmt.Sprintf(config, "greedy"), "out")
	assert.Equal(t, []string{"2", "3", "4", "1", "0"}, l.column("out/mazes.csv", "sample", "source"))
	again, err := l.catalogue.Load(l.path("out/config.yaml"))
	require.NoError(t, err)
	_, err = again.Run(t.Context(), l.path("again"), l.options())
	require.NoError(t, err)
	assert.Equal(t, l.results("out"), l.results("again"))

	l.write("test.yaml", fmt.Sprintf(config, "{agent: ppo, params: {input: planes}}"))
	_, err = l.catalogue.Load(l.path("test.yaml"))
	assert.ErrorContains(t, err, `input "planes" cannot play both the 15x11 maze "0" and the 17x11 maze "3"`)
	l.write("set/4.lay", l.read("set/0.lay"))
	_, err = l.catalogue.Load(l.path("test.yaml"))
	assert.ErrorContains(t, err, `mazes[0].sample: "4" of the part train has the walls of "0" of the part test`)
}

func TestImpossibleSetsAndStagesNameTheKey(t *testing.T) {
	const set = "{sample: {generate: {width: 15, height: 11}, train: 2, validate: 1, test: 1}}"
	for _, c := range []struct{ maze, agent, want string }{
		{"{sample: {generate: {width: 15, height: 11, style: lattice}}}", "random", "mazes[0].sample: train, validate and test need 650 different mazes, but at 15x11 the generator gave only 1"},
		{"{sample: {generate: {width: 1000, height: 1000}}}", "random", "mazes[0].sample: a set may have"},
		{"{sample: {generate: {width: 2}}}", "random", "mazes[0].sample: cannot generate"},
		{"{sample: {generate: {}, test: 0}}", "random", "mazes[0].sample.test: is 0"},
		{"{sample: {train: 3}}", "random", "mazes[0].sample: give one of"},
		{"{sample: {folder: nowhere}}", "random", "mazes[0].sample.folder: "},
		{"{sample: {files: [tiny, small]}}", "random", "mazes[0].sample: train, validate and test need 3 mazes, but there are 2"},
		{"{maze: tiny, sample: {generate: {}}}", "random", "mazes[0]: `sample` names the mazes"},
		{"{maze: tiny, sticky: 1}", "random", "mazes[0].sticky: "},
		{set, "qlearning", "agents[0]: what qlearning learns serves in one maze"},
		{set, "{agent: linear-q, train: {mazes: [{generate: {width: 15, height: 11, style: varied}}]}}", "agents[0].train.mazes: \"varied-15x11-0\" has the walls of"},
		{"tiny", "{agent: linear-q, train: []}", "agents[0].train: has 0 stages"},
		{"tiny", "{agent: linear-q, train: [{steps: 5}, {episodes: 5}]}", "agents[0].train[1].episodes: the first stage counts steps"},
		{"tiny", "{agent: linear-q, train: [{steps: 5}, {mazes: [small]}]}", "agents[0].train[1]: give the stage either"},
		{"tiny", "{agent: linear-q, train: [{episodes: 0}, {episodes: 5}]}", "agents[0].train[0].episodes: is 0"},
		{"tiny", "{agent: linear-q, train: [{steps: 5, target_win_rate: 0.5}, {steps: 5}]}", "agents[0].train[0].target_win_rate: "},
		{"tiny", "{agent: linear-q, train: [{steps: 5, rules: {ghosts: [nobody]}}]}", "agents[0].train[0].rules.ghosts[0]: "},
		{"tiny", "{agent: linear-q, train: [{steps: 5, shaping: {deth: 1}}]}", "agents[0].train[0].shaping.deth: "},
		{"tiny", "{agent: sarsa, train: [{steps: 5, mazes: [small]}, {steps: 5}]}", "agents[0].train[0].mazes: what sarsa learns"},
		{"tiny", "{agent: sarsa, train: [{steps: 5, rules: {ghosts: []}}, {steps: 5}]}", "agents[0].train[0].rules: "},
		{"tiny", "{agent: ppo, params: {input: planes}, train: [{steps: 5, mazes: [small]}, {steps: 5}]}", "agents[0].train[0].mazes: one network"},
		{"tiny", "{agent: linear-q, load: 'none_{run}.json'}", "agents[0].load: "},
	} {
		_, err := NewCatalogue().Parse(fmt.Sprintf("mazes: [%s]\nagents: [%s]", c.maze, c.agent))
		assert.ErrorContains(t, err, c.want, c)
	}
}

func TestCaveatsAreNoted(t *testing.T) {
	l := newLab(t)
	const lattice = "generate: {width: 15, height: 11, seed: %d}, count: %d"
	e := l.load(fmt.Sprintf("mazes: [{name: unseen, "+lattice+"}]\nagents: [{agent: linear-q, train: {mazes: [{"+lattice+"}]}}]", 1000, 3, 0, 100))
	assert.Contains(t, strings.Join(e.resolved.Caveats, "\n"), `walls of "unseen-1" and 2 more of the 3 mazes`)
	assert.Empty(t, l.load("mazes: [small]\nagents: [{agent: linear-q, train: {mazes: [tiny, small]}}]").resolved.Caveats)
	assert.Contains(t, l.load("mazes: [{maze: tiny, sticky: 0.1}]\nagents: [logic]").resolved.Caveats[0], "neither proven safe")
}

func TestEachRunLoadsItsOwnAgent(t *testing.T) {
	l := newLab(t)
	const game = "rules: berkeley\nmazes: [small]\nruns: 3\nepisodes: 3\nmax_steps: 100\n"
	l.run(game+"agents: [{agent: linear-q, train: {episodes: 2, eval_episodes: 0}}]", "old")
	l.run(game+"agents: [{agent: linear-q, train: {episodes: 4, eval_episodes: 0}}]", "whole")
	l.run(game+"agents: [{agent: linear-q, load: 'old/trained/linear-q_small_{run}.json', train: [{episodes: 1, eval_episodes: 0}, {episodes: 1}]}]", "out")
	for run := range 3 {
		name := fmt.Sprintf("/trained/linear-q_small_%d.json", run)
		assert.Equal(t, l.trained("whole"+name).Knowledge, l.trained("out"+name).Knowledge)
	}
	_, err := l.open("out").Verify(t.Context(), l.options())
	require.NoError(t, err)
	_, err = l.catalogue.Load(l.path("out/config.yaml"))
	assert.NoError(t, err)
}
