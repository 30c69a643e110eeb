package learn_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func saved(t *testing.T, learner learn.Learner, env *pacman.Env) string {
	t.Helper()
	var file strings.Builder
	require.NoError(t, learn.Save(&file, learner, env.Model()))
	return file.String()
}

func TestAFileNamesItsFormatAgentAndGame(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), "tiny")
	assert.JSONEq(t, `{"format": 1, "agent": "pupil", "knowledge": 7, "trained_on": {
		"rules": "pacbuzz", "sight": "corridor", "ghosts": ["wanderer"], "mazes": ["tiny"],
		"layout": "`+learn.Describe(env.Model()).Layout+`"}}`, saved(t, &pupil{steps: 7}, env))
}

func TestAFileOfFormat2HoldsItsOptionsAndProgress(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), corridor)
	file, err := learn.NewFile(&pupil{steps: 7}, env.Model())
	require.NoError(t, err)
	file.Options, file.Progress = []byte(`{"gamma":0.5}`), learn.Progress{Episodes: 2, Steps: 7, Curve: []learn.Point{{MeanScore: 1.5}}}
	var text strings.Builder
	require.NoError(t, file.Write(&text))
	assert.Regexp(t, `^\{"format":2,"agent":"pupil","options":\{"gamma":0.5\},"trained_on":.*,"progress":\{"episodes":2,.*,"knowledge":7\}\n$`, text.String())
	read, err := learn.ReadFile(strings.NewReader(text.String()))
	require.NoError(t, err)
	assert.Equal(t, file, read)

	file.Knowledge = []byte("NaN")
	assert.Error(t, file.Write(&text))
}

func TestAFileLoadsAsAnEditorMayHaveSavedIt(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), corridor)
	file := saved(t, &pupil{steps: 7}, env)
	for name, text := range map[string]string{
		"as written": file,
		"BOM":        "\ufeff" + file,
		"UTF-16":     "\xff\xfe" + strings.Join(strings.Split(file, ""), "\x00") + "\x00",
		"CRLF":       strings.ReplaceAll(file, ",", ",\r\n"),
	} {
		var p pupil
		assert.NoError(t, learn.Load(strings.NewReader(text), &p, env.Model()), name)
		assert.Equal(t, 7, p.steps, name)
	}
}

func TestLoadSaysWhatIsWrongWithAFile(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), corridor)
	file := saved(t, &pupil{steps: 7}, env)
	for text, message := range map[string]string{
		"":                 "empty or cut short",
		"agents: [sarsa]":  "not a trained agent",
		file[:len(file)/2]: "empty or cut short",
		`{"format": 1}`:    `needs the keys "format", "agent" and "knowledge"`,
		strings.Replace(file, `"format":1`, `"format":3`, 1):  "has format 3, and this version reads up to format 2",
		`{"format": 3, "agent": {"kind": "pupil"}}`:           "has format 3",
		strings.Replace(file, `"pupil"`, `"sarsa"`, 1):        `a trained "sarsa" agent, not "pupil"`,
		strings.Replace(file, `ledge":7`, `ledge":"many"`, 1): "many",
	} {
		assert.ErrorContains(t, learn.Load(strings.NewReader(text), &pupil{}, env.Model()), message, text)
	}
}

func TestALayoutIsKnownByItsTextAndNotItsName(t *testing.T) {
	tiny := newEnv(t, rules.Berkeley(), "tiny").Model()
	renamed := learn.Describe(newEnv(t, rules.Berkeley(), tiny.Maze(0).String()).Model())
	edited := learn.Describe(newEnv(t, rules.Berkeley(), strings.Replace(tiny.Maze(0).String(), ".", " ", 1)).Model())
	assert.Equal(t, learn.Describe(tiny).Layout, renamed.Layout)
	assert.NotEqual(t, renamed.Layout, edited.Layout)
	assert.Equal(t, `maze "tiny" under rules "berkeley" with full sight`, learn.Describe(tiny).String())
}
