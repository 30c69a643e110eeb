package experiments

import (
	"github.com/pacrl/pacrl/agents"
)

// builtinKinds is the one table from name to constructor.
func builtinKinds() []Kind {
	return []Kind{
		Define("random", "picks any legal move", noOptions, newRandom),
	}
}

func noOptions() struct{} { return struct{}{} }

func newRandom(struct{}) (*agents.Random, error) { return &agents.Random{}, nil }
