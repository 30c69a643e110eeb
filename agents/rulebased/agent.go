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
	senses senses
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
	a.senses.team, a.senses.level = rules.Ghosts.Team, -1
	a.now = situation{senses: &a.senses, keepsGoing: rules.Pacman.KeepsGoing, ties: [4]mazes.Move{mazes.North, mazes.East, mazes.South, mazes.West}}
	copy(a.now.ties[:], rules.Ghosts.Ties)
	return episode.NeedPacman("a rule-based agent (a ghost's rules make a behaviour, with NewGhost)")
}

// Act plays the move of the most salient rule that fires, or else any legal move.
func (a *Agent) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if a.random == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	a.senses.observe(&obs)
	a.now.maze, a.now.cell, a.now.heading, a.now.legal = obs.Maze(), obs.Cell(), obs.Heading(), obs.Legal()
	a.last = a.base.decide(&a.now)
	return a.last.moves.Pick(a.random.Uint32()), nil
}

// Values returns the highest salience with which each move was proposed at the last turn.
func (a *Agent) Values() agents.Values { return a.last.saliences }

// Rule returns the name of the rule that chose the last move, or "" if none
// fired. A rule with no name goes by its place, as in "rules[2]".
func (a *Agent) Rule() string { return a.last.rule }

func pacmanFacts() map[string]term {
	return map[string]term{
		"score":              count(func(s *situation) int { return s.senses.obs.Score() }),
		"lives":              count(func(s *situation) int { return s.senses.obs.Lives() }),
		"level":              count(func(s *situation) int { return s.senses.obs.Level() + 1 }),
		"steps":              count(func(s *situation) int { return s.senses.obs.Steps() }),
		"power":              count(func(s *situation) int { return s.senses.obs.PowerSteps() }),
		"pellets_left":       count(func(s *situation) int { return s.senses.obs.PelletsLeft() }),
		"power_pellets_left": count(func(s *situation) int { return s.senses.obs.PowerPelletsLeft() }),

		"ghost.distance":   count(func(s *situation) int { return s.senses.nearestGhost(s.cell).steps }),
		"ghost.dx":         count(func(s *situation) int { return s.offset(s.senses.nearestGhost(s.cell).cell).X }),
		"ghost.dy":         count(func(s *situation) int { return s.offset(s.senses.nearestGhost(s.cell).cell).Y }),
		"ghost.unseen_for": count(func(s *situation) int { return s.senses.unseenFor }),
		"prey.distance":    count(func(s *situation) int { return s.senses.nearestPrey(s.cell).steps }),
		"prey.dx":          count(func(s *situation) int { return s.offset(s.senses.nearestPrey(s.cell).cell).X }),
		"prey.dy":          count(func(s *situation) int { return s.offset(s.senses.nearestPrey(s.cell).cell).Y }),

		"move.visits":                count(func(s *situation) int { return int(s.senses.visits[s.target()]) }),
		"move.ghost_distance":        count(func(s *situation) int { return s.senses.nearestGhost(s.target()).steps }),
		"move.prey_distance":         count(func(s *situation) int { return s.senses.nearestPrey(s.target()).steps }),
		"move.fruit_distance":        count(func(s *situation) int { return s.distance(s.target(), s.senses.fruit()) }),
		"move.pellet_distance":       count(func(s *situation) int { return s.senses.stepsTo(mazes.Pellet, s.step()) }),
		"move.power_pellet_distance": count(func(s *situation) int { return s.senses.stepsTo(mazes.PowerPellet, s.step()) }),
		"move.safe_steps":            count(func(s *situation) int { return s.senses.escape(s.step()).safeSteps }),
		"move.refuge_distance":       count(func(s *situation) int { return s.senses.escape(s.step()).refuge }),
	}
}
