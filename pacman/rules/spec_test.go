package rules_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func readSpec(text string) (spec rules.Spec, r pacman.Rules, err error) {
	if err = json.Unmarshal([]byte(text), &spec); err == nil {
		r, err = spec.Rules()
	}
	return spec, r, err
}

func TestASpecChangesItsBase(t *testing.T) {
	_, r, err := readSpec(`{"base": "arcade", "ghosts": "tracker", "sight": 3, "ghost_sight": "corridor", "sensor": true,
		"lives": 5, "levels": 2, "pellets_everywhere": true, "pacman_period": 7, "ghost_periods": [8, 9], "fright": 0,
		"hurry": [{"pellets_left": 5, "period": 4}, {"pellets_left": 50, "period": 6}],
		"level_speed_up": 11, "corner_delay": 12, "eat_delay": 13}`)
	require.NoError(t, err)
	assert.Equal(t, "tracker", r.Ghosts.Team[0].Name)
	assert.Equal(t, pacman.PacmanRules{Sight: pacman.Radius(3), Sensor: true, KeepsGoing: true, PelletDelay: 13, PowerPelletDelay: 13}, r.Pacman)
	assert.Equal(t, pacman.CorridorSight, r.Ghosts.Sight)
	assert.True(t, r.Board.PelletsEverywhere)
	assert.Equal(t, []int{5, 2, 11, 12}, []int{r.Lives, r.Levels, r.Ghosts.LevelSpeedUp, r.Ghosts.CornerDelay})
	for _, pace := range r.Paces {
		assert.Equal(t, []int{7, 0, 8, 9}, append([]int{pace.Pacman, pace.Fright}, pace.Ghosts...))
		assert.Equal(t, []pacman.Hurry{{ItemsLeft: 50, Period: 6}, {ItemsLeft: 5, Period: 4}}, pace.Hurry)
	}
}

func TestASpecSurvivesJSON(t *testing.T) {
	for _, text := range []string{`"berkeley"`, `{"base":"pacbuzz","ghosts":[]}`, `{"base":"drools","sight":"radius 2","fright":0}`} {
		spec, _, err := readSpec(text)
		require.NoError(t, err)
		written, err := json.Marshal(spec)
		require.NoError(t, err)
		assert.Equal(t, text, string(written))
	}
}

func TestABadSpecSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		`"berkley"`:              `"berkeley"`,
		`{"ghosts": ["blinki"]}`: `"blinky"`,
		`{"live": 3}`:            `unknown field "live"`,
		`{"lives": 0}`:           "lives is 0",
		`{"sight": "all"}`:       "not a sight",
		`{"ghosts": 4}`:          "a name or a list of names",
		`{"hurry": []}`:          "cannot be empty lists",
		`[]`:                     "a name or an object",
	} {
		_, _, err := readSpec(text)
		assert.ErrorContains(t, err, want)
	}
}
