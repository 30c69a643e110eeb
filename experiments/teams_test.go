package experiments

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

type hunterOptions struct {
	// Fault strikes in each ghost's second game.
	Fault string `yaml:"fault"`
	// Chase makes it go for a Pac-Man that it sees.
	Chase bool `yaml:"chase"`
}

// hunter is a user's own kind of team.
type hunter struct {
	agents.Random
	hunterOptions
	lab     *lab
	started int
}

func (h *hunter) Start(ctx context.Context, episode agents.Episode) error {
	if h.started++; h.Fault == "deaf" && episode.Sharing != (agents.Sharing{}) {
		return fmt.Errorf("told %+v", episode.Sharing)
	}
	return h.Random.Start(ctx, episode)
}

func (h *hunter) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	switch {
	case h.started != 2:
	case h.Fault == "panic":
		panic("boo")
	case h.Fault == "hang":
		<-h.lab.Context().Done()
	case h.Fault == "stop":
		return mazes.Stop, nil
	}
	best, err := h.Random.Act(ctx, obs)
	if maze, at := obs.Maze(), obs.Ghost(obs.Viewer().Index()).Cell; h.Chase && obs.Pacman() != mazes.NoCell {
		for move := range obs.Legal().All() {
			if maze.Distance(maze.Next(at, move), obs.Pacman()) < maze.Distance(maze.Next(at, best), obs.Pacman()) {
				best = move
			}
		}
	}
	return best, err
}

func newTeamLab(t *testing.T) *lab {
	l := newLab(t)
	kind := Define("hunter", "", func() hunterOptions { return hunterOptions{} }, func(o hunterOptions) (*hunter, error) { return &hunter{hunterOptions: o, lab: l}, nil })
	kind.Sharing, kind.CheckStart = agents.Sharing{Share: true, Delay: 2}, true
	require.NoError(t, l.catalogue.AddTeam(kind))
	require.ErrorContains(t, l.catalogue.AddTeam(kind), "already has a team")
	kind.Name, kind.RunsCommand = "commander", true
	require.NoError(t, l.catalogue.AddTeam(kind))
	return l
}

// against returns a column of a CSV file, from the rows of an agent against a team.
func (l *lab) against(file, agent, team, name string) (values []string) {
	teams := l.column(file, agent, "team")
	for i, value := range l.column(file, agent, name) {
		if teams[i] == team {
			values = append(values, value)
		}
	}
	require.NotEmpty(l, values, "%s has no %s against %s", file, agent, team)
	return values
}

const (
	teamlessConfig = `
rules: berkeley
mazes: [small]
runs: 2
episodes: 3
max_steps: 40
agents: [probe, {agent: linear-q, train: {episodes: 4, eval_every: 2, eval_episodes: 1}}]
`
	teamsConfig = teamlessConfig + `teams:
  - {name: own, ghosts: [random]}
  - {ghosts: [blinky, wanderer]}
  - {ghosts: [blinky, wanderer], driven: true}
  - {agent: hunter, params: {chase: true}}
`
)

func TestEveryAgentMeetsEveryTeamOnTheSameSeeds(t *testing.T) {
	l := newTeamLab(t)
	l.run(teamlessConfig, "alone")
	assert.Equal(t, 4*2*3, l.run(teamsConfig, "out"))
	assert.NotContains(t, fmt.Sprint(l.tree("alone")), "team")
	for _, agent := range []string{"probe", "linear-q"} {
		for _, team := range []string{"own", "blinky+wanderer", "driven blinky+wanderer", "hunter"} {
			assert.Equal(t, l.column("alone/episodes.csv", agent, "seed"), l.against("out/episodes.csv", agent, team, "seed"))
			caught := strings.Count(strings.Join(l.against("out/episodes.csv", agent, team, "outcome"), " "), "lost")
			rate, err := strconv.ParseFloat(l.against("out/summary.csv", agent, team, "catch_rate")[0], 64)
			require.NoError(t, err)
			assert.InDelta(t, float64(caught)/6, rate, 1e-9)
		}
		assert.Equal(t, l.column("alone/episodes.csv", agent, "score"), l.against("out/episodes.csv", agent, "own", "score"))
	}
	assert.Contains(t, l.column("out/episodes.csv", "probe", "outcome"), "timeout", "so the rates show that a time-out is no catch")

	assert.Contains(t, l.noted(), "trainings to play: 2,", "once a run")
	assert.Equal(t, l.column("alone/curves.csv", "linear-q", "mean_score"), l.against("out/curves.csv", "linear-q", "", "mean_score"))
	assert.Equal(t, l.read("alone/trained/linear-q_small_1.json"), l.read("out/trained/linear-q_small_1.json"))
	assert.Len(t, l.glob("out/trained/*"), 2)

	games, err := l.open("out").Verify(t.Context(), l.options())
	require.NoError(t, err)
	assert.Equal(t, 2*4*2*3, games)

	l.notes = nil
	assert.Equal(t, 2*3, l.run(teamsConfig+"  - random\n  - {name: twin, agent: hunter, params: {chase: true}}", "out"), "only the new team plays")
	assert.Contains(t, l.noted(), "trainings to play: 0,")
	assert.Equal(t, 2*3, l.run(teamsConfig+"  - {agent: random, reverses: true}", "out"))
	l.notes = nil
	l.run(strings.Replace(teamsConfig, "rules: berkeley", "rules: {base: berkeley, ghosts: [directional]}", 1), "out")
	assert.Contains(t, l.noted(), ": trials to play: 8,", "the learner's games follow its training")
}

