package pacman

import (
	"fmt"
	"slices"
)

// Outcome says how a game stands.
type Outcome uint8

// The outcomes. Only a [State] can be TimedOut.
const (
	Running Outcome = iota
	Won
	Lost
	TimedOut
)

var outcomeNames = [...]string{"running", "won", "lost", "timeout"}

// String returns "running", "won", "lost" or "timeout".
func (o Outcome) String() string { return outcomeNames[o&3] }

// MarshalText writes the outcome as [Outcome.String] does.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads what [Outcome.MarshalText] writes.
func (o *Outcome) UnmarshalText(text []byte) error {
	i := slices.Index(outcomeNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("%q is not an outcome: use one of %v", text, outcomeNames)
	}
	*o = Outcome(i)
	return nil
}
