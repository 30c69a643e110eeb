package replay

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
)

// ring hides its ghost from Pac-Man's corridors at the start.
const ring = "%%%%%%%\n%P....%\n%.%%%.%\n%....G%\n%%%%%%%\n"

func newEnv(t *testing.T, spec rules.Spec, maxSteps int, namesOrTexts ...string) *pacman.Env {
	t.Helper()
	r, err := spec.Rules()
	require.NoError(t, err)
	r.MaxSteps = maxSteps
	levels := make([]*mazes.Maze, len(namesOrTexts))
	for i, source := range namesOrTexts {
		levels[i] = fixture.Maze(t, source)
	}
	return fixture.Env(t, r, levels...)
}

func watch(t *testing.T, env *pacman.Env, agent agents.Agent, seed uint64) *Game {
	t.Helper()
	g, err := Watch(t.Context(), env, agent, seed)
	require.NoError(t, err)
	return g
}

func open(t *testing.T, rec record.Recording) *Game {
	t.Helper()
	g, err := Open(t.Context(), rec)
	require.NoError(t, err)
	return g
}

func account(t *testing.T, g *Game) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, g.WriteText(&text))
	return text.String()
}

// thinker stands still. Its value for that is the step plus worth, and it
// believes the ghost to be in the cell whose number is the step.
type thinker struct {
	worth  float64
	failAt int
	step   int
	belief []float64
}

func (*thinker) Start(context.Context, agents.Episode) error { return nil }

func (a *thinker) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if a.step = obs.Steps(); a.step+1 == a.failAt {
		return mazes.Stop, errors.New("out of ideas")
	}
	a.belief = append(a.belief[:0], make([]float64, obs.Maze().Cells())...)
	a.belief[a.step%len(a.belief)] = 1
	return mazes.Stop, nil
}

func (a *thinker) Values() (values agents.Values) {
	values.Set(mazes.Stop, float64(a.step)+a.worth)
	return values
}

func (a *thinker) Belief(int) []float64 { return a.belief }

func TestWatchingAndItsRecordingGiveThePlayedGame(t *testing.T) {
	for _, r := range rules.All() {
		spec := rules.Spec{Base: r.Name, Lives: new(3)}
		env := newEnv(t, spec, 300, "small")
		want, err := agents.Play(t.Context(), env, &agents.Random{}, 7)
		require.NoError(t, err)
		watched := watch(t, env, &agents.Random{}, 7)
		assert.Equal(t, want, watched.Last(), r.Name)

		rec, err := record.New(spec, env, 7, watched.Moves())
		require.NoError(t, err)
		assert.Equal(t, watched.pageData(), open(t, rec).pageData(), r.Name)
	}
}

func TestEachDeathShowsPacmanWithHisKiller(t *testing.T) {
	for _, r := range rules.All() {
		env, deaths := newEnv(t, rules.Spec{Base: r.Name, Lives: new(4)}, 500, "medium"), 0
		for seed := range uint64(20) {
			g := watch(t, env, &agents.Random{}, seed)
			for i, m := range g.moments {
				death := m.state.Events()
				require.Equal(t, death.Died && !m.restart, m.deathFrame != nil)
				if m.deathFrame == nil {
					continue
				}
				deaths++
				require.Equal(t, death.DeathCell, m.deathFrame.Pacman())
				require.Equal(t, death.DeathCell, m.deathFrame.Ghost(int(death.Killer)).Cell)
				require.NotNil(t, g.moments[i-1].next, "the fatal move")
			}
		}
		assert.Greater(t, deaths, 20, r.Name)
	}
}

func TestTheAccountSaysWhatHeKnew(t *testing.T) {
	g := watch(t, newEnv(t, rules.Spec{Ghosts: rules.Names{"direct"}, GhostSight: new(pacman.FullSight)}, 0, ring), &thinker{worth: 0.5}, 0)
	g.Title = "A short life"
	assert.Equal(t, `A short life
Under modified pacbuzz rules (ghosts: [direct], ghost_sight: full), sight corridor, seed 0.
Lost after 6 steps with a score of 0 and 10 pellets left.

Step 6: Caught by ghost 1 (direct) at [1, 1] after choosing to stop. He had seen it for 4 steps.
His values:  stop 5.5
Step 5        What he saw
%%%%%%%       %%%%%%%
%PG...%       %PG...%
%.%%%.%       %.%%%?%
%.... %       %.????%
%%%%%%%       %%%%%%%
`, account(t, g))

	ambush := record.Recording{Rules: rules.Spec{Ghosts: rules.Names{"free"}}, Maze: "%%%%%\n%P..%\n%.G.%\n%%%%%\n", Pacman: "E", Ghosts: []string{"N"}}
	assert.Contains(t, account(t, open(t, ambush)), "at [2, 1] after choosing east. It was out of his sight.")
}

