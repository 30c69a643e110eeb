package config

import (
	"slices"
	"strings"

	"github.com/pacrl/pacrl/catalogue"
)

// The names that the first release had built in. Any other may be taken by a
// program written since, so it can be shadowed. Never add to these lists.
const (
	releasedAgents = "random greedy buzz logic astar minimax alphabeta expectimax deepening rulebased route mcts pomcp " +
		"value-iteration qlearning sarsa linear-q adaptive external"
	releasedGhosts = "random directional wanderer tracker blinky pinky inky clyde behind ahead direct roamer free"
)

func isIn(list, name string) bool { return slices.Contains(strings.Fields(list), name) }

// isNewAgent reports whether a name means a built-in agent that is newer than the first release.
func (c *Catalogue) isNewAgent(name string) bool {
	return !isIn(releasedAgents, name) && slices.ContainsFunc(c.builtin, named(name))
}

// isNewGhost reports whether a name means a built-in ghost that is newer than the first release.
func (c *Catalogue) isNewGhost(name string) bool {
	return !isIn(releasedGhosts, name) && slices.Contains(c.Ghosts(), name) && !c.isAddedGhost(name)
}

func named(name string) func(catalogue.Kind) bool {
	return func(k catalogue.Kind) bool { return k.Name == name }
}
