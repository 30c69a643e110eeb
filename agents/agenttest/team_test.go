package agenttest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

func ExampleCheckTeam() {
	err := agenttest.CheckTeam(context.Background(), func(int) (*agents.Scripted, error) {
		return &agents.Scripted{Behaviour: ghosts.Directional()}, nil
	})
	fmt.Println(err)
	// Output: <nil>
}

func (a *flawed) PacmanBelief() []float64 { return a.Belief(0) }

func TestCheckTeamFindsEachFault(t *testing.T) {
	for fault, message := range map[string]string{
		"memory": "after another episode",
		"panic":  "panic: boom",
		"walls":  "cannot move N",
		"values": "a value for the illegal move",
		"belief": "about Pac-Man must be",
	} {
		err := agenttest.CheckTeam(t.Context(), func(int) (*flawed, error) { return &flawed{fault: fault}, nil })
		assert.ErrorContains(t, err, message, fault)
	}
}

// noter lets the cell in which it last saw Pac-Man choose its move.
type noter struct{ note *mazes.Cell }

func (a noter) Start(context.Context, agents.Episode) error {
	*a.note = 0
	return nil
}

func (a noter) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if obs.Pacman() != mazes.NoCell {
		*a.note = obs.Pacman() + 1
	}
	return obs.Legal().Pick(uint32(*a.note) * 0x9e3779b9), nil
}

func TestCheckTeamFindsGhostsThatShareMemory(t *testing.T) {
	assert.NoError(t, agenttest.CheckTeam(t.Context(), func(int) (noter, error) { return noter{new(mazes.Cell)}, nil }))

	common := new(mazes.Cell)
	err := agenttest.CheckTeam(t.Context(), func(int) (noter, error) { return noter{common}, nil })
	assert.ErrorContains(t, err, "differ only out of its sight")
	assert.ErrorContains(t, err, "Delay:2", "to know sooner than the delay allows is a fault too")
}
