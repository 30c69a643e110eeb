package rules_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/pacman/rules"
)

func describe(t *testing.T, text string) string {
	t.Helper()
	var spec rules.Spec
	require.NoError(t, json.Unmarshal([]byte(text), &spec))
	r, err := spec.Rules()
	require.NoError(t, err)
	return rules.Describe(r)
}

func TestRulesThatPlayAsTheirBaseAreNotModified(t *testing.T) {
	for _, r := range rules.All() {
		r.MaxSteps = 7
		assert.Equal(t, r.Name+" rules", rules.Describe(r))
	}
	assert.Equal(t, "berkeley rules", describe(t, `{"base": "berkeley", "ghosts": ["random", "random"], "lives": 1, "sight": 3, "fright": 40}`))
}

func TestDescribeNamesEveryKeyOfASpec(t *testing.T) {
	changes := map[string][2]string{
		"ghosts": {`["blinky", "random"]`, "[blinky, random]"}, "ghost_sight": {"4", "radius 4"}, "sensor": {"true", "true"},
		"lives": {"2", "2"}, "levels": {"3", "3"}, "pellets_everywhere": {"true", "true"},
		"pacman_period": {"70", "70"}, "ghost_periods": {"[90, 95]", "[90, 95]"}, "fright": {"9", "9"},
		"hurry":          {`[{"pellets_left": 5, "period": 60}]`, "[{pellets_left: 5, period: 60}]"},
		"level_speed_up": {"7", "7"}, "corner_delay": {"2", "2"}, "eat_delay": {"4", "4"},
	}
	for field := range reflect.TypeFor[rules.Spec]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "base" || key == "sight" {
			continue
		}
		require.Contains(t, changes, key, "Describe must know every key")
		for _, base := range []string{"berkeley", "arcade"} {
			assert.Equal(t, "modified "+base+" rules ("+key+": "+changes[key][1]+")",
				describe(t, `{"base": "`+base+`", "`+key+`": `+changes[key][0]+`}`))
		}
	}
}

func TestDescribeNoticesChangesThatASpecCannotName(t *testing.T) {
	r := rules.Berkeley()
	r.Lives, r.Scores.Pellet = 3, 1
	assert.Equal(t, "modified berkeley rules (lives: 3, changes made in Go)", rules.Describe(r))
	r.Name = "mine"
	assert.Equal(t, "mine rules", rules.Describe(r))
}
