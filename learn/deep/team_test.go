package deep_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newTeamLearner(t testing.TB) learner {
	options := ppo.DefaultTeamOptions()
	options.Games, options.Horizon = 8, 32
	l, err := ppo.NewTeam(options)
	require.NoError(t, err)
	return l
}

func driven(t testing.TB, r pacman.Rules, ghost pacman.Behaviour, maze string) *pacman.Env {
	r.Ghosts.Team = []pacman.Behaviour{ghost}
	return game(t, r, maze)
}

func hunting(steps int, sharing agents.Sharing) learn.Options {
	return learn.Options{Steps: steps, Seed: 1, Sharing: sharing, Against: []learn.Opponent{
		{Name: "buzz", Pacman: func() (agents.Agent, error) { return greedy.New(greedy.DefaultBuzzOptions()) }},
		{Name: "random", Pacman: func() (agents.Agent, error) { return &agents.Random{}, nil }},
	}}
}

func trainedWith(t testing.TB, l learner, env *pacman.Env, options learn.Options) []byte {
	_, err := learn.Train(t.Context(), env, l, options)
	require.NoError(t, err)
	return saved(t, l, env)
}

// .ci/determinism runs this on every kernel and on other processors.
func TestPinnedTeams(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, c := range []struct {
		env     *pacman.Env
		sharing agents.Sharing
		want    string
	}{
		{driven(t, rules.PacBuzz(), ghosts.RandomWalk(), "classic"), agents.Sharing{Share: true}, "23268e44ec7130e8"},
		{driven(t, rules.Berkeley(), ghosts.Random(), "medium"), agents.Sharing{Share: true, Delay: 2}, "679be1ce33a0376d"},
	} {
		for _, cores := range []int{1, 4} {
			runtime.GOMAXPROCS(cores)
			file := trainedWith(t, newTeamLearner(t), c.env, hunting(1000, c.sharing))
			assert.Equal(t, c.want, fmt.Sprintf("%.8x", sha256.Sum256(file)))
		}
	}
}

func TestTrainingAgainstOpponentsResumesExactly(t *testing.T) {
	env, stop := driven(t, rules.PacBuzz(), ghosts.RandomWalk(), "small"), errors.New("stop")
	fleeing := learn.Options{Steps: 1200, Seed: 1, Against: []learn.Opponent{{Team: func() (*agents.Team, error) {
		return agents.NewTeam(func(int) (agents.Agent, error) { return &agents.Scripted{Behaviour: ghosts.Wanderer()}, nil }, agents.Sharing{})
	}}}}
	for name, c := range map[string]struct {
		new     func() learner
		options learn.Options
	}{
		"a team":  {func() learner { return newTeamLearner(t) }, hunting(1200, agents.Sharing{Share: true, Delay: 1})},
		"Pac-Man": {func() learner { return newLearner(t, "ppo") }, fleeing},
	} {
		want, l, options := trainedWith(t, c.new(), env, c.options), c.new(), c.options
		options.AfterEpisode = func(learn.Progress) error { return stop }
		for round := 0; options.Resume.Steps < options.Steps; round++ {
			var err error
			options.Resume, err = learn.Train(t.Context(), env, l, options)
			require.ErrorIs(t, err, stop)
			if round%2 == 0 { // otherwise the same learner goes on, though its opponents were closed
				var checkpoint bytes.Buffer
				require.NoError(t, l.WriteCheckpoint(&checkpoint))
				file := saved(t, l, env)
				l = c.new()
				require.NoError(t, learn.Load(bytes.NewReader(file), l, env.Model()))
				require.NoError(t, l.ReadCheckpoint(&checkpoint))
			}
		}
		assert.True(t, bytes.Equal(want, saved(t, l, env)), name)
	}
}

// CheckTeam also holds a ghost to the same moves in games that differ only out of its team's sight.
func TestAFrozenTeamKeepsTheContract(t *testing.T) {
	l := newTeamLearner(t)
	trainedWith(t, l, driven(t, rules.PacBuzz(), ghosts.RandomWalk(), "small"), hunting(2000, agents.Sharing{Share: true}))
	assert.NoError(t, agenttest.CheckTeam(t.Context(), func(int) (agents.Agent, error) { return l.Frozen(), nil }))
	assert.Implements(t, (*agents.Pursuer)(nil), l.Frozen())
	_, err := agents.Play(t.Context(), driven(t, rules.PacBuzz(), ghosts.RandomWalk(), "small"), &agents.Random{}, 1, agents.DriveGhost(0, l.Frozen()))
	assert.ErrorContains(t, err, "DriveTeam", "its belief would never move")
}

func TestATeamTrainsUnderEveryRuleSet(t *testing.T) {
	for _, r := range rules.All() {
		trainedWith(t, newTeamLearner(t), driven(t, r, ghosts.Random(), "classic"), hunting(600, agents.Sharing{}))
	}
}

func TestATeamLearnsToCatch(t *testing.T) {
	options := hunting(40_000, agents.Sharing{Share: true})
	options.Against, options.EvalEpisodes = options.Against[1:], 30
	r := rules.PacBuzz()
	r.Ghosts.Team, r.MaxSteps = []pacman.Behaviour{ghosts.RandomWalk()}, 30
	progress, err := learn.Train(t.Context(), fixture.Env(t, r, fixture.Maze(t, "small")), newTeamLearner(t), options)
	require.NoError(t, err)
	assert.Greater(t, progress.Curve[1].WinRate, progress.Curve[0].WinRate+0.5)
}

func TestOneSidesFileIsRefusedByTheOther(t *testing.T) {
	env := driven(t, rules.PacBuzz(), ghosts.Random(), "small")
	team, pac := trainedWith(t, newTeamLearner(t), env, hunting(8, agents.Sharing{})), trained(t, newLearner(t, "ppo"), env, 8)
	assert.ErrorContains(t, learn.Load(bytes.NewReader(team), newLearner(t, "ppo"), env.Model()), "team of ghosts, not a Pac-Man")
	assert.ErrorContains(t, learn.Load(bytes.NewReader(pac), newTeamLearner(t), env.Model()), "Pac-Man, not a team")
}
