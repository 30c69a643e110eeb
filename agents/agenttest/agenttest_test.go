package agenttest_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

func ExampleCheck() {
	err := agenttest.Check(context.Background(), func() (*agents.Random, error) { return &agents.Random{}, nil })
	fmt.Println(err)
	// Output: <nil>
}

// flawed plays at random, with one fault.
type flawed struct {
	agents.Random
	fault    string
	episodes uint64
}

func (a *flawed) Start(ctx context.Context, episode agents.Episode) error {
	switch a.episodes++; a.fault {
	case "memory":
		episode.Seed += a.episodes
	case "needs sight":
		if err := episode.NeedFullSight("flawed"); err != nil {
			return err
		}
	}
	return a.Random.Start(ctx, episode)
}

func (a *flawed) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	switch a.fault {
	case "panic":
		panic("boom")
	case "walls":
		return mazes.North, nil
	}
	return a.Random.Act(ctx, obs)
}

func (a *flawed) Values() (values agents.Values) {
	if a.fault == "values" {
		values.Set(mazes.Stop, math.NaN())
	}
	return values
}

func (a *flawed) Belief(int) []float64 {
	if a.fault == "belief" {
		return []float64{0.5}
	}
	return nil
}

func TestCheckFindsEachFault(t *testing.T) {
	for fault, message := range map[string]string{
		"memory": "after another episode",
		"panic":  "panic: boom",
		"walls":  "not among the legal moves",
		"values": "NaN",
		"belief": "sum to 0.5",
	} {
		err := agenttest.Check(t.Context(), func() (*flawed, error) { return &flawed{fault: fault}, nil })
		assert.ErrorContains(t, err, message, fault)
	}
}

func TestAnAgentMayRefuseLimitedSight(t *testing.T) {
	assert.NoError(t, agenttest.Check(t.Context(), func() (*flawed, error) { return &flawed{fault: "needs sight"}, nil }))
}
