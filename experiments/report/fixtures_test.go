package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func builtinTask(tb testing.TB, name string) Task {
	tb.Helper()
	maze, err := mazes.Builtin(name)
	require.NoError(tb, err)
	return Task{Name: name, Rules: "pacbuzz", Mazes: []*mazes.Maze{maze}, Ghosts: []string{"blinky", "pinky", "inky", "clyde"}}
}

// tenAgents has four learners, and two kinds with several sights.
func tenAgents(tb testing.TB, tasks ...string) Experiment {
	tb.Helper()
	e := Experiment{
		Name: "made-up", Seed: 1, Command: "pacrl run made-up.yaml", Config: "runs: 10\n", Version: "v0.0.0",
		Agents: []Agent{
			{Name: "random", Kind: "random", Sight: "corridor"},
			{Name: "buzz", Kind: "buzz", Sight: "corridor"},
			{Name: "buzz-3", Kind: "buzz", Sight: "radius 3"},
			{Name: "buzz-full", Kind: "buzz", Sight: "full"},
			{Name: "qlearning", Kind: "qlearning", Sight: "corridor", Learns: true},
			{Name: "sarsa", Kind: "sarsa", Sight: "corridor", Learns: true},
			{Name: "adaptive", Kind: "adaptive", Sight: "corridor", Learns: true},
			{Name: "linear-q", Kind: "linear-q", Sight: "corridor", Learns: true},
			{Name: "pomcp", Kind: "pomcp", Sight: "corridor"},
			{Name: "pomcp-10", Kind: "pomcp", Sight: "radius 10"},
		},
	}
	for _, name := range tasks {
		e.Tasks = append(e.Tasks, builtinTask(tb, name))
	}
	e.Tasks[0].Optimum = new(2900.0)
	return e
}

// madeUp fills an experiment with games in which later agents win more often.
func madeUp(tb testing.TB, e Experiment, runs, episodes int) *Results {
	tb.Helper()
	results, err := New(e)
	require.NoError(tb, err)
	random := rand.New(rand.NewPCG(1, 2))
	for _, rows := range results.rows {
		for a, row := range rows {
			skill := float64(a) / float64(len(rows))
			for run := range runs {
				for episode := range episodes {
					game := Episode{Run: run, Episode: episode, Score: 2500 + random.IntN(500), Won: true, Lives: 1, Steps: 400, Ticks: 900}
					if random.Float64() >= skill {
						cells := row.task.Mazes[0].Cells()
						death := Death{Cell: mazes.Cell(random.IntN(1 + random.IntN(cells))), Ghost: random.IntN(1 + random.IntN(4))}
						game.Score, game.Won, game.Lives, game.Deaths = random.IntN(1500), false, 0, []Death{death}
					}
					if err := row.AddEpisode(game); err != nil {
						tb.Fatal(err)
					}
				}
				if row.agent.Learns {
					train(tb, row, run, skill, random)
				}
			}
			row.AddTime(1000, time.Duration(math.Pow(3, float64(a%12)))*100*time.Microsecond)
			row.LinkReplays(fmt.Sprintf("replays/%d-best.html", a), fmt.Sprintf("replays/%d-worst.html", a))
		}
	}
	return results
}

func train(tb testing.TB, row *Row, run int, skill float64, random *rand.Rand) {
	tb.Helper()
	pace := (100 + 200*random.Float64()) / skill
	for trained := 0; trained <= 2000; trained += 100 {
		progress := 1 - math.Exp(-float64(trained)/pace)
		rate := skill * progress * (0.8 + 0.4*random.Float64())
		require.NoError(tb, row.AddCurvePoint(CurvePoint{Run: run, TrainedEpisodes: trained, MeanScore: 750 + 2000*rate, WinRate: min(rate, 1)}))
		if row.agent.Kind == "adaptive" {
			for i, ghost := range row.task.Ghosts {
				require.NoError(tb, row.AddWeight("cost of "+ghost, trained, 10+progress*900/float64(1+i*i)))
			}
			require.NoError(tb, row.AddWeight("discount", trained, 0.01+progress*random.Float64()))
		}
	}
}

func hostileNames() []string {
	return []string{
		`<script>alert(1)</script>`, `"><img src=x onerror=alert(1)>`, `=HYPERLINK("http://example.com")`,
		`a|b_*c*[d](e)`, `\input{x} 100% $x^2$ & #1 ~`, "../../escaped", "two\nlines\x1b[31m\x00\xff", "Ünïcode 吃豆人",
		"expectimax-with-a-very-long-name-that-goes-on-and-on-and-on-without-any-space-in-it-at-all-depth-3",
		"expectimax-with-a-very-long-name-that-goes-on-and-on-and-on-without-any-space-in-it-at-all-depth-4",
	}
}

// hostile has bad names everywhere, one failed run and an agent that never ran.
func hostile(tb testing.TB) *Results {
	tb.Helper()
	e, names := tenAgents(tb, "tiny"), hostileNames()
	for i, name := range names {
		e.Agents[i].Name = name
	}
	e.Name, e.Description, e.Command, e.Config, e.Version = names[0], names[1], names[0], "</pre>"+names[0], names[1]
	e.Tasks[0].Name, e.Tasks[0].Ghosts = "../"+names[0], []string{names[0], names[8], "random", "random"}
	e.Tasks[0].Rules = names[1]
	results := madeUp(tb, e, 3, 5)
	rows := results.rows[0]
	rows[0].LinkReplays("javascript:alert(1)", "//example.com/a b#c")
	require.NoError(tb, rows[1].Fail(1, "panic: "+names[0]+"\ngoroutine 1"))
	*rows[2] = Row{agent: rows[2].agent, order: 2, task: rows[2].task}
	for run := range 3 {
		require.NoError(tb, rows[2].Fail(run, "needs full sight"))
	}
	return results
}

func BenchmarkWriteReport(b *testing.B) {
	results, folder := madeUp(b, tenAgents(b, "classic", "medium", "small"), 10, 20), b.TempDir()
	for b.Loop() {
		require.NoError(b, results.WriteReport(folder))
	}
}
