package config

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/catalogue"
	"github.com/pacrl/pacrl/catalogue/builtin"
	"github.com/pacrl/pacrl/pacman"
)

func define(name string) catalogue.Kind {
	return catalogue.Define(name, "", func() struct{} { return struct{}{} }, func(struct{}) (*agents.Random, error) { return new(agents.Random), nil })
}

func TestBadAdditionsAreRefused(t *testing.T) {
	c := NewCatalogue(builtin.Kinds())
	assert.ErrorContains(t, c.Add(catalogue.Kind{Name: "x"}), "Define")
	assert.ErrorContains(t, c.Add(define("random")), "already")
	reader := define("reader")
	reader.Files = []string{"file"}
	assert.ErrorContains(t, c.Add(reader), `no string option "file"`)
	assert.Error(t, c.AddGhost(pacman.Behaviour{Name: "blinky"}))
}

func TestAUsersAgentShadowsOnlyANewerBuiltIn(t *testing.T) {
	c := NewCatalogue([]catalogue.Kind{define("mcts"), define("newer")})
	assert.True(t, c.isNewAgent("newer"))
	own := define("newer")
	own.Summary = "the user's"
	assert.NoError(t, c.Add(own))
	assert.False(t, c.isNewAgent("newer"))
	assert.Len(t, c.Kinds(), 2)
	kind, _ := c.Kind("newer")
	assert.Equal(t, own.Summary, kind.Summary)

	assert.ErrorContains(t, c.Add(own), "already")
	assert.ErrorContains(t, c.Add(define("mcts")), "already")
}

func TestAllButTheFirstReleasesNamesCanBeShadowed(t *testing.T) {
	c := NewCatalogue(builtin.Kinds())
	kinds, ghosts := c.Kinds(), c.Ghosts()
	refusedAgents, refusedGhosts := 0, 0
	for _, kind := range kinds {
		if c.Add(define(kind.Name)) != nil {
			refusedAgents++
		}
	}
	for _, name := range ghosts {
		if c.AddGhost(pacman.Behaviour{Name: name}) != nil {
			refusedGhosts++
		}
	}
	assert.Equal(t, []int{19, 13}, []int{refusedAgents, refusedGhosts})
	assert.Len(t, c.Kinds(), len(kinds))
	assert.ElementsMatch(t, ghosts, c.Ghosts())
}
