package watchdog

import (
	"context"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Watch returns an agent that calls Beat at each move, and passes on the given
// one's values and beliefs. It is for code that has no hook for a step: a
// wrapper hides any other optional interface, so learners are never wrapped.
func (h *Heartbeat) Watch(agent agents.Agent) agents.Agent { return watchedAgent{agent, h} }

type watchedAgent struct {
	agents.Agent
	heart *Heartbeat
}

func (w watchedAgent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	w.heart.Beat()
	return w.Agent.Act(ctx, obs)
}

func (w watchedAgent) Values() agents.Values {
	if valuer, ok := w.Agent.(agents.Valuer); ok {
		return valuer.Values()
	}
	return agents.Values{}
}

func (w watchedAgent) Belief(ghost int) []float64 {
	if believer, ok := w.Agent.(agents.Believer); ok {
		return believer.Belief(ghost)
	}
	return nil
}
