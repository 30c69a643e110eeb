// Package rules has the built-in rule sets, and [Spec], the form in which
// configs and recordings name a rule set with changes.
//
// Each set is a function that fills in a [pacman.Rules]. Change any field of
// the result before you hand it to [pacman.New].
package rules

import "github.com/pacrl/pacrl/pacman"

// All returns every built-in rule set, the default first.
func All() []pacman.Rules {
	return []pacman.Rules{PacBuzz(), Berkeley(), PacBot(), Drools(), Arcade(), PacBot2()}
}

// roundTicks is the length of a round in games that are played in rounds. It
// leaves room for speeds in between, such as a ghost that gains a tenth.
const roundTicks = 20
