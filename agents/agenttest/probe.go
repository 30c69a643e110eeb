package agenttest

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// probe stands between a team and a ghost's agent. It logs what the agent is shown and does.
type probe struct {
	agents.Agent
	log []entry
}

// entry is one call of Watch or Act.
type entry struct {
	step  int
	shown string
	move  mazes.Move
}

func (p *probe) Start(ctx context.Context, episode agents.Episode) error {
	p.log = nil
	return p.Agent.Start(ctx, episode)
}

func (p *probe) Watch(ctx context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	shown := "watch " + inSight(own)
	for i := range shared {
		shown += inSight(&shared[i])
	}
	p.log = append(p.log, entry{own.Steps(), shown, mazes.Stop})
	watcher, ok := p.Agent.(agents.Watcher)
	if !ok {
		return nil
	}
	if err := watcher.Watch(ctx, own, shared); err != nil {
		return err
	}
	return p.checkBelief(own)
}

func (p *probe) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	move, err := p.Agent.Act(ctx, obs)
	if err != nil {
		return move, err
	}
	p.log = append(p.log, entry{obs.Steps(), inSight(&obs), move})
	return move, errors.Join(checkValues(p.Agent, &obs), p.checkBelief(&obs))
}

func (p *probe) Close() error { return closeAgent(p.Agent) }

func (p *probe) checkBelief(obs *pacman.Observation) error {
	if pursuer, ok := p.Agent.(agents.Pursuer); ok {
		return checkBelief(pursuer.PacmanBelief(), pacman.Pacman, obs.Maze())
	}
	return nil
}

// inSight describes the public facts and what lies in the viewer's sight. It does not
// trust the observation to have hidden the rest, so a leak there fails the check too.
func inSight(obs *pacman.Observation) string {
	var text strings.Builder
	fmt.Fprintln(&text, obs.Steps(), obs.Tick(), obs.Level(), obs.Score(), obs.Lives(), obs.Power(), obs.Fruit(),
		obs.PelletsLeft(), obs.PowerPelletsLeft(), obs.Scattering(), obs.Events())
	if obs.Sees(obs.Pacman()) {
		fmt.Fprintln(&text, pacman.Pacman, obs.Pacman(), obs.Heading())
	}
	for i := range obs.Ghosts() {
		if obs.Sees(obs.Ghost(i).Cell) {
			fmt.Fprintln(&text, i, obs.Ghost(i))
		}
	}
	for cell := range obs.Items() {
		if obs.Sees(cell) {
			fmt.Fprint(&text, cell, " ")
		}
	}
	return text.String()
}
