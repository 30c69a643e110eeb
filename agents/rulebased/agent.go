package rulebased

import (
	"context"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Agent plays Pac-Man by a rule file, under any rule set and sight.
type Agent struct {
	base   *ruleBase
	random *rand.Rand
	memory memory
	now    situation
	last   decision
}

// New returns an agent, or an error that names the line at fault.
func New(options Options) (*Agent, error) {
	base, err := options.load(pacmanRole())
	if err != nil {
		return nil, err
	}
	return &Agent{base: base}, nil
}

// Start begins an episode with an empty memory.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	rules := episode.Model.Rules()
	a.random, a.last = dice.New(episode.Seed), decision{}
	a.memory.team, a.memory.level = rules.Ghosts.Team, -1
	a.memory.pellets.Reset()
	a.now = situation{memory: &a.memory, keepsGoing: rules.Pacman.KeepsGoing, ties: [4]mazes.Move{mazes.North, mazes.East, mazes.South, mazes.West}}
	copy(a.now.ties[:], rules.Ghosts.Ties)
	return episode.NeedPacman("a rule-based agent (a ghost's rules make a behaviour, with NewGhost)")
}

// Act plays the move of the most salient rule that fires, or else any legal move.
func (a *Agent) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if a.random == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	a.memory.observe(&obs)
	a.now.maze, a.now.cell, a.now.heading, a.now.legal = obs.Maze(), obs.Cell(), obs.Heading(), obs.Legal()
	a.last = a.base.decide(&a.now)
	return a.last.moves.Pick(a.random.Uint32()), nil
}

// Values returns the highest salience with which each move was proposed at the last turn.
func (a *Agent) Values() agents.Values { return a.last.saliences }

// Rule returns the name of the rule that chose the last move, or "" if none
// fired. A rule with no name goes by its place, as in "rules[2]".
func (a *Agent) Rule() string { return a.last.rule }
