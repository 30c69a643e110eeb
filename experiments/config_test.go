package experiments

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/experiments/configs"
	"github.com/pacrl/pacrl/pacman"
)

func TestMistakesNameTheLineAndTheKey(t *testing.T) {
	const ok = "agents: [random]\n"
	for config, want := range map[string]string{
		"":                                 "agents: name at least one agent",
		"- random":                         "expected `key: value` pairs, but found a list",
		ok + "format: 2\nlater: key":       "line 2: format: is 2, and this version reads format 1",
		ok + "runs: [":                     "not valid YAML",
		"```yaml\n" + ok:                   "line 1: not valid YAML: found character that cannot start any token, in \"```yaml\"",
		"runs:\u00a02\n" + ok:              "line 1 has a no-break space",
		ok + "---\n" + ok:                  "line 2: a second document",
		ok + "episdes: 3":                  `line 2: episdes: unknown key "episdes": did you mean "episodes"?`,
		ok + "runs: 2\nruns: 3":            "line 3: runs: is already given on line 2",
		ok + "runs: many":                  `line 2: runs: is the text "many", but must be a whole number`,
		ok + "runs: 2.5":                   "line 2: runs: is 2.5, but must be a whole number",
		ok + "runs: true":                  "line 2: runs: is true, but must be a whole number",
		ok + "runs: 010":                   "line 2: runs: 010 could be decimal or octal",
		ok + "runs:":                       "line 2: runs: has no value",
		ok + "runs: .nan":                  "line 2: runs: is .nan, but must be a finite number",
		ok + "runs: -1":                    "line 2: runs: is -1, but must be from 1 to",
		ok + "runs: 1e30":                  "line 2: runs: 1e30 is too large",
		ok + "episodes: 999999999999":      "line 2: episodes: is 999999999999, but must be from 1 to",
		ok + "runs: 1e5\nepisodes: 1e8":    "line 3: episodes: the experiment has 10000000000000 games",
		ok + "max_steps: 0":                "line 2: max_steps: is 0",
		ok + "move_timeout: 0":             "line 2: move_timeout: is 0",
		ok + "seed: -1":                    "line 2: seed: is -1, but must be a whole number, 0 or more",
		ok + `name: "a\nb"`:                "line 2: name: \"a\\nb\" holds a line break",
		ok + "rules: berkley":              `line 2: rules.base: unknown rule set "berkley": did you mean "berkeley"?`,
		ok + "rules:\n  lifes: 2":          `line 3: rules.lifes: unknown key "lifes": did you mean "lives"?`,
		ok + "rules: {lives: -2}":          "line 2: rules: ",
		ok + "rules: {sight: far}":         `line 2: rules.sight: "far" is not a sight`,
		ok + "rules: {ghosts: [blinki]}":   `line 2: rules.ghosts[0]: unknown ghost "blinki": did you mean "blinky"?`,
		ok + "legend: {X: lava}":           "line 2: legend: ",
		ok + "mazes: []":                   "line 2: mazes: name at least one maze",
		ok + "mazes: [clsssic]":            `line 2: mazes[0]: no such file, and unknown maze "clsssic": did you mean "classic"?`,
		ok + "mazes:\n- tiny\n- ./no.lay":  "line 4: mazes[1]: open no.lay: no such file",
		ok + "mazes:\n- tiny\n- tiny":      `line 4: mazes[1]: two mazes are named "tiny"`,
		ok + "mazes: [{name: x}]":          "line 2: mazes[0]: give either `maze`",
		ok + "mazes: [{levels: []}]":       "line 2: mazes[0].levels: name at least one maze",
		ok + "mazes: [{generate: {w: 9}}]": `line 2: mazes[0].generate.w: unknown key "w"`,

		"agents:\n- gredy":                                                                                  `line 2: agents[0].agent: unknown agent "gredy": did you mean "greedy"?`,
		"agents:\n- probe\n- probe":                                                                         `line 3: agents[1]: two agents are named "probe"`,
		"agents:\n- name: x":                                                                                "line 2: agents[0]: say which agent",
		"agents:\n- seer":                                                                                   "line 2: agents[0]: seer needs full sight but has corridor sight on \"classic\": write {agent: seer, sight: full}",
		"agents:\n- agent: probe\n  params: {aftr: 1}":                                                      `line 3: agents[0].params.aftr: unknown key "aftr": did you mean "after"?`,
		"agents:\n- agent: probe\n  params:\n    after: -1":                                                 "line 4: agents[0].params.after: after must not be negative",
		"agents:\n- agent: probe\n  params: {script: gone.txt}":                                             "line 3: agents[0].params.script: open gone.txt",
		"agents:\n- agent: probe\n  train: {episodes: 1}":                                                   "line 3: agents[0].train: probe does not learn",
		"agents:\n- agent: probe\n  belief: {worlds: 0}":                                                    "line 3: agents[0].belief: ",
		"agents:\n- agent: sarsa\n  params: {gamma: .nan}":                                                  "line 3: agents[0].params.gamma: is .nan",
		"agents:\n- agent: sarsa\n  params: {alpha: .nan}":                                                  "line 3: agents[0].params.alpha: ",
		"agents:\n- agent: sarsa\n  train: {episodes: -5}":                                                  "line 3: agents[0].train.episodes: is -5",
		"agents:\n- agent: sarsa\n  train: {target_win_rate: 90}":                                           "line 3: agents[0].train.target_win_rate: is 90",
		"agents:\n- agent: sarsa\n  belief: true":                                                           "line 3: agents[0].belief: a learner trains on what it sees",
		"agents:\n- agent: probe\n  sweep: {grid: {script: [no]}}":                                          "line 3: agents[0].sweep.grid.script: open no",
		"agents:\n- agent: probe\n  sweep: {}":                                                              "line 3: agents[0].sweep: name an option",
		"agents:\n- agent: probe\n  sweep: {grid: {aftr: [1]}}":                                             `line 3: agents[0].sweep.grid.aftr: unknown key "aftr"`,
		"agents:\n- agent: probe\n  sweep: {grid: {after: [1,-1]}}":                                         "after must not be negative",
		"agents:\n- agent: probe\n  sweep: {random: {after: {}}}":                                           "line 3: agents[0].sweep.random.after: give either `min` and `max`",
		"agents:\n- agent: sarsa\n  load: gone.json":                                                        "line 3: agents[0].load: open gone.json",
		"agents:\n- agent: sarsa\n  load: doc.go":                                                           "line 3: agents[0].load: doc.go: not a trained agent",
		"agents:\n- agent: sarsa\n  train: {mazes: [tiny]}":                                                 `line 3: agents[0].train.mazes: what sarsa learns on "tiny" cannot serve on "classic"`,
		"runs: 9999\nagents:\n- agent: sarsa\n  train: {episodes: 1e8}":                                     "line 4: agents[0].train: the experiment has",
		"agents:\n- agent: sarsa\n  sweep: {random: {gamma: {min: 0, max: 1}}, samples: 10000, runs: 1000}": "line 3: agents[0].sweep: agents, candidates, mazes and runs make",
		"mazes: [tiny, {name: huge, generate: {width: 101, height: 101}}]\nagents:\n- {agent: route, params: {method: astar}}":   `line 3: agents[0]: route cannot play "huge"`,
		"mazes: [{name: huge, generate: {width: 101, height: 101}}]\nagents: [{agent: route, sweep: {grid: {method: [astar]}}}]": `route cannot play "huge"`,
		"agents:\n- &a {<<: *a}": "line 2",
		"rules: berkeley\nmazes: [tiny, classic]\nagents: [{agent: value-iteration, params: {max_states: 100000}}]": `line 3: agents[0]: value-iteration cannot play "classic"`,
		"mazes: [tiny, classic]\nagents: [{agent: route, params: {method: graphplan}}]":                             `line 2: agents[0]: route cannot play "classic": graphplan cannot take this problem`,
		"rules: berkeley\nagents: [{agent: route, params: {avoid_ghosts: true}}]":                                   `route cannot play "classic": sat cannot take this problem`,
	} {
		l := newLab(t)
		_, err := l.catalogue.Parse(config)
		assert.ErrorContains(t, err, want, config)
		assert.Zero(t, l.episodes.Load())
	}
}

func TestAConfigReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "runs: 1000\nmazes: [tiny]\nagents:\n  - {agent: probe, params: {after: 1}}\n"
	resolved := func(text string) string {
		m, err := newLab(t).load(text).resolved.Manifest()
		require.NoError(t, err)
		return string(m.Config)
	}
	for _, variant := range []string{
		strings.ReplaceAll(clean, "\n", "\r\n"),
		"\uFEFF" + clean,
		"# notes\n\n---\n" + clean + "\n---\n",
		"runs: 1e3\nmazes: tiny\nagents:\n  - <<: {agent: probe, params: {after: 1}}\n    train:\n",
		"{\n\t\"runs\": 1000,\n\t\"mazes\": [\"tiny\"],\n\t\"agents\": [{\"agent\": \"probe\", \"params\": {\"after\": 1}}]\n}",
	} {
		assert.Equal(t, resolved(clean), resolved(variant), variant)
	}
}

func TestAnOptionSetToZeroStaysZeroInTheManifest(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, episodes: 1, agents: [{agent: probe, params: {weight: 0}}]}", "out")
	e := l.open("out").experiment
	agent, err := e.NewAgent(e.Agents[0], 0, pacman.Model{})
	require.NoError(t, err)
	assert.Zero(t, agent.(*probe).Weight)
}

