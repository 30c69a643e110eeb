package external_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/external"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// TestMain lets the test binary be the outside program, so the tests need only Go.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "outside" {
		outside(os.Args[2], os.Args[len(os.Args)-1])
		return
	}
	m.Run()
}

func outside(role, argument string) {
	if role == "sleep" {
		time.Sleep(time.Minute)
		return
	}
	var message struct {
		Type, Legal string
		Seed, Step  int
	}
	role, watching := strings.CutPrefix(role, "watch")
	role = strings.TrimPrefix(role, "-")
	lines, log := bufio.NewScanner(os.Stdin), ""
	for lines.Scan() && json.Unmarshal(lines.Bytes(), &message) == nil {
		switch {
		case role == "greet":
			fmt.Println(argument)
		case message.Type == "start" && watching:
			fmt.Println("watch")
		case message.Type == "start":
			fmt.Println("ready")
		case role == "say":
			fmt.Println(argument)
		case message.Type == "watch":
			fmt.Println("ready")
		case role == "flood":
			fmt.Print(strings.Repeat("N", 1<<20))
		case role == "crash":
			fmt.Fprintln(os.Stderr, strings.Repeat("noise\n", 50_000), "KeyError: 'x'")
			os.Exit(3)
		case role == "hang":
			outside("sleep", "")
		case role == "spawn":
			child := exec.Command(os.Args[0], "outside", "sleep")
			child.Stdout, child.Stderr = os.Stdout, os.Stderr
			_ = child.Start()
			_ = os.WriteFile(argument, fmt.Append(nil, os.Getpid(), " ", child.Process.Pid), 0o600)
			fmt.Println("E")
			role = "hang"
		default:
			move := message.Legal[(message.Seed+message.Step*message.Step/3)%len(message.Legal)]
			fmt.Printf(`{"move": "%c", "values": {"N": 1, ".": 2}}`+"\n", move)
		}
		if role == "log" {
			log += lines.Text() + "\n"
		}
	}
	switch role {
	case "log": // written last, to show that a program has time to finish
		_ = os.WriteFile(argument, []byte(log), 0o600)
	case "hang":
		outside("sleep", "")
	}
}

func optionsFor(words ...string) external.Options {
	options := external.DefaultOptions()
	options.Command = append(external.Command{os.Args[0], "outside"}, words...)
	return options
}

func newAgent(t *testing.T, options external.Options) *external.Agent {
	t.Helper()
	agent, err := external.New(options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, agent.Close()) })
	return agent
}

const twoRooms = "%%%%%%%\n%P.o.1%\n%.%%%%%\n%...2.%\n%%%%%%%\n"

func newEnv(t *testing.T, sight pacman.Sight, team ...pacman.Behaviour) *pacman.Env {
	t.Helper()
	maze, err := mazes.Parse(twoRooms)
	require.NoError(t, err)
	r := rules.Berkeley()
	r.MaxSteps, r.Pacman.Sight = 3, sight
	r.Ghosts.Team = append(team, r.Ghosts.Team...)
	return fixture.Env(t, r, maze)
}

// transcript returns the lines that a program is sent about one state.
func transcript(t *testing.T, env *pacman.Env, s pacman.State, layout batch.Layout) []string {
	t.Helper()
	options := optionsFor("log")
	options.Data, options.Observation = filepath.Join(t.TempDir(), "the log"), layout
	agent := newAgent(t, options)
	require.NoError(t, agent.Start(t.Context(), agents.Episode{Model: env.Model(), Seed: 7}))
	_, err := agent.Act(t.Context(), env.Observe(s, pacman.Pacman))
	require.NoError(t, err)
	require.NoError(t, agent.Close())
	log, err := os.ReadFile(options.Data)
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(log)), "\n")
}

func TestKeepsTheAgentContract(t *testing.T) {
	require.NoError(t, agenttest.Check(t.Context(), func() (*external.Agent, error) { return external.New(optionsFor("play")) }))
}

func TestMessagesAreAsDocumented(t *testing.T) {
	env := newEnv(t, pacman.CorridorSight)
	lines := transcript(t, env, env.Reset(1), "")
	require.Len(t, lines, 2)
	assert.JSONEq(t, `{"type": "start", "protocol": 1, "seed": 7, "actor": 0, "rules": "berkeley", "sight": "corridor",
		"mazes": [["%%%%%%%", "%P.o.1%", "%.%%%%%", "%...2.%", "%%%%%%%"]]}`, lines[0])
	assert.JSONEq(t, `{"type": "act", "step": 0, "level": 0, "score": 0, "lives": 1, "power": 0, "legal": "ES.",
		"pacman": [1, 1], "heading": ".", "ghosts": [{"at": [5, 1], "heading": ".", "scared": 0, "dangerous": true}, null],
		"fruit": null, "pellets_left": 7, "power_pellets_left": 1,
		"pellets": [[2, 1], [4, 1], [1, 2], [1, 3]], "power_pellets": [[3, 1]]}`, lines[1])
}

func TestTensorsAreThoseOfTheEncoder(t *testing.T) {
	env := newEnv(t, pacman.FullSight)
	s, _ := env.Step(env.Reset(1), mazes.East)
	for _, layout := range []batch.Layout{batch.Vector, batch.Planes} {
		var got struct {
			Shape       []int
			Observation []float32
		}
		for _, line := range transcript(t, env, s, layout) {
			require.NoError(t, json.Unmarshal([]byte(line), &got))
		}
		encoder, err := batch.NewEncoder(env.Model(), layout)
		require.NoError(t, err)
		want := make([]float32, encoder.Size())
		require.NoError(t, encoder.Encode(want, new(env.Observe(s, pacman.Pacman))))
		assert.Equal(t, encoder.Shape(), got.Shape)
		assert.Equal(t, want, got.Observation)
	}
}