func TestAGameAgainstATeamCanBePlayedAgain(t *testing.T) {
	l := newTeamLab(t)
	options := l.options()
	options.NoReport = false
	_, err := l.load(teamsConfig).Run(t.Context(), l.path("out"), options)
	require.NoError(t, err)
	assert.NotContains(t, l.noted(), "lacks replays")
	assert.NotEmpty(t, l.glob("out/replays/linear-q_hunter_small_*"))

	folder := l.open("out")
	for team, modelled := range map[string]string{"blinky+wanderer": "blinky", "driven blinky+wanderer": "random-walk", "hunter": "random"} {
		game, err := folder.GameAgainst("linear-q", team, "", 1, 2)
		require.NoError(t, err)
		assert.Equal(t, modelled, game.Env.Model().Rules().Ghosts.Team[0].Name)
		end, err := agents.Play(t.Context(), game.Env, game.Agent, game.Seed, agents.DriveTeam(game.Team))
		require.NoError(t, errors.Join(err, game.Close()))
		assert.Equal(t, [2]int{game.Stored.Score, game.Stored.Steps}, [2]int{end.Score(), end.Steps()})

		want := 0
		for _, steps := range l.against("out/episodes.csv", "probe", team, "steps") {
			n, _ := strconv.Atoi(steps)
			want += n
		}
		_, steps, err := folder.Export(t.Context(), &bytes.Buffer{}, Dataset{Agent: "probe", Team: team}, l.options())
		require.NoError(t, err, "an array of another length than was announced is an error")
		assert.Equal(t, want, steps)
	}
	_, err = folder.Game("probe", "", 0, 0)
	assert.ErrorContains(t, err, "say which team")
}

func TestShardsWaitForTrainings(t *testing.T) {
	const swept = "  - {agent: hunter, name: tuned, sweep: {grid: {chase: [false, true]}}}"
	for config, want := range map[string]int{teamsConfig: 2, teamsConfig + swept: 3} {
		l := newTeamLab(t)
		l.run(config, "whole")
		folder, err := l.load(config).Prepare(t.Context(), l.path("out"), l.options())
		require.NoError(t, err)
		rounds, err := folder.Backlog(3, l.options())
		require.NoError(t, err)
		assert.Len(t, rounds, want)
		for _, round := range rounds {
			for _, index := range round {
				require.NoError(t, folder.RunShard(t.Context(), Shard{index, 3}, l.options()))
			}
		}
		rounds, err = folder.Backlog(3, l.options())
		require.NoError(t, err)
		assert.Empty(t, rounds)
		_, err = folder.Report(t.Context(), l.options())
		require.NoError(t, err)
		assert.Equal(t, l.results("whole"), l.results("out"))
	}
}

