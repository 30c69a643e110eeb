package catalogue_test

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
	c := catalogue.New(builtin.Kinds())
	assert.ErrorContains(t, c.Add(catalogue.Kind{Name: "x"}), "Define")
	assert.ErrorContains(t, c.Add(define("random")), "already")
	reader := define("reader")
	reader.Files = []string{"file"}
	assert.ErrorContains(t, c.Add(reader), `no string option "file"`)
	assert.Error(t, c.AddGhost(pacman.Behaviour{Name: "blinky"}))
}
