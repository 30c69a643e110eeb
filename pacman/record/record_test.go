package record_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
)

const scripted = `{"format": 1, "rules": "berkeley", "maze": "%%%%%%%\n%P.. G%\n%%%%%%%\n", "seed": 0, "pacman": "EE", "ghosts": ["W"]}`

func frames(text string) (frames []record.Frame, err error) {
	rec, err := record.Read(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	env, err := rec.Env()
	if err != nil {
		return nil, err
	}
	_, err = rec.Replay(env, func(_ mazes.Move, s pacman.State) error {
		frames = append(frames, record.NewFrame(s))
		return nil
	})
	return frames, err
}

func TestAScriptedGame(t *testing.T) {
	want := []record.Frame{
		{Step: 1, Score: 9, Pellets: 1, Pacman: [2]int{2, 1}, Ghosts: []record.GhostFrame{{At: [2]float64{4, 1}}}, Outcome: "running"},
		{Step: 2, Score: 518, Pacman: [2]int{3, 1}, Ghosts: []record.GhostFrame{{At: [2]float64{4, 1}}}, Outcome: "won"},
	}
	for _, text := range []string{
		scripted,
		"\ufeff" + strings.ReplaceAll(scripted, ", ", ",\r\n  ") + "\r\n\r\n",
		"\xff\xfe" + strings.Join(strings.Split(scripted, ""), "\x00") + "\x00", // UTF-16
		strings.Replace(scripted, `"EE"`, `"e e WWW"`, 1),
	} {
		got, err := frames(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestARecordingReplaysTheGame(t *testing.T) {
	own := ghosts.Directional()
	own.Name = "own"
	for seed := range uint64(200) {
		random, levels := dice.New(seed), 3
		spec := rules.Spec{Base: rules.All()[seed%5].Name}
		if seed%2 == 0 {
			spec.Levels = &levels
		}
		if seed%3 == 0 {
			spec.Ghosts = rules.Names{"own", "roamer"}
		}
		r, err := spec.Rules(own)
		require.NoError(t, err)
		r.MaxSteps = 80
		env, err := pacman.New(r, mazetest.Random(seed), mazetest.Random(seed+1000))
		require.NoError(t, err)

		var moves []mazes.Move
		var want []record.Frame
		for s := env.Reset(seed); !s.Done(); {
			moves = append(moves, mazes.Move(random.IntN(5)))
			env.StepInPlace(&s, moves[len(moves)-1])
			want = append(want, record.NewFrame(s))
		}
		rec, err := record.New(spec, env, seed, moves)
		require.NoError(t, err)
		var stored bytes.Buffer
		require.NoError(t, rec.Write(&stored))
		got, err := frames(stored.String())
		require.NoError(t, err, "seed %d", seed)
		require.Equal(t, want, got, "seed %d", seed)
	}
}

func TestABadRecordingSaysWhy(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"format": 1`, `"format": 2`, "has format 2"},
		{`"format": 1, `, ``, `it lacks "format": 1`},
		{`"seed": 0,`, "\n\"seed\" 0,", "line 2"},
		{`"seed"`, `"sead"`, `unknown field "sead"`},
		{`"seed": 0`, `"seed": -1`, "seed"},
		{`berkeley`, `berkley`, `"berkeley"`},
		{`P..`, `...`, "maze 1 of the recording"},
		{`"EE"`, `"EX"`, "move 2 of Pac-Man"},
		{`["W"]`, `[""]`, "step 1: the script of ghost 1 has run out"},
		{`["W"]`, `["N"]`, "step 1: ghost 1 at [5, 1] cannot move N"},
		{`["W"]`, `["W", "W"]`, "scripts for 2 ghosts, but the game has 1"},
	} {
		_, err := frames(strings.Replace(scripted, c.old, c.new, 1))
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(scripted)
	f.Add(`{"format":1,"rules":{"base":"arcade","ghosts":["roamer"],"levels":2,"sight":2,"hurry":[{"pellets_left":1,"period":3}]},` +
		`"maze":"%%%%%\n_Po.G\n%-%%%\n% %%%\n%%%%%","later_mazes":["P."],"max_steps":9,"seed":3,"pacman":"EW.NEEW"}`)
	f.Fuzz(func(t *testing.T, text string) {
		want, err := frames(text)
		if err != nil {
			return
		}
		rec, err := record.Read(strings.NewReader(text))
		require.NoError(t, err)
		var stored bytes.Buffer
		require.NoError(t, rec.Write(&stored))
		got, err := frames(stored.String())
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestNewRefusesRulesThatTheSpecDoesNotName(t *testing.T) {
	maze, err := mazes.Parse("%%%%%%\n%P ..%\n%%%%%%")
	require.NoError(t, err)
	r := rules.Berkeley()
	r.Scores.Pellet = 1
	env, err := pacman.New(r, maze)
	require.NoError(t, err)
	_, err = record.New(rules.Spec{Base: "berkeley"}, env, 0, []mazes.Move{mazes.East, mazes.East})
	assert.ErrorContains(t, err, "not played under the rules that the spec names: step 2")
}

func TestAStoredMazeIsReadLiterally(t *testing.T) {
	env, err := record.Recording{Maze: "% % % %\n% P . %\n% % % %\n"}.Env()
	require.NoError(t, err)
	assert.Equal(t, 7, env.Model().Maze(0).Width())
}

func TestAGhostThatShadowsABuiltInOneIsWrittenOut(t *testing.T) {
	own := ghosts.Tracker()
	own.Name = "random"
	spec := rules.Spec{Base: "berkeley", Ghosts: rules.Names{own.Name}}
	r, err := spec.Rules(own)
	require.NoError(t, err)
	r.MaxSteps = 30
	maze, err := mazes.Builtin("small")
	require.NoError(t, err)
	env, err := pacman.New(r, maze)
	require.NoError(t, err)
	var moves []mazes.Move
	for s := env.Reset(1); !s.Done(); env.StepInPlace(&s, mazes.Stop) {
		moves = append(moves, mazes.Stop)
	}
	rec, err := record.New(spec, env, 1, moves)
	require.NoError(t, err)
	assert.Equal(t, rules.Names{"free"}, rec.Rules.Ghosts)
	assert.NotEmpty(t, rec.Ghosts[0])

	spec.Base = "pacbuzz"
	_, err = record.New(spec, env, 1, moves)
	assert.ErrorContains(t, err, "not played under the rules")
}

func TestNewDrivenKeepsTheGhostsMovesAndChecksThem(t *testing.T) {
	maze, err := mazes.Parse("%%%%%%%\n%P.. G%\n%%%%%%%")
	require.NoError(t, err)
	r := rules.Berkeley()
	r.Ghosts.Team = []pacman.Behaviour{ghosts.RandomWalk()}
	env, err := pacman.New(r, maze)
	require.NoError(t, err)
	moves := []mazes.Move{mazes.Stop, mazes.Stop}
	rec, err := record.NewDriven(rules.Spec{Base: "berkeley"}, env, 0, moves, []string{"WE"})
	require.NoError(t, err)
	assert.Equal(t, rules.Names{"random-walk"}, rec.Rules.Ghosts)
	assert.Equal(t, []string{"WE"}, rec.Ghosts)

	for want, scripts := range map[string][]string{"scripts for 0 ghosts": nil, "has run out": {"W"}, "cannot move N": {"WN"}} {
		_, err = record.NewDriven(rules.Spec{Base: "berkeley"}, env, 0, moves, scripts)
		assert.ErrorContains(t, err, want)
	}
	_, err = record.NewDriven(rules.Spec{Base: "pacbuzz"}, env, 0, moves, []string{"WE"})
	assert.ErrorContains(t, err, "not played under the rules")
}
