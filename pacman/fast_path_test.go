package pacman_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Step has a fast path that TakeTurn and the Model do not use.
func TestStepIsTheSameAsTakingTurns(t *testing.T) {
	eachRandomGame(t, 1500, func(g randomGame) {
		g.steps(func(s pacman.State, move mazes.Move, want pacman.State, wantResult pacman.Result) {
			world, reward := s.World, 0
			for {
				require.True(t, g.Model().Turn(&world) == pacman.Pacman || g.Model().Odds(&world)[move] > 0)
				g.Model().Apply(&world, move)
				result, err := g.TakeTurn(&s, move)
				require.NoError(t, err)
				if reward += result.Reward; g.Model().Turn(&s.World) == pacman.Pacman {
					result.Reward = reward
					require.Equal(t, wantResult, result)
					break
				}
				move = g.GhostMove(&s)
			}
			require.Equal(t, fingerprint(&want.World), fingerprint(&s.World))
			require.Equal(t, fingerprint(&want.World), fingerprint(&world))
		})
	})
}

// playBothWays plays on for some steps by Step and by TakeTurn, and returns the first difference.
func playBothWays(env *pacman.Env, seed uint64, steps int) error {
	random := dice.New(seed)
	s := env.Reset(seed)
	for step := range steps {
		move, turns := mazes.Move(random.IntN(5)), s
		env.StepInPlace(&s, move)
		for first := true; first || env.Model().Turn(&turns.World) != pacman.Pacman; first, move = false, env.GhostMove(&turns) {
			if _, err := env.TakeTurn(&turns, move); err != nil {
				return err
			}
		}
		if s.Done() != turns.Done() || fastDiffers(&s.World, &turns.World) {
			return fmt.Errorf("step %d gives %s, and its turns give %s", step, fingerprint(&s.World), fingerprint(&turns.World))
		}
		if s.Done() {
			s = env.Reset(random.Uint64())
		}
	}
	return nil
}

// fastDiffers compares fingerprints only where the quicker test fails, as it may for worlds with many items.
func fastDiffers(a, b *pacman.World) bool { return *a != *b && fingerprint(a) != fingerprint(b) }

// A game remembers its policies' answers only after long play, and all of its users share them.
func TestRememberedAnswersChangeNoGame(t *testing.T) {
	check := func(env *pacman.Env, steps int) {
		var wg sync.WaitGroup
		for seed := range uint64(2) {
			wg.Go(func() { assert.NoError(t, playBothWays(env, seed, steps), env.Model().Rules().Name) })
		}
		wg.Wait()
	}
	eachRandomGame(t, 150, func(g randomGame) { check(g.Env, 1500) })
	for _, r := range rules.All() {
		check(fixture.Env(t, r, fixture.Maze(t, "small")), 30_000)
	}
	// The tables leave tunnels out, though a ghost that may turn back has a choice there.
	tunnel := fixture.Maze(t, "%%%%%%%%%", "%%%_G_%%%", "____%____", "%%%___%%%", "%%%%%%%%%", "%%%P_.%%%", "%%%%%%%%%")
	for seed := range uint64(20) {
		random := dice.New(seed)
		policy := randomPolicy(random, false)
		policy.Wander, policy.Remember = nil, nil
		r := plainRules(pacman.Behaviour{Reverses: true, IgnoresPacmanHeading: true, New: func(pacman.Setting) pacman.Policy { return policy }})
		r.Paces[0].Tunnel, r.MaxSteps = 2, 50
		check(fixture.Env(t, r, tunnel), 1500)
	}
}

func TestAPolicyIsAskedLessOnceItsAnswersAreKept(t *testing.T) {
	for _, onArrival := range []bool{false, true} {
		asked := 0
		team := pacman.Behaviour{Name: "counted", Reverses: true, New: func(pacman.Setting) pacman.Policy {
			return pacman.Policy{ChoosesOnArrival: onArrival, Choose: func(pacman.View) mazes.Moves { asked++; return 0x0f }}
		}}
		env := fixture.Env(t, plainRules(team), fixture.Maze(t, "%%%%%%%%", "%P.%G  %", "%%%%%%%%"))
		s := env.Reset(0)
		play(t, env, &s, strings.Repeat(".", 2000))
		asked = 0
		play(t, env, &s, strings.Repeat(".", 2000))
		assert.Equal(t, 4000, s.Steps())
		assert.Zero(t, asked)
	}
}