func TestAConfigSuppliesAMazesStartAndPellets(t *testing.T) {
	l := newLab(t)
	l.write("bare.lay", "%%%%%\n%   %\n%%%%%\n")
	e := l.load("mazes: [{maze: bare.lay, start: [2, 1], rules: {pellets_everywhere: true}}]\nagents: [random]")
	assert.Equal(t, "%%%%%\n%.P.%\n%%%%%\n", e.resolved.Tasks[0].Levels[0].String())
}

func TestMazeEntries(t *testing.T) {
	l := newLab(t)
	l.write("sub/own.lay", strings.NewReplacer("%", "X", "G", "M").Replace(corridorMaze))
	e := l.load(`
rules: {base: berkeley, lives: 2}
legend: {X: wall}
mazes:
  - {maze: sub/own.lay, legend: {M: ghost}}
  - {levels: [tiny, small]}
  - {name: hunted, maze: tiny, rules: {ghosts: [tracker], sight: 3}}
  - {name: alone, maze: tiny, rules: {ghosts: []}}
  - {name: other, maze: tiny, rules: pacbot}
  - {name: fresh, generate: {width: 9, height: 9, ghosts: 1, seed: 4}, count: 2}
agents: [random]`)
	var got []string
	for _, task := range e.resolved.Tasks {
		got = append(got, fmt.Sprintln(task.Name, len(task.Levels), task.Rules.Name, task.Rules.Lives, task.Rules.Pacman.Sight, task.GhostNames()))
	}
	assert.Equal(t, `own 1 berkeley 2 full [random]
tiny+small 2 berkeley 2 full [random random]
hunted 1 berkeley 2 radius 3 [tracker]
alone 1 berkeley 2 full []
other 1 pacbot 3 full [blinky]
fresh-1 1 berkeley 2 full [random]
fresh-2 1 berkeley 2 full [random]
`, strings.Join(got, ""))
	assert.NotEqual(t, e.resolved.Tasks[5].Levels[0].String(), e.resolved.Tasks[6].Levels[0].String())
}

func TestBuiltInExperimentsLoad(t *testing.T) {
	for _, name := range configs.Names() {
		e, err := NewCatalogue().Load(name)
		require.NoError(t, err, name)
		assert.Equal(t, name, e.Name())
		description, err := configs.Description(name)
		require.NoError(t, err)
		assert.NotEmpty(t, description, name)
	}
	_, err := NewCatalogue().Load("compar")
	assert.ErrorContains(t, err, `did you mean "compare"?`)
}

func TestEveryKindAcceptsItsListedDefaults(t *testing.T) {
	for _, kind := range NewCatalogue().Kinds() {
		defaults, err := kind.Defaults()
		require.NoError(t, err)
		if !kind.RunsCommand { // which has no default
			_, err = NewCatalogue().Parse(fmt.Sprintf("{mazes: [tiny], agents: [{agent: %s, sight: full, params: %s}]}", kind.Name, defaults))
			assert.NoError(t, err, kind.Name)
		}
	}
}

func TestAConfigNamesAnAddedGhost(t *testing.T) {
	c := NewCatalogue()
	require.NoError(t, c.AddGhost(pacman.Behaviour{Name: "drifter", Reverses: true}))
	e, err := c.Parse("{rules: {ghosts: [drifter]}, agents: [random]}")
	require.NoError(t, err)
	assert.True(t, e.resolved.Tasks[0].Rules.Ghosts.Team[0].Reverses)
}

func TestAKeyInTheWrongPlaceIsToldWhereItBelongs(t *testing.T) {
	for config, want := range map[string]string{
		"agents: [greedy]\nsight: full":                        "go under `rules`",
		"agents: [{agent: expectimax, depth: 2}]":              "params: {depth: 2}",
		"agents:\n- expectimax: {depth: 2}":                    "{agent: expectimax, params:",
		"agents: [{agent: sarsa, sweep: {alpha: [0.1, 0.2]}}]": "go under `grid`",
	} {
		_, err := NewCatalogue().Parse(config)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "did you mean")
	}
	_, err := NewCatalogue().Parse("agnets: [greedy]")
	require.ErrorContains(t, err, "did you mean")
	assert.NotContains(t, err.Error(), "go under")
}

func TestCodeThatAnOutsideAgentDoesNotTrackIsWarnedOf(t *testing.T) {
	l := newLab(t)
	l.write("b.py", "")
	t.Chdir(l.dir)
	for params, want := range map[string]string{
		"{command: python3 b.py}": "external: b.py in `command` is not tracked", "{command: python3 -m b}": "`script:`", "{command: python3, script: b.py}": "^$",
	} {
		l.notes = nil
		_, err := l.load("agents: [{agent: external, params: "+params+"}]").Prepare(t.Context(), t.TempDir(), l.options())
		require.NoError(t, err)
		assert.Regexp(t, want, l.noted())
	}
}