func TestATeamsSweepPicksTheBestCatcher(t *testing.T) {
	l := newTeamLab(t)
	l.run(`{rules: berkeley, mazes: [small], runs: 1, episodes: 20, max_steps: 40, agents: [probe],
teams: [{agent: hunter, sweep: {grid: {chase: [false, true]}}}]}`, "out")
	assert.Equal(t, []string{"false", "true"}, l.against("out/sweep.csv", "", "hunter", "winner"))
	best, err := l.catalogue.Load(l.path("out/best.yaml"))
	require.NoError(t, err)
	_, err = best.Run(t.Context(), l.path("best"), l.options())
	require.NoError(t, err)
	assert.Equal(t, l.read("out/episodes.csv"), l.read("best/episodes.csv"))
}

func TestAFaultCostsTheSideThatMadeIt(t *testing.T) {
	const config = `{rules: berkeley, mazes: [small], runs: 1, episodes: 3, max_steps: 5, move_timeout: %v,
agents: [{agent: probe, forfeit: %v, params: {fault: %q, after: 1}}], teams: [{agent: hunter, forfeit: %v, params: {fault: %q}}]}`
	for _, c := range []struct {
		agentForfeits               bool
		agentFault                  string
		teamForfeits                bool
		teamFault, outcomes, reason string
	}{
		{false, "", false, "panic", "timeout failed failed", "the team: panic: boo"},
		{true, "", false, "stop", "timeout failed failed", "the team: episode 1: step 1: ghost"},
		{false, "", true, "stop", "timeout team_forfeit timeout", "its legal moves are"},
		{true, "", true, "hang", "timeout team_forfeit timeout", "the team: episode 1: hung"},
		{false, "panic", true, "", "timeout failed failed", ": episode 1: panic: boom"},
		{true, "error", true, "", "timeout forfeit timeout", ": episode 1: step 1: out of ideas"},
	} {
		l, timeout := newTeamLab(t), 60.0
		if c.teamFault == "hang" {
			timeout = 0.5
		}
		results, err := l.load(fmt.Sprintf(config, timeout, c.agentForfeits, c.agentFault, c.teamForfeits, c.teamFault)).Run(t.Context(), l.path("out"), l.options())
		assert.Equal(t, strings.Contains(c.outcomes, "failed"), errors.Is(err, ErrTrialsFailed), "%v: %v", c, err)
		assert.Equal(t, c.outcomes, strings.Join(l.column("out/episodes.csv", "probe", "outcome"), " "), c)
		var table strings.Builder
		require.NoError(t, results.WriteTable(&table))
		text := strings.Join(strings.Fields(table.String()), " ")
		assert.Contains(t, text, c.reason)
		assert.Equal(t, c.teamFault != "", strings.Contains(text, "the team: "), text)
	}
}

func TestALostTrainingIsPlayedAgainAlone(t *testing.T) {
	l := newTeamLab(t)
	l.run(teamsConfig, "out")
	want := l.results("out")
	require.NoError(t, os.Remove(l.path(l.glob("out/trials/*/1.agent")[0])))
	_, dir, err := l.open("out").ReportSoFar(t.Context(), l.options())
	require.ErrorContains(t, err, "lacks 1 of its trials")
	assert.FileExists(t, dir+"/summary.csv")
	l.notes = nil
	assert.Zero(t, l.run(teamsConfig, "out"))
	assert.Contains(t, l.noted(), "trainings to play: 1,")
	assert.Equal(t, want, l.results("out"))
}

func TestAFailedTrainingFailsItsGames(t *testing.T) {
	l := newTeamLab(t)
	require.NoError(t, l.catalogue.Add(Define("wild", "", qlearn.DefaultTabularOptions, func(o qlearn.TabularOptions) (diverging, error) {
		learner, err := qlearn.NewQLearning(o)
		return diverging{learner, math.NaN()}, err
	})))
	results, err := l.load("{mazes: [tiny], runs: 1, episodes: 1, agents: [{agent: wild, train: {episodes: 9}}, probe], teams: [hunter]}").Run(t.Context(), l.path("out"), l.options())
	require.ErrorIs(t, err, ErrTrialsFailed)
	var table strings.Builder
	require.NoError(t, results.WriteTable(&table))
	assert.Contains(t, table.String(), "in training: the weight")
	assert.Equal(t, []string{"failed"}, l.column("out/episodes.csv", "wild", "outcome"))
	assert.Contains(t, l.read("out/ratings.csv"), "pacman,probe,0,,\npacman,wild,,,\n")
}