func TestMessagesHideWhatIsOutOfSight(t *testing.T) {
	for sight, hidden := range map[pacman.Sight]bool{pacman.CorridorSight: true, pacman.Radius(2): true, pacman.FullSight: false} {
		env := newEnv(t, sight)
		one, other := env.Reset(1), env.Reset(2)
		at := func(x, y int) mazes.Cell { return one.Maze().At(mazes.Point{X: x, Y: y}) }
		require.NoError(t, other.SetGhost(1, pacman.GhostState{Cell: at(5, 3), Heading: mazes.East}))
		require.NoError(t, one.SetItems(func(c mazes.Cell) bool { return c != at(2, 3) }))
		require.NoError(t, other.SetItems(func(c mazes.Cell) bool { return c != at(3, 3) }))
		same := assert.ObjectsAreEqual(transcript(t, env, one, batch.Vector), transcript(t, env, other, batch.Vector))
		assert.Equal(t, hidden, same, "%v sight", sight)
	}
}

func TestRepliesAsProgramsReallyWriteThem(t *testing.T) {
	env := newEnv(t, pacman.FullSight)
	for _, reply := range []string{"S", "s", "2", " S \r", "\ufeffS", `"S"`, `{"move": 2}`, `{"move": "S", "note": [1]}`} {
		agent := newAgent(t, optionsFor("say", reply))
		require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
		move, err := agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
		require.NoError(t, err, reply)
		assert.Equal(t, mazes.South, move, reply)
	}
}

func TestValuesOfLegalMovesAreKept(t *testing.T) {
	agent := newAgent(t, optionsFor("say", `{"move": "N", "values": {"N": 9, "S": -1.5, "4": 2}}`))
	end, err := agents.Play(t.Context(), newEnv(t, pacman.FullSight), agent, 0)
	require.NoError(t, err, "a move into a wall counts as Stop")
	assert.Equal(t, end.Maze().PacmanStart(), end.Pacman())
	var want agents.Values
	want.Set(mazes.South, -1.5)
	want.Set(mazes.Stop, 2)
	assert.Equal(t, want, agent.Values())
}

func TestDrivesAGhost(t *testing.T) {
	env := newEnv(t, pacman.FullSight, ghosts.Free())
	end, err := agents.Play(t.Context(), env, newAgent(t, optionsFor("say", ".")), 0, agents.DriveGhost(0, newAgent(t, optionsFor("say", "W"))))
	require.NoError(t, err)
	assert.Equal(t, mazes.Point{X: 2, Y: 1}, end.Maze().Point(end.Ghost(0).Cell))
}

func TestFaultsAreErrorsThatNameTheCause(t *testing.T) {
	missing, hanging := external.DefaultOptions(), optionsFor("hang")
	missing.Command, hanging.Timeout = external.Command{filepath.Join(t.TempDir(), "absent")}, 0.05
	for want, options := range map[string]external.Options{
		`absent" cannot be started`:                     missing,
		`gave no reply in 50ms`:                         hanging,
		`replied "Loading": the reply to a start`:       optionsFor("greet", "Loading"),
		`step 1: .* replied "up": a move is one of`:     optionsFor("say", "up"),
		`replied "": a move is one of`:                  optionsFor("say", ""),
		`replied "5": a move is one of`:                 optionsFor("say", "5"),
		`replied "{}": a move is one of`:                optionsFor("say", "{}"),
		`expected an object`:                            optionsFor("say", `{"move": "N", "values": {"N": NaN}}`),
		`the value of "up"`:                             optionsFor("say", `{"move": "N", "values": {"up": 1}}`),
		`step 2: .* wrote "S\\n" unasked`:               optionsFor("say", "S\nS"),
		`longer than the limit of 64 kB`:                optionsFor("flood"),
		`status 3.*ends:\n(noise\n){19} KeyError: 'x'$`: optionsFor("crash"),
	} {
		agent, env := newAgent(t, options), newEnv(t, pacman.FullSight)
		for range 2 { // the next episode gets a fresh program
			_, err := agents.Play(t.Context(), env, agent, 0)
			require.Error(t, err, want)
			assert.Regexp(t, want, err.Error())
		}
		_, err := agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
		assert.ErrorContains(t, err, "call Start first")
	}
}

func TestCancellingEndsAWait(t *testing.T) {
	agent, env := newAgent(t, optionsFor("hang")), newEnv(t, pacman.FullSight)
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	_, err := agent.Act(ctx, env.Observe(env.Reset(0), pacman.Pacman))
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestOptions(t *testing.T) {
	for text, want := range map[string]external.Command{
		`command: python3 -u "my agent.py"`:  {"python3", "-u", "my agent.py"},
		`command: [/my tools/run, --n, 3]`:   {"/my tools/run", "--n", "3"},
		`command: run $HOME; echo 'it runs'`: {"run", "$HOME;", "echo", "it runs"},
	} {
		var options external.Options
		require.NoError(t, yaml.Unmarshal([]byte(text), &options))
		assert.Equal(t, want, options.Command)
	}
	for text, want := range map[string]string{
		`script: a.py`:                     "command is missing",
		`command: ""`:                      "command is missing",
		`{command: a, main: b.py}`:         `main is "b.py"`,
		`{command: a, timeout: 0}`:         "timeout is 0",
		`{command: a, observation: plane}`: `did you mean "planes"`,
	} {
		options := external.DefaultOptions()
		require.NoError(t, yaml.Unmarshal([]byte(text), &options))
		_, err := external.New(options)
		assert.ErrorContains(t, err, want)
	}
}
