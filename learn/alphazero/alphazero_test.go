package alphazero

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/internal/torchtest"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestUpdatesMatchPyTorch(t *testing.T) {
	options := DefaultOptions()
	options.Options, options.Epochs = torchtest.Options(), torchtest.Updates
	l, err := New(options)
	require.NoError(t, err)
	torchtest.Check(t, l.Learner, l.trainer, func(steps []torchtest.Step, _ *nn.Network) error {
		for _, s := range steps {
			l.examples = append(l.examples, example{Decision: s.Decision()})
		}
		setValueTargets(l.examples, torchtest.Lambda)
		return l.fit(t.Context())
	})
}

// blindSearch plays the first move with a network of zeros, so all that it finds is the search's.
func blindSearch(t *testing.T, r pacman.Rules, rows ...string) (mazes.Move, *node) {
	env := fixture.Env(t, r, fixture.Maze(t, rows...))
	net, err := nn.New(input.Window().Size(nil), 2)
	require.NoError(t, err)
	options := DefaultOptions()
	options.Simulations, options.Exploration, options.DeathCost, options.StepWeight, options.Gamma = 1500, 10, 0, 1, 1
	a := &agent{search: search{options: &options, network: deep.NewPredictor(input.Window(), net)}}
	require.NoError(t, a.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 1)))
	move, err := a.Act(t.Context(), env.Observe(env.Reset(1), pacman.Pacman))
	require.NoError(t, err)
	return move, a.search.nodes[0]
}

func TestTheSearchFindsAWin(t *testing.T) {
	move, root := blindSearch(t, rules.Berkeley(), "%%%%%%%%", "%.  P  %", "%%%%%%%%")
	assert.Equal(t, mazes.West, move)
	assert.InEpsilon(t, 507.0/200, root.value, 0.02)
}

func TestTheSearchAveragesOverTheGhostsOdds(t *testing.T) {
	for _, sight := range []pacman.Sight{pacman.FullSight, pacman.CorridorSight} {
		r := rules.Berkeley()
		r.Pacman.Sight = sight
		// One of the ghost's three moves catches Pac-Man on the first pellet. Otherwise he wins with the next.
		_, root := blindSearch(t, r,
			"%%%%%",
			"%P..%",
			"%%G %",
			"%% %%",
			"%%%%%")
		east := root.edges[0]
		assert.InDelta(t, (2.0/3*518-1.0/3*491)/200, east.q, 0.25, sight)
		assert.Len(t, east.outcomes, 3)
	}
}