func TestTeamsOnASetOfMazes(t *testing.T) {
	l := newTeamLab(t)
	l.run(strings.Replace(teamsConfig, "[small]", "[{name: set, sticky: 0.1, sample: {generate: {}, train: 2, validate: 1, test: 2}}]", 1), "out")
	gaps, err := csv.NewReader(strings.NewReader(l.read("out/gaps.csv"))).ReadAll()
	require.NoError(t, err)
	assert.Len(t, gaps, 1+4*2)
	assert.Equal(t, l.against("out/episodes.csv", "probe", "own", "walls"), l.against("out/episodes.csv", "linear-q", "hunter", "walls"))
	_, err = l.open("out").Verify(t.Context(), l.options())
	require.NoError(t, err)
	l.run(teamlessConfig, "out")
	assert.NoFileExists(t, l.path("out/gaps.csv"))
	assert.NoFileExists(t, l.path("out/ratings.csv"))
}

func TestBenchTimesTeams(t *testing.T) {
	costs, err := newTeamLab(t).load(teamsConfig).Bench(t.Context(), 2)
	require.NoError(t, err)
	require.Len(t, costs, 2*4)
	for i, cost := range costs {
		assert.Equal(t, i%4 >= 2, cost.TeamNanosecondsPerMove > 0, "only a driven team has a time: %+v", cost)
	}
}

func TestAFolderRunsNoTeamsCommand(t *testing.T) {
	l := newTeamLab(t)
	l.run(teamlessConfig+"teams: [commander, random]", "out")
	folder := l.open("out")
	_, err := folder.Verify(t.Context(), l.options())
	require.ErrorIs(t, err, ErrRunsCommand)
	_, err = folder.GameAgainst("probe", "commander", "", 0, 0)
	require.ErrorContains(t, err, `team "commander"`)
	_, _, err = folder.Export(t.Context(), &bytes.Buffer{}, Dataset{Agent: "probe", Team: "commander"}, l.options())
	require.ErrorIs(t, err, ErrRunsCommand)
	_, err = folder.GameAgainst("probe", "random", "", 0, 0)
	require.NoError(t, err)
}

func TestMistakesInTeams(t *testing.T) {
	l := newTeamLab(t)
	for teams, want := range map[string]string{
		"[huntr]":                                                `did you mean "hunter"`,
		"[blinky]":                                               "write {ghosts: [blinky]}",
		"[{ghosts: [pack]}]":                                     "pack is a team of ghosts",
		"[{name: x}]":                                            "say which team",
		"[random, random]":                                       "two teams are named",
		"[{ghosts: []}]":                                         "name at least one ghost",
		"[{ghosts: [blinki]}]":                                   "teams[0].ghosts[0]",
		"[{ghosts: [blinky], agent: random}]":                    "not both",
		"[{ghosts: [blinky], share: true}]":                      "need `driven: true`",
		"[{ghosts: [blinky], reverses: true}]":                   "teams[0].reverses",
		"[{ghosts: [blinky], params: {a: 1}}]":                   "have no params",
		"[{agent: random, driven: true}]":                        "teams[0].driven",
		"[{agent: random, delay: 3}]":                            "delay needs `share: true`",
		"[{agent: hunter, delay: 101}]":                          "teams[0].delay",
		"[{agent: hunter, belief: true}]":                        "teams[0].belief",
		"[{agent: hunter, train: {episodes: 1}}]":                "does not learn",
		"[{agent: hunter, params: {fault: deaf}}]":               "told {Share:true Delay:2}",
		"[{agent: hunter, delay: 0, params: {fault: deaf}}]":     "told {Share:true Delay:0}",
		"[{agent: hunter, share: false, params: {fault: deaf}}]": "",
	} {
		_, err := l.catalogue.Parse("agents: [probe]\nteams: " + teams)
		if want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want, teams)
		}
	}
	l.write("empty.lay", "%%%%%\n%P..%\n%%%%%\n")
	for config, want := range map[string]string{
		fmt.Sprintf("{agents: [probe], mazes: [%q], teams: [random]}", l.path("empty.lay")): "has no ghosts for a team",
		"{agents: [qlearning], mazes: [tiny], rules: {ghosts: []}, teams: [random]}":        `cannot serve against "random"`,
		"{agents: [linear-q], teams: [{agent: hunter, sweep: {grid: {chase: [true]}}}]}":    "neither `train` nor `sweep`",
	} {
		_, err := l.catalogue.Parse(config)
		assert.ErrorContains(t, err, want)
	}
}
