// Package check words the errors that the packages have in common, so that they
// read alike. Name an option by its YAML key: that is how a config finds the line.
package check

import (
	"errors"
	"fmt"
	"reflect"
)

// ErrNotStarted is the error of an agent that is used before its episode.
var ErrNotStarted = errors.New("the episode has not begun: call Start first")

// ErrNotWatching is the error of a ghost with a belief that was not shown one of Pac-Man's steps.
var ErrNotWatching = errors.New("this ghost must watch every step: drive it with agents.DriveTeam, not DriveGhost")

// ErrNilAgent is the error for an agent that [IsNil].
var ErrNilAgent = errors.New("the agent is nil: did its constructor return an error?")

// IsNil reports whether a value is nil, or the nil pointer that a failed
// constructor returns. A nil pointer to an empty struct is usable, and is not.
func IsNil(value any) bool {
	v := reflect.ValueOf(value)
	return value == nil || v.Kind() == reflect.Pointer && v.IsNil() && v.Type().Elem().Size() > 0
}

// Range refuses a value outside [least, most], and NaN.
func Range[T int | float64](name string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v, but must be from %.10g to %.10g", name, value, float64(least), float64(most))
}

// Above refuses a value outside (bound, most], and NaN.
func Above(name string, value, bound, most float64) error {
	if value > bound && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v, but must be above %.10g and at most %.10g", name, value, bound, most)
}

// AtLeast refuses a count below the least.
func AtLeast(name string, value, least int) error {
	if value >= least {
		return nil
	}
	return fmt.Errorf("%s is %d, but must be at least %d", name, value, least)
}

// Sticky refuses a probability of sticky actions outside [0, 1). At 1, Pac-Man could never change his move.
func Sticky(probability float64) error {
	if probability >= 0 && probability < 1 {
		return nil
	}
	return fmt.Errorf("sticky is %v, but must be from 0 to below 1", probability)
}
