package strictyaml

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAddedFieldsAtTheirDefaultsAreOmitted(t *testing.T) {
	type inner struct{ Old, New int }
	type options struct {
		Old, New int
		Nested   inner
		Pointer  *inner
		List     []inner
		Map      map[string]int
	}
	defaults := &options{Old: 1, New: 2, Nested: inner{New: 3}, Map: map[string]int{"a": 1, "b": 2}}
	for _, test := range []struct{ node, older, want string }{
		{"{old: 1, new: 2}", "{old: 5}", "{old: 1}"},
		{"{old: 1, new: 0}", "{old: 5}", "{old: 1, new: 0}"},
		{"{nested: {old: 0, new: 3}}", "{nested: {old: 1}}", "{nested: {old: 0}}"},
		{"{nested: {old: 0, new: 3}}", "{}", "{}"},
		{"{pointer: {old: 0, new: 0}}", "{pointer: {old: 1}}", "{pointer: {old: 0}}"},
		{"{list: [{old: 0, new: 0}, {old: 0, new: 1}]}", "{list: [{old: 1}]}", "{list: [{old: 0}, {old: 0, new: 1}]}"},
		{"{map: {a: 1, b: 2}}", "{map: {a: 5}}", "{map: {a: 1, b: 2}}"}, // a map's keys are data
	} {
		node, err := Parse([]byte(test.node))
		require.NoError(t, err)
		older, err := Parse([]byte(test.older))
		require.NoError(t, err)
		assert.Equal(t, test.node != test.want, OmitAdded(node, older, defaults), test.node)
		got, err := Text(node)
		require.NoError(t, err)
		assert.Equal(t, test.want, got)
	}
}