// fastPathFields sorts the fields of the rules, and of a ghost's policy, by why
// the fast path is right whatever their value.
var fastPathFields = map[string]string{
	"func excluded turns it off": `
		Ghosts.CornerDelay Ghosts.Elroy Paces.Tunnel Paces.Hurry.ItemsLeft Paces.Hurry.Period Policy.Remember
		Lockstep.Enabled Lockstep.PacmanHeading Lockstep.Starts.Move Lockstep.Starts.Reversals Lockstep.RevivedMove
		Lockstep.SpeedUp Lockstep.AngerAt Lockstep.PenaltyAfter Lockstep.PenaltyEvery Lockstep.MaxScore`,
	"it is built into the tables or periods": `
		Board.OpenDoors Ghosts.Sight Ghosts.Ties Ghosts.NoUp Ghosts.LevelSpeedUp Paces.Ghosts
		Ghosts.Team.Reverses Ghosts.Team.Stops Ghosts.Team.New Policy.Wander Policy.ChoosesOnArrival`,
	"it matters only when a policy is asked, which the general path does": `
		Policy.Choose Policy.Weigh Ghosts.Team.ReadsLeader Ghosts.PacBotTargets Fright.RevivedScatter`,
	"it matters only to a ghost that is scared, waiting, eaten or reversing": `
		Fright.Unit Fright.HalfSteps Fright.Reverses Fright.Avoids Fright.IgnoresNoUp
		House.ReleaseAfterDeath House.Respawn House.RespawnDelay
		Paces.Scared Paces.Eyes Paces.Fright Paces.Schedule Paces.Release Paces.ReleaseIdle`,
	"no ghost's move reads it": `
		Name TicksPerSecond Lives Levels MaxSteps Ghosts.Team.Name Ghosts.Team.IgnoresPacmanHeading House.ReleaseEvery
		Scores.Step Scores.Pellet Scores.PowerPellet Scores.Ghosts Scores.Clear Scores.Death Scores.ExtraLifeAt
		Board.PowerPelletsCount Board.LastPelletSaves Board.PelletsEverywhere Board.StartWest Board.FruitAfter Board.FruitLasts
		Pacman.Sight Pacman.Sensor Pacman.KeepsGoing Pacman.PelletDelay Pacman.PowerPelletDelay
		Paces.Pacman Paces.PacmanPowered Paces.Fruit`,
}

// fieldValues holds the values that each field has been seen with, by its path.
type fieldValues map[string]map[string]bool

func (seen fieldValues) add(path string, v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			seen.add(strings.TrimPrefix(path+"."+field.Name, "."), value)
		}
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct:
		if v.Len() == 0 { // so that its fields are listed
			seen.add(path, reflect.Zero(v.Type().Elem()))
		} else {
			seen.add(path, v.Index(0))
		}
	case seen[path] == nil:
		seen[path] = map[string]bool{fmt.Sprint(v): true}
	default:
		seen[path][fmt.Sprint(v)] = true
	}
}

func TestEveryRuleIsClassifiedForTheFastPath(t *testing.T) {
	seen, random := fieldValues{}, dice.New(0)
	for range 200 {
		seen.add("", reflect.ValueOf(randomRules(random)))
		seen.add("Policy", reflect.ValueOf(randomPolicy(random, true)))
	}
	classified := strings.Fields(strings.Join(slices.Collect(maps.Values(fastPathFields)), " "))
	assert.ElementsMatch(t, classified, slices.Collect(maps.Keys(seen)),
		"list each field in fastPathFields; if it can change a walking ghost's move, handle it in func excluded, "+
			"and if it can change a usual step, in the kernel or func kernelWay")
	for field, values := range seen {
		assert.Greater(t, len(values), 1, "the property tests never vary %s: add it to randomRules or randomPolicy", field)
	}
}
