package rulebased_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestMistakesAreNamedWithTheirLines(t *testing.T) {
	const head = "rules:\n  - move: any\n    "
	for text, want := range map[string]string{
		head + "when: ghost.distanse < 3":                            `line 3: rules[0].when: unknown fact "ghost.distanse": did you mean "ghost.distance"?`,
		head + "when: x > 1 and\n      y > 1 and\n      livs > 1":    `line 5: rules[0].when: unknown fact "livs"`,
		head + "when: >\n      lives > 1 and\n      live > 1":        `line 5: rules[0].when: unknown fact "live"`,
		head + "when: false and nonsense":                            `unknown fact "nonsense"`,
		head + "when: scared":                                        `unknown fact "scared": only a ghost knows it`,
		head + "when: x":                                             "line 3: rules[0].when: is a number, but must be true or false",
		head + "salience: x > 1":                                     "is true or false, but must be a number",
		head + "when: move > 1":                                      "`>` needs a number, but move is a direction",
		head + "when: move == 1":                                     "`==` needs a direction, but 1 is a number",
		head + "when: not x > 1":                                     "`not` needs true or false, but x is a number",
		head + "when: x = 1":                                         `cannot read it from "= 1" on: write == to compare`,
		head + "when: x > 1 AND y > 1":                               `cannot read it from "AND y > 1" on`,
		head + "when: (x > 1":                                        "ends too soon",
		head + "when: ! move.is_back":                                "write `not`",
		head + "when: !move.is_back":                                 "write `not`",
		head + "when:":                                               "line 3: rules[0].when: has no value",
		head + "when: [x > 1, y > 1]":                                "must be one expression",
		head + "when: x in 1..9":                                     "`in` needs a list",
		head + "when: move == 'up'":                                  `"up" is not a fact, a number or a direction`,
		head + "salience: 1,5":                                       `cannot read it from ",5" on`,
		head + "salience: 2 ** x":                                    "no operator `**`",
		head + "salience: sqrt(x)":                                   `unknown function "sqrt"`,
		head + "salience: min(x)":                                    "two numbers or more",
		head + "salience: abs(x, y)":                                 "one number",
		head + "salience: if true { 1 } else { north }":              "`else` needs a number",
		head + "salience: 1" + strings.Repeat("+1", 3000):            "longer than 4096",
		head + "salence: 1":                                          `line 3: rules[0].salence: unknown key "salence": did you mean "salience"?`,
		"rules:\n  - move: nort":                                     `line 2: rules[0].move: unknown move "nort": did you mean "north"?`,
		"rules:\n  - move: left":                                     "write west or east, or turn_left",
		"rules:\n  - move: []":                                       "name at least one move",
		"rules:\n  - name: empty":                                    "line 2: rules[0]: a rule needs",
		"rules:\n  - move: [":                                        "not valid YAML",
		"# nothing":                                                  "rules: there are 0",
		"rules:\n" + strings.Repeat("- move: N\n", 1001):             "there are 1001",
		"format: 2\ncolour: red":                                     "line 1: format: is 2, and this version reads format 1",
		"plays: ghost":                                               "line 1: plays: these are a ghost's rules",
		"plays: gost":                                                `did you mean "ghost"?`,
		"ties: first":                                                "valid: random, ordered",
		"stops: true":                                                "is for ghosts",
		"reverses: false":                                            "is for ghosts",
		"define:\n  x: 1\nrules: [{move: N}]":                        "line 2: define.x: is already the name of a fact",
		"define:\n  my-gap: 1\nrules: [{move: N}]":                   "a name is made of letters",
		"define:\n  loop: loop + 1\nrules: [{move: N}]":              `line 2: define.loop: unknown fact "loop"`,
		"define:\n  early: late\n  late: 1\nrules: [{move: N}]":      `unknown fact "late"`,
		"rules: [{move: N}]\n" + strings.Repeat("# comment\n", 11e4): "at most 1 MB",
	} {
		_, err := rulebased.New(rulebased.Options{Text: text})
		assert.ErrorContains(t, err, want, "%.100s", text)
	}
}

func TestMistakesInAGhostsFile(t *testing.T) {
	for options, want := range map[rulebased.Options]string{
		{File: "examples/pacman.yaml"}:        "examples/pacman.yaml: line 4: plays: these are Pac-Man's rules",
		{File: "examples/none.yaml"}:          "examples/none.yaml",
		{File: "examples"}:                    "examples",
		{File: "a.yaml", Text: "rules: []"}:   "not both",
		{Text: "rules: [{move: stop}]"}:       "`stops: true`",
		{Text: "rules: [{when: lives == 1}]"}: "only Pac-Man knows it",
	} {
		_, err := rulebased.NewGhost(options)
		assert.ErrorContains(t, err, want)
	}
}

func TestDefinitionsCannotDoubleTheWorkWithoutLimit(t *testing.T) {
	text := "rules: [{salience: d60}]\ndefine:\n  d0: x\n"
	for i := range 60 {
		text += fmt.Sprintf("  d%d: d%d + d%[2]d\n", i+1, i)
	}
	_, err := rulebased.New(rulebased.Options{Text: text})
	assert.ErrorContains(t, err, "more than 100000 terms")
}

func TestAFileAsPeopleSaveItReadsLikeTheCleanOne(t *testing.T) {
	const clean = "define:\n  near: 1 + 1\nrules:\n  - when: x == near and\n      y == near\n    move: south\n"
	utf16 := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16(clean),
		"blanks":          "\n---\n" + strings.ReplaceAll(clean, "\n", "  \n") + "\n\n",
		"JSON":            `{"rules": [{"when": "x == 2", "move": "S", "salience": 1}]}`,
	} {
		file := filepath.Join(t.TempDir(), "rules.yaml")
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		_, err := rulebased.New(rulebased.Options{File: file})
		require.NoError(t, err, name)
		assert.Equal(t, "S", choices(t, text, room(t)), name)
	}
}

func TestTheManualHasEveryFact(t *testing.T) {
	manual, err := os.ReadFile("../../docs/rulebased.md")
	require.NoError(t, err)
	for _, fact := range rulebased.FactNames() {
		assert.True(t, strings.Contains(string(manual), "`"+fact+"`"), fact)
	}
}

// Any text is refused, or else plays.
func FuzzRuleFile(f *testing.F) {
	for _, name := range []string{"pacman", "tracker", "ambusher"} {
		text, err := os.ReadFile("examples/" + name + ".yaml")
		require.NoError(f, err)
		f.Add(string(text))
	}
	f.Add("rules: [{when: 'move in [N, S] && !(x % 2 == 0)', salience: 'y > 1 ? max(x, 1.5) : -move.safe_steps'}]")
	f.Add(`rules: [{when: 'x["\xff\377("] > 1'}]`)
	maze, err := mazes.Builtin("small")
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		r, player := rules.Berkeley(), agents.Agent(&agents.Random{})
		r.MaxSteps = 5
		if agent, err := rulebased.New(rulebased.Options{Text: text}); err == nil {
			player = agent
		}
		if ghost, err := rulebased.NewGhost(rulebased.Options{Text: text}); err == nil {
			r.Ghosts.Team = []pacman.Behaviour{ghost}
		}
		_, err := agents.Play(t.Context(), fixture.Env(t, r, maze), player, 0)
		require.NoError(t, err)
	})
}
