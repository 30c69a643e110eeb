package replay

import (
	"bytes"
	"context"
	"image/gif"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
)

func chasers(t *testing.T) *agents.Team {
	t.Helper()
	team, err := agents.NewTeam(func(int) (agents.Agent, error) {
		return &agents.Scripted{Behaviour: ghosts.Directional()}, nil
	}, agents.Sharing{Share: true, Delay: 1})
	require.NoError(t, err)
	return team
}

func TestAGameAgainstATeamIsRecordedAndOpensWithoutIt(t *testing.T) {
	for seed, r := range rules.All() {
		spec := rules.Spec{Base: r.Name, Ghosts: rules.Names{[]string{"random", "random-walk"}[seed%2]}}
		team := chasers(t)
		watched, err := WatchTeam(t.Context(), newEnv(t, spec, 300, "classic"), &agents.Random{}, team, uint64(seed), 0.25)
		require.NoError(t, err)
		require.NoError(t, team.Close())

		rec, err := watched.Recording(rules.Spec{Base: r.Name})
		require.NoError(t, err)
		var stored bytes.Buffer
		require.NoError(t, rec.Write(&stored))
		rec, err = record.Read(&stored)
		require.NoError(t, err)
		assert.Equal(t, spec, rec.Rules)
		assert.Contains(t, watched.setting(), "Under "+r.Name+" rules,")
		assert.Equal(t, watched.pageData(), open(t, rec).pageData(), r.Name)
	}
}

// guesser moves at random, and is sure that Pac-Man is in the cell whose number is the step, less 1.
type guesser struct {
	agents.Scripted
	belief []float64
}

func (a *guesser) Watch(_ context.Context, own *pacman.Observation, _ []pacman.Observation) error {
	a.belief = make([]float64, own.Maze().Cells())
	a.belief[(own.Steps()-1)%len(a.belief)] = 1
	return nil
}

func (a *guesser) PacmanBelief() []float64 { return a.belief }

// hunt is a game in which Pac-Man stands in a corner of the ring until he has lost two lives.
func hunt(t *testing.T, spec rules.Spec) *Game {
	t.Helper()
	team, err := agents.NewTeam(func(int) (agents.Agent, error) { return &guesser{}, nil }, agents.Sharing{})
	require.NoError(t, err)
	spec.Base, spec.Ghosts, spec.Lives = "berkeley", rules.Names{"random"}, new(2)
	g, err := WatchTeam(t.Context(), newEnv(t, spec, 50, ring), &thinker{}, team, 1, 0)
	require.NoError(t, err)
	return g
}

var corridors = rules.Spec{Sight: new(pacman.CorridorSight), GhostSight: new(pacman.CorridorSight)}

func TestEachFrameHasWhatTheTeamSawAndBelieved(t *testing.T) {
	g := hunt(t, corridors)
	data, seen := g.pageData(), 0
	assert.Equal(t, "pacman", data.Viewer)
	for i, frame := range data.Frames {
		m := &g.moments[i]
		obs := g.env.Observe(*m.board(), pacman.Ghost(0))
		assert.Equal(t, obs.Sees(m.board().Pacman()), frame.Pacman.SeenBy == 1)
		assert.Equal(t, newPageView(&obs, 0), data.Views[frame.Ghosts[0].View])
		seen += int(frame.Pacman.SeenBy)
		switch {
		case i == 0 || m.restart:
			assert.Empty(t, m.pursuit, "the team has not looked at this board")
		case m.deathFrame != nil:
			assert.Equal(t, g.moments[i-1].pursuit, m.pursuit)
		default:
			require.Len(t, m.pursuit, 1)
			assert.EqualValues(t, frame.Step-1, m.pursuit[0].cell)
		}
	}
	assert.True(t, seen > 0 && seen < len(data.Frames))
}

func TestSeenByChoosesTheViewOfAccountsAndAnimations(t *testing.T) {
	g, pictures := hunt(t, corridors), map[string]bool{}
	for viewer, caption := range map[string]string{"pacman": "What he saw", "Team": "What the team saw", "1": "What ghost 1 saw"} {
		view, err := g.SeenBy(viewer)
		require.NoError(t, err)
		assert.Contains(t, account(t, view), caption)
		assert.Regexp(t, `Caught by ghost 1 at .* The team had seen him for \d steps\.`, account(t, view))
		var stored bytes.Buffer
		require.NoError(t, view.WriteGIF(t.Context(), &stored, GIFOptions{CellSize: 8}))
		pictures[stored.String()] = true
		_, err = gif.DecodeAll(&stored)
		require.NoError(t, err)
	}
	assert.Len(t, pictures, 3)
	for _, viewer := range []string{"0", "2", "blinky", ""} {
		_, err := g.SeenBy(viewer)
		assert.ErrorContains(t, err, "a ghost's number from 1 to 1")
	}
}

func TestTheTeamsViewHidesPacmanUntilAGhostSeesHim(t *testing.T) {
	g := hunt(t, rules.Spec{GhostSight: new(pacman.CorridorSight)})
	assert.Equal(t, "team", g.pageData().Viewer, "Pac-Man's view is the true board")
	assert.Equal(t, "%%%%%%%\n%????.%\n%?%%%.%\n%....G%\n%%%%%%%\n", g.view(&g.moments[0].state).String())
	assert.Equal(t, " No ghost saw him; the team gave his cell 100.0%.", g.describePursuit(1))
	assert.Equal(t, " No ghost saw him.", g.describePursuit(0))
}

func TestOnlyDrivenGhostsWithLimitedSightHaveViews(t *testing.T) {
	scripted := record.Recording{Rules: corridors, Maze: ring, Pacman: ".", Ghosts: []string{"W"}}
	scripted.Rules.Base = "berkeley"
	for _, g := range []*Game{hunt(t, rules.Spec{}), open(t, scripted), watch(t, newEnv(t, rules.Spec{}, 5, ring), &thinker{}, 1)} {
		assert.Empty(t, g.pageData().Viewer)
		_, err := g.SeenBy("team")
		assert.ErrorContains(t, err, "the only view is pacman")
	}
}
