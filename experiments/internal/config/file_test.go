package config

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/pacman/rules"
)

// A key that is written even when unset would change the manifest and the keys
// of every stored trial. For the same reason, apply a new key's default where
// the key is used, and do not fill it in.
func TestKeysAddedSinceTheFirstReleaseAreLeftOutWhenUnset(t *testing.T) {
	for structure, released := range map[reflect.Type]string{
		reflect.TypeFor[File]():       "format name rules mazes seed runs episodes max_steps move_timeout agents",
		reflect.TypeFor[MazeEntry]():  "",
		reflect.TypeFor[MazeSource](): "",
		reflect.TypeFor[AgentEntry](): "agent",
		reflect.TypeFor[Training]():   "episodes eval_every eval_episodes",
		reflect.TypeFor[Sweep]():      "runs episodes metric",
		reflect.TypeFor[Span]():       "",
		reflect.TypeFor[rules.Spec](): "base",
	} {
		for field := range structure.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			if !field.IsExported() || field.Anonymous || key == "-" || slices.Contains(strings.Fields(released), key) {
				continue
			}
			assert.Contains(t, field.Tag.Get("yaml"), ",omitempty", "%v.%s", structure, field.Name)
			if structure == reflect.TypeFor[rules.Spec]() { // keys hash its JSON
				assert.Regexp(t, ",omit(empty|zero)", field.Tag.Get("json"), field.Name)
			}
		}
	}
}
