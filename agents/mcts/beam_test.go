package mcts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/mcts"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// The monster uses no dice, so this plays every game that there is.
func TestTheDroolsGameCannotBeWon(t *testing.T) {
	model := fixture.Env(t, rules.Drools(), fixture.Maze(t, "drools")).Model()
	queue, seen, best, topRow := []pacman.World{model.Start()}, map[string]bool{}, 0, 99
	seen[string(queue[0].AppendKey(nil))] = true
	for i := 0; i < len(queue); i++ {
		for move := range model.Legal(&queue[i]).All() {
			w := queue[i]
			for model.Apply(&w, move); model.Turn(&w) != pacman.Pacman; {
				replies := model.Odds(&w).Possible()
				require.Equal(t, 1, replies.Len())
				model.Apply(&w, replies.First())
			}
			require.NotEqual(t, pacman.Won, w.Outcome())
			cell := w.Pacman()
			if w.Events().Died {
				cell = w.Events().DeathCell
			}
			best, topRow = max(best, w.Score()), min(topRow, w.Maze().Point(cell).Y)
			if key := string(w.AppendKey(nil)); !w.Over() && !seen[key] {
				queue, seen[key] = append(queue, w), true
			}
		}
	}
	assert.Equal(t, []int{7795, 19, 6}, []int{len(queue), best, topRow})
}

func TestTheBeamOutwitsFasterGhosts(t *testing.T) {
	r := rules.PacBot()
	r.Lives, r.Paces[0].Ghosts, r.Paces[0].Fright = 1, []int{5}, 0
	outcome := func(beam mcts.When) pacman.Outcome {
		options := withBudget(200)
		options.Beam = beam
		end, _ := play(t, newMCTS(t, options), r, fixture.Maze(t, "classic"), 0)
		return end.Outcome()
	}
	assert.Equal(t, pacman.Won, outcome(mcts.Always))
	assert.Equal(t, pacman.Lost, outcome(mcts.Auto))
}

func TestAGameThatCannotBeWonStillEnds(t *testing.T) {
	options := withBudget(50)
	options.Beam, options.Patience = mcts.Always, 30
	end, _ := play(t, newMCTS(t, options), rules.Drools(), fixture.Maze(t, "drools"), 0)
	assert.Equal(t, pacman.Lost, end.Outcome())
	assert.Greater(t, end.Steps(), 2*options.Patience)
}

func TestTheBeamLeavesRandomGhostsToTheTree(t *testing.T) {
	r := rules.Berkeley()
	r.Ghosts.Team = []pacman.Behaviour{ghosts.Free()}
	env, options := fixture.Env(t, r, fixture.Maze(t, "small")), withBudget(30)
	want := firstValues(t, newMCTS(t, options), env)
	options.Beam = mcts.Always
	assert.Equal(t, want, firstValues(t, newMCTS(t, options), env))
}

// A robot does not always go where it was told.
func TestALineIsDroppedWhenTheGameLeavesIt(t *testing.T) {
	r := rules.PacBot2()
	r.Levels = 1
	env, agent := fixture.Env(t, r, fixture.Maze(t, "pacbot2")), newMCTS(t, withBudget(60))
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	state := env.Reset(0)
	for !state.Done() && state.Steps() < 2000 {
		move, err := agent.Act(t.Context(), env.Observe(state, pacman.Pacman))
		require.NoError(t, err)
		if state.Steps() < 20 && state.Steps()%3 == 1 {
			move = mazes.Stop
		}
		env.StepInPlace(&state, move)
	}
	assert.Equal(t, pacman.Won, state.Outcome())
	assert.Equal(t, r.Lives, state.Lives())
	assert.Greater(t, state.Score(), 10_000)
}

func TestAutoIsOnOnlyInLockstep(t *testing.T) {
	for _, r := range rules.All() {
		r.Pacman.Sight, r.MaxSteps = pacman.FullSight, 30
		game := func(when mcts.When) (values []agents.Values) {
			options := withBudget(10)
			options.Beam, options.Speeds = when, when
			agent := newMCTS(t, options)
			_, err := agents.Play(t.Context(), fixture.Env(t, r, fixture.Maze(t, "classic")), agent, 0, agents.OnStep(func(agents.Step) error {
				values = append(values, agent.Values())
				return nil
			}))
			require.NoError(t, err)
			return values
		}
		want := mcts.Never
		if r.Name == "pacbot2" {
			want = mcts.Always
		}
		assert.Equal(t, game(want), game(""), r.Name)
	}
}
