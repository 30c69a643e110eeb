package pacman_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// complaint returns what a call panics with, or else the error that it returns, or "".
func complaint(call func() error) (text string) {
	defer func() {
		if fault := recover(); fault != nil {
			text = fmt.Sprint(fault)
		}
	}()
	if err := call(); err != nil {
		return err.Error()
	}
	return ""
}

func noError(call func()) func() error { return func() error { call(); return nil } }

func usesOfAState(env *pacman.Env, s pacman.State) map[string]func() error {
	return map[string]func() error{
		"Check":         func() error { return env.Check(&s) },
		"Step":          noError(func() { env.Step(s, mazes.East) }),
		"Observe":       noError(func() { env.Observe(s, pacman.Pacman) }),
		"GhostMove":     noError(func() { env.GhostMove(&s) }),
		"Model.Observe": noError(func() { env.Model().Observe(&s.World, pacman.Pacman) }),
		"TakeTurn":      func() error { _, err := env.TakeTurn(new(s), mazes.East); return err },
		"Save":          func() error { _, err := env.Save(s); return err },
	}
}

func TestAStateOfAnotherGameIsRefused(t *testing.T) {
	game := func(maze string, change func(*pacman.Rules)) *pacman.Env {
		r := rules.Berkeley()
		change(&r)
		return fixture.Env(t, r, fixture.Maze(t, maze))
	}
	unchanged := func(*pacman.Rules) {}
	env := game("tiny", unchanged)
	for name, other := range map[string]*pacman.Env{
		"maze":   game("small", unchanged),
		"scores": game("tiny", func(r *pacman.Rules) { r.Scores.Pellet++ }),
		"sight":  game("tiny", func(r *pacman.Rules) { r.Pacman.Sight = pacman.CorridorSight }),
		"ghosts": game("tiny", func(r *pacman.Rules) { r.Ghosts.Team[0] = ghosts.Directional() }),
	} {
		for use, call := range usesOfAState(env, other.Reset(0)) {
			assert.Contains(t, complaint(call), "the state is of another game", "%s, %s", name, use)
		}
	}
	twin := game("tiny", func(r *pacman.Rules) { r.MaxSteps = 5 })
	for use, call := range usesOfAState(env, twin.Reset(0)) {
		assert.Empty(t, complaint(call), use)
	}
}

func TestZeroValuesSayWhatIsWrong(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "tiny"))
	for use, call := range usesOfAState(env, pacman.State{}) {
		assert.Contains(t, complaint(call), "a zero State", use)
	}
	for use, call := range usesOfAState(&pacman.Env{}, env.Reset(0)) {
		assert.Contains(t, complaint(call), "zero Env", use)
	}
	assert.Contains(t, complaint(noError(func() { (*pacman.Env)(nil).Reset(0) })), "a nil or zero Env")
	_, err := pacman.New(rules.Berkeley(), &mazes.Maze{})
	require.ErrorContains(t, err, "a nil or zero Maze")
}

// Every method is called, so that a new one is held to this too.
func TestNoMethodOfAZeroValueFailsInTheRuntime(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "tiny"))
	for _, receiver := range []any{&pacman.State{}, &pacman.Observation{}, &pacman.Env{}, pacman.Model{}, env, env.Model()} {
		for method, call := range reflect.ValueOf(receiver).Methods() {
			var arguments []reflect.Value
			for argument := range call.Type().Ins() {
				if argument.Kind() == reflect.Pointer {
					arguments = append(arguments, reflect.New(argument.Elem()))
				} else {
					arguments = append(arguments, reflect.Zero(argument))
				}
			}
			assert.NotContains(t, complaint(noError(func() { call.Call(arguments) })), "runtime error", "%T.%s", receiver, method.Name)
		}
	}
}