func TestAGameThatStopsEarlyIsKept(t *testing.T) {
	g, err := Watch(t.Context(), newEnv(t, rules.Spec{}, 0, ring), &thinker{failAt: 3}, 0)
	require.ErrorContains(t, err, "step 3: out of ideas")
	assert.Contains(t, account(t, g), "Unfinished after 2 steps")
	assert.Contains(t, account(t, g), "The game stopped early: step 3: out of ideas.")

	g, err = Watch(t.Context(), newEnv(t, rules.Spec{}, 0, ring), struct{ *thinker }{}, 0)
	require.ErrorContains(t, err, "step 1: the agent panicked")
	assert.Contains(t, account(t, g), "panicked")

	g, err = Open(t.Context(), record.Recording{Maze: ring, Pacman: "EEE", Ghosts: []string{"W"}})
	require.ErrorContains(t, err, "run out")
	assert.Len(t, g.Moves(), 1)

	g, err = Open(t.Context(), record.Recording{Maze: "%%%\n"})
	require.ErrorContains(t, err, "maze 1")
	assert.Nil(t, g)
}

func TestAnEndlessGameIsCutOff(t *testing.T) {
	g, err := Watch(t.Context(), newEnv(t, rules.Spec{Ghosts: rules.Names{}}, 0, ring), &thinker{}, 0)
	require.ErrorIs(t, err, ErrTooLong)
	assert.Len(t, g.Moves(), MaxSteps)
	assert.ErrorContains(t, g.WriteGIF(t.Context(), nil, GIFOptions{}), "at most 5000 steps")
}

func TestCancellingStopsTheWork(t *testing.T) {
	rec := record.Recording{Maze: ring, Pacman: "EE"}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Open(ctx, rec)
	require.ErrorIs(t, err, context.Canceled)
	assert.ErrorIs(t, open(t, rec).WriteGIF(ctx, nil, GIFOptions{}), context.Canceled)
}

func TestAClipShowsAPartOfTheSameGame(t *testing.T) {
	g := open(t, record.Recording{Rules: rules.Spec{Ghosts: rules.Names{}}, Maze: ring, Pacman: "EEEESSWWWWN"})
	clip, err := g.Clip(2, 4)
	require.NoError(t, err)
	assert.Contains(t, account(t, clip), "Steps 2 to 4 are shown.\nWon after 11 steps")
	assert.Equal(t, g.Moves(), clip.Moves())
	data := clip.pageData()
	assert.Len(t, data.Frames, 3)
	assert.Equal(t, "%   ..%", data.Boards[0].Cells[7:14], "what was eaten before stays eaten")

	whole, err := g.Clip(0, 1000)
	require.NoError(t, err)
	assert.Equal(t, account(t, g), account(t, whole))
	assert.NotContains(t, account(t, g), "shown")

	for want, steps := range map[string][2]int{"no step 12": {12, 20}, "no step -1": {-1, 3}, "before the first": {3, 2}} {
		_, err := g.Clip(steps[0], steps[1])
		assert.ErrorContains(t, err, want)
	}
}

func TestAClipMayStartAtADeath(t *testing.T) {
	g := open(t, record.Recording{Rules: rules.Spec{Base: "berkeley", Lives: new(2)}, Maze: "%%%%%%\n%.P.G%\n%%%%%%\n", Pacman: "EW"})
	clip, err := g.Clip(1, 1)
	require.NoError(t, err)
	assert.Contains(t, account(t, clip), "Step 1: Caught by ghost 1 (random) at [3, 1].")
	assert.Len(t, clip.pageData().Events, 1)
}
