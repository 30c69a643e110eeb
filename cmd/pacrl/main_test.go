package main

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/gameflags"
	"github.com/pacrl/pacrl/pacman/rules"
)

// pacrl runs the program in this process and returns its standard output.
func pacrl(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out, progress bytes.Buffer
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&progress)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func TestUnknownSubcommandsAreErrors(t *testing.T) {
	for _, args := range [][]string{{"nonsense"}, {"solve", "nonsense"}} {
		_, err := pacrl(t, args...)
		assert.ErrorContains(t, err, "nonsense")
	}
}

func TestRulesFlagTakesANameOrChanges(t *testing.T) {
	spec, err := gameflags.ParseRules("berkeley")
	require.NoError(t, err)
	assert.Equal(t, "berkeley", spec.Base)

	spec, err = gameflags.ParseRules("{base: arcade, lives: 5, sight: 3}")
	require.NoError(t, err)
	assert.Equal(t, 5, *spec.Lives)
	assert.Equal(t, "radius 3", spec.Sight.String())

	_, err = gameflags.ParseRules("{base: arcade, lifes: 5}")
	require.ErrorContains(t, err, `did you mean "lives"?`)

	spec, err = gameflags.ParseRules("{ghosts: tracker}")
	require.NoError(t, err)
	assert.Equal(t, rules.Names{"tracker"}, spec.Ghosts)
}
