package rules

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

// Spec names a built-in rule set and changes to it. It is written as the bare
// name, or as an object. A nil field keeps the base's value. Periods and
// delays are in the base's ticks.
type Spec struct {
	// Base is the rule set's name. Empty means pacbuzz.
	Base string `json:"base" yaml:"base,omitempty"`
	// Ghosts names behaviours, repeated over the ghost starts. Empty but not nil removes the ghosts.
	Ghosts     Names         `json:"ghosts,omitzero" yaml:"ghosts,omitempty"`
	Sight      *pacman.Sight `json:"sight,omitempty" yaml:"sight,omitempty"`
	GhostSight *pacman.Sight `json:"ghost_sight,omitempty" yaml:"ghost_sight,omitempty"`
	Sensor     *bool         `json:"sensor,omitempty" yaml:"sensor,omitempty"`

	Lives             *int  `json:"lives,omitempty" yaml:"lives,omitempty"`
	Levels            *int  `json:"levels,omitempty" yaml:"levels,omitempty"`
	PelletsEverywhere *bool `json:"pellets_everywhere,omitempty" yaml:"pellets_everywhere,omitempty"`

	// PacmanPeriod, GhostPeriods, Hurry and Fright replace their values on every level.
	PacmanPeriod *int    `json:"pacman_period,omitempty" yaml:"pacman_period,omitempty"`
	GhostPeriods []int   `json:"ghost_periods,omitempty" yaml:"ghost_periods,omitempty"`
	Hurry        []Hurry `json:"hurry,omitempty" yaml:"hurry,omitempty"`
	Fright       *int    `json:"fright,omitempty" yaml:"fright,omitempty"`
	LevelSpeedUp *int    `json:"level_speed_up,omitempty" yaml:"level_speed_up,omitempty"`
	CornerDelay  *int    `json:"corner_delay,omitempty" yaml:"corner_delay,omitempty"`
	// EatDelay slows Pac-Man on pellets and power pellets alike.
	EatDelay *int `json:"eat_delay,omitempty" yaml:"eat_delay,omitempty"`
}

// Names is a list in which empty and nil differ.
type Names []string

// IsZero tells encoders to leave out only a nil list.
func (n Names) IsZero() bool { return n == nil }

// UnmarshalJSON reads a list, or one name on its own.
func (n *Names) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	if json.Unmarshal(data, (*[]string)(n)) != nil {
		return errors.New("ghosts must be a name or a list of names")
	}
	return nil
}

// Hurry is the stored form of a [pacman.Hurry].
type Hurry struct {
	ItemsLeft int `json:"pellets_left" yaml:"pellets_left"`
	Period    int `json:"period" yaml:"period"`
}

// Rules returns the rules that the spec describes. Ghosts may name the given
// behaviours as well as the built-in ones.
func (s Spec) Rules(own ...pacman.Behaviour) (pacman.Rules, error) {
	r, err := find("rule set", cmp.Or(s.Base, "pacbuzz"), All(), func(r pacman.Rules) string { return r.Name })
	if err != nil {
		return pacman.Rules{}, err
	}
	if s.GhostPeriods != nil && len(s.GhostPeriods) == 0 || s.Hurry != nil && len(s.Hurry) == 0 {
		return pacman.Rules{}, errors.New("ghost_periods and hurry cannot be empty lists: leave the key out to keep the rule set's own")
	}
	if s.Ghosts != nil {
		known := slices.Concat(own, ghosts.All())
		r.Ghosts.Team = make([]pacman.Behaviour, len(s.Ghosts))
		for i, name := range s.Ghosts {
			if r.Ghosts.Team[i], err = find("ghost", name, known, func(b pacman.Behaviour) string { return b.Name }); err != nil {
				return pacman.Rules{}, err
			}
		}
	}
	override(&r.Pacman.Sight, s.Sight)
	override(&r.Ghosts.Sight, s.GhostSight)
	override(&r.Pacman.Sensor, s.Sensor)
	override(&r.Lives, s.Lives)
	override(&r.Levels, s.Levels)
	override(&r.Board.PelletsEverywhere, s.PelletsEverywhere)
	override(&r.Ghosts.LevelSpeedUp, s.LevelSpeedUp)
	override(&r.Ghosts.CornerDelay, s.CornerDelay)
	override(&r.Pacman.PelletDelay, s.EatDelay)
	override(&r.Pacman.PowerPelletDelay, s.EatDelay)
	if period := s.PacmanPeriod; period != nil && *period > 0 {
		r.MaxSteps = r.MaxSteps * r.Paces[0].Pacman / *period // a rule set's own limit is one of time
	}
	for i := range r.Paces {
		s.changePace(&r.Paces[i])
	}
	if err := r.Validate(); err != nil {
		return pacman.Rules{}, err
	}
	return r, nil
}

func (s Spec) changePace(pace *pacman.Pace) {
	override(&pace.Fright, s.Fright)
	if s.PacmanPeriod != nil {
		pace.Pacman, pace.PacmanPowered = *s.PacmanPeriod, 0
	}
	if len(s.GhostPeriods) > 0 {
		pace.Ghosts = slices.Clone(s.GhostPeriods)
	}
	if len(s.Hurry) > 0 {
		pace.Hurry = nil
		for _, stage := range s.Hurry {
			pace.Hurry = append(pace.Hurry, pacman.Hurry(stage))
		}
		slices.SortStableFunc(pace.Hurry, func(a, b pacman.Hurry) int { return cmp.Compare(b.ItemsLeft, a.ItemsLeft) })
	}
}

func override[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func find[T any](kind, name string, known []T, nameOf func(T) string) (found T, err error) {
	names := make([]string, len(known))
	for i, candidate := range known {
		if names[i] = nameOf(candidate); names[i] == name {
			return candidate, nil
		}
	}
	return found, suggest.Unknown(kind, name, names)
}

// specFields is a Spec without its JSON methods.
type specFields Spec

// MarshalJSON writes the bare name if the spec changes nothing.
func (s Spec) MarshalJSON() ([]byte, error) {
	s.Base = cmp.Or(s.Base, "pacbuzz")
	if reflect.DeepEqual(s, Spec{Base: s.Base}) {
		return json.Marshal(s.Base)
	}
	return json.Marshal(specFields(s))
}

// UnmarshalJSON reads a bare name or an object, and refuses unknown keys.
func (s *Spec) UnmarshalJSON(data []byte) error {
	*s = Spec{}
	if json.Unmarshal(data, &s.Base) == nil {
		return nil
	}
	if !bytes.HasPrefix(data, []byte("{")) {
		return errors.New("rules must be a name or an object")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode((*specFields)(s)); err != nil {
		return fmt.Errorf("rules: %w", err)
	}
	return nil
}
