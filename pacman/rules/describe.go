package rules

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/pacman"
)

// Describe names rules for a reader: "berkeley rules", or, if they differ from the
// built-in set of their name, "modified berkeley rules (lives: 3)". Changes go by
// their keys in a [Spec]. Pac-Man's sight and the step limit are not changes, since
// they are set apart from the rules.
func Describe(r pacman.Rules) string {
	if base, err := (Spec{Base: r.Name}).Rules(); err == nil && r.Name != "" {
		if list := changes(base, r); len(list) > 0 {
			return fmt.Sprintf("modified %s rules (%s)", r.Name, strings.Join(list, ", "))
		}
	}
	return strings.TrimSpace(r.Name + " rules")
}

// changes lists how r differs from base. It applies each change that it finds to
// base, so any difference that remains is one that a Spec has no key for.
func changes(base, r pacman.Rules) (list []string) {
	note := func(changed bool, key string, value any) {
		if changed {
			list = append(list, fmt.Sprintf("%s: %v", key, value))
		}
	}
	note(!slices.Equal(teamNames(base), teamNames(r)), "ghosts", bracketed(teamNames(r)))
	note(adopt(&base.Ghosts.Sight, r.Ghosts.Sight), "ghost_sight", r.Ghosts.Sight)
	note(adopt(&base.Pacman.Sensor, r.Pacman.Sensor), "sensor", r.Pacman.Sensor)
	note(adopt(&base.Lives, r.Lives), "lives", r.Lives)
	several := max(base.Levels, r.Levels) > 1
	note(adopt(&base.Levels, r.Levels) && several, "levels", r.Levels)
	note(adopt(&base.Board.PelletsEverywhere, r.Board.PelletsEverywhere), "pellets_everywhere", r.Board.PelletsEverywhere)
	note(adopt(&base.Ghosts.LevelSpeedUp, r.Ghosts.LevelSpeedUp), "level_speed_up", r.Ghosts.LevelSpeedUp)
	note(adopt(&base.Ghosts.CornerDelay, r.Ghosts.CornerDelay), "corner_delay", r.Ghosts.CornerDelay)
	if delay := r.Pacman.PelletDelay; delay == r.Pacman.PowerPelletDelay {
		note(base.Pacman.PelletDelay != delay || base.Pacman.PowerPelletDelay != delay, "eat_delay", delay)
		base.Pacman.PelletDelay, base.Pacman.PowerPelletDelay = delay, delay
	}
	if len(r.Paces) == len(base.Paces) {
		// A Spec gives every level the same value, so the first stands for all.
		pace := r.Paces[0]
		adoptPace := func(change func(base *pacman.Pace)) bool {
			before := slices.Clone(base.Paces)
			for i := range base.Paces {
				own := r.Paces[i]
				if change(&own); !reflect.DeepEqual(own, r.Paces[i]) {
					return false
				}
			}
			for i := range base.Paces {
				change(&base.Paces[i])
			}
			return !reflect.DeepEqual(before, base.Paces)
		}
		note(adoptPace(Spec{PacmanPeriod: &pace.Pacman}.changePace), "pacman_period", pace.Pacman)
		note(adoptPace(Spec{GhostPeriods: pace.Ghosts}.changePace), "ghost_periods", bracketed(pace.Ghosts))
		note(adoptPace(Spec{Fright: &pace.Fright}.changePace), "fright", pace.Fright)
		var stages []string
		for _, stage := range pace.Hurry {
			stages = append(stages, fmt.Sprintf("{pellets_left: %d, period: %d}", stage.ItemsLeft, stage.Period))
		}
		note(adoptPace(func(p *pacman.Pace) { p.Hurry = pace.Hurry }), "hurry", bracketed(stages))
	}
	base.Pacman.Sight, base.MaxSteps = r.Pacman.Sight, r.MaxSteps
	base.Ghosts.Team, r.Ghosts.Team = nil, nil // functions cannot be compared
	if !reflect.DeepEqual(base, r) {
		list = append(list, "changes made in Go")
	}
	return list
}

// adopt sets a field, and reports whether that changed it.
func adopt[T comparable](field *T, value T) bool {
	changed := *field != value
	*field = value
	return changed
}

// teamNames returns the shortest list of names that, repeated, gives the same ghosts.
func teamNames(r pacman.Rules) (names []string) {
	for _, behaviour := range r.Ghosts.Team {
		names = append(names, filepath.Base(behaviour.Name)) // a rule file's name is its path
	}
	for n := 1; n < len(names); n++ {
		if len(names)%n == 0 && slices.Equal(names[n:], names[:len(names)-n]) {
			return names[:n]
		}
	}
	return names
}

func bracketed[T any](values []T) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = fmt.Sprint(value)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
