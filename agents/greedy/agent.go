// Package greedy plays Pac-Man as the pacBuzz applet does: it scores each
// corridor by the pellets and ghosts in it, and takes the best.
package greedy

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Agent is the corridor scorer. It plays Pac-Man under any rules and sight.
type Agent struct {
	options Options
	random  *rand.Rand
	values  agents.Values
	walking mazes.Move
	level   int
	eaten   []bool
}

// New returns an agent, or an error that names the option at fault.
func New(options Options) (*Agent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	options.GhostCosts = slices.Clone(options.GhostCosts)
	return &Agent{options: options}, nil
}

// Start begins an episode with an empty memory.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	a.random, a.walking, a.level = dice.New(episode.Seed), mazes.Stop, -1
	return episode.NeedPacman("greedy")
}

// Values returns the scores behind the last move.
func (a *Agent) Values() agents.Values { return a.values }

// Act scores the corridors and picks one.
func (a *Agent) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	maze, here := obs.Maze(), obs.Cell()
	if obs.Level() != a.level {
		a.level, a.eaten = obs.Level(), make([]bool, maze.Cells())
	}
	a.eaten[here] = true
	a.values = agents.Values{}
	exits, danger, food := maze.Exits(here), mazes.Stop, false
	for move := range exits.All() {
		score := 0.0
		for cell, d := maze.Next(here, move), 1; cell != mazes.NoCell && cell != here; cell, d = maze.Next(cell, move), d+1 {
			if obs.Item(cell) != mazes.Empty {
				score, food = score+a.options.PelletValue/(1+float64(a.options.Discount*float64(d))), true
			}
			for i := range obs.Ghosts() {
				if g := obs.Ghost(i); g.Cell == cell && g.Dangerous() {
					score, danger = score-a.options.ghostCost(i), min(danger, move)
				}
			}
		}
		a.values.Set(move, score)
	}
	choice, walking := a.values.Best(), a.walking
	a.walking = mazes.Stop
	switch {
	case danger != mazes.Stop && a.options.Flight:
		choice = firstOpen(exits, mazes.Only(danger.Reverse()), exits.Without(danger))
	case danger != mazes.Stop || food:
	case a.options.Fallback == WallWalk:
		h := obs.Heading()
		choice = firstOpen(exits, mazes.Only(h.Right()), mazes.Only(h), mazes.Only(h.Left()))
	case a.options.Fallback == BreadthFirst:
		nearest := mazes.Unreachable
		for move := range exits.All() {
			for _, cell := range append(maze.Pellets(), maze.PowerPellets()...) {
				if d := maze.Distance(maze.Next(here, move), cell); !a.eaten[cell] && d < nearest {
					nearest, choice = d, mazes.Only(move)
				}
			}
		}
	default:
		a.walking = firstOpen(exits, mazes.Only(walking), exits.Without(obs.Heading().Reverse())).Pick(a.random.Uint32())
		return a.walking, nil
	}
	return choice.Pick(a.random.Uint32()), nil
}

// firstOpen returns the exits among the first of the wishes that has any, or else all.
func firstOpen(exits mazes.Moves, wishes ...mazes.Moves) mazes.Moves {
	for _, wish := range wishes {
		if open := wish & exits; open != 0 {
			return open
		}
	}
	return exits
}
