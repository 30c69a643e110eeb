package pacbot_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacbot"
	"github.com/pacrl/pacrl/pacman"
)

// storedLog is the end of a game on the tests' own server. It must open in every later version.
func storedLog(tb testing.TB) string {
	text, err := os.ReadFile("testdata/log-format1.jsonl")
	require.NoError(tb, err)
	return string(text)
}

func readLog(t *testing.T, text string) *pacbot.Log {
	log, err := pacbot.ReadLog(strings.NewReader(text))
	require.NoError(t, err)
	return log
}

func TestALogOfFormat1Opens(t *testing.T) {
	log := readLog(t, storedLog(t))
	assert.Len(t, log.Entries, 65)
	assert.False(t, log.CutShort)
	_, worlds, err := log.Worlds()
	require.NoError(t, err)
	last := worlds[len(worlds)-1]
	assert.Equal(t, []any{pacman.Lost, 300, true}, []any{last.Outcome(), last.Score(), last.Events().Died})
	assert.Equal(t, log, readLog(t, "\ufeff"+strings.ReplaceAll(storedLog(t), "\n", "\r\n\r\n")))
}

func TestALogThatWasCutShortOpens(t *testing.T) {
	text, whole := storedLog(t), readLog(t, storedLog(t))
	for size := 1000; size < len(text); size += 211 {
		log := readLog(t, text[:size])
		require.Len(t, log.Entries, strings.Count(text[:size], `00000000"}`))
		require.Equal(t, whole.Entries[:len(log.Entries)-1], log.Entries[:len(log.Entries)-1])
		require.Equal(t, !strings.HasSuffix(strings.TrimSpace(text[:size]), "}"), log.CutShort)
	}
}

func TestReadLogRefuses(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"format":1`, `"format":2`, "has format 2, and this version reads format 1"},
		{`pacbot log`, `other`, "not a PacBot log"},
		{`"frame":"`, `"frame":"00`, "line 2: a frame has the wrong size: 160 bytes"},
		{`"frame":"`, `"frame":"xx`, "line 2: encoding/hex"},
		{`"frame"`, `"sent"`, `line 2: a "frame" should be here`},
		{`{"frame"`, `"frame"`, "line 2: invalid character"},
	} {
		_, err := pacbot.ReadLog(strings.NewReader(strings.Replace(storedLog(t), c.old, c.new, 1)))
		assert.ErrorContains(t, err, c.want)
	}
	_, err := pacbot.ReadLog(io.MultiReader(strings.NewReader(storedLog(t)), endless{}))
	assert.ErrorContains(t, err, "limit of 64 MB")
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestCheckFindsAnyWrongFrame(t *testing.T) {
	agreement, err := readLog(t, storedLog(t)).Check()
	require.NoError(t, err)
	assert.Greater(t, agreement.Predicted, 40)
	for name, change := range map[string]func(*pacbot.Frame){
		"score":   func(f *pacbot.Frame) { f.Score += 10 },
		"phase":   func(f *pacbot.Frame) { f.PhaseLeft++ },
		"heading": func(f *pacbot.Frame) { f.Ghosts[0].Heading = f.Ghosts[0].Heading.Reverse() },
		"place":   func(f *pacbot.Frame) { f.Ghosts[1].At = mazes.Point{X: 1, Y: 1} },
		"pellet":  func(f *pacbot.Frame) { f.Pellets[1] &^= 2 },
		"absence": func(f *pacbot.Frame) { f.Pacman = pacbot.Place{Heading: mazes.Stop, Absent: true} },
	} {
		for at := 25; at < 45; at += 3 {
			log := readLog(t, storedLog(t))
			change(&log.Entries[at].Frame)
			_, err := log.Check()
			require.ErrorContains(t, err, "leads to the frame", name)
		}
	}
	_, err = readLog(t, strings.NewReplacer(`"a"`, `"d"`, `"d"`, `"a"`, `"w"`, `"s"`, `"s"`, `"w"`).Replace(storedLog(t))).Check()
	assert.ErrorContains(t, err, "leads to the frame", "with other commands")
}

func FuzzLog(f *testing.F) {
	lines := strings.SplitAfter(storedLog(f), "\n")
	f.Add(lines[0] + strings.Join(lines[len(lines)-5:], ""))
	f.Add(strings.Join(lines[:12], ""))
	f.Fuzz(func(t *testing.T, text string) {
		log, err := pacbot.ReadLog(strings.NewReader(text))
		if err != nil {
			return
		}
		_, _ = log.Check()
		env, worlds, _ := log.Worlds()
		for _, w := range worlds {
			require.NoError(t, env.Check(&pacman.State{World: w}))
		}
	})
}
