package qlearn

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
)

// Schedule is a rate that moves in a straight line from From to To over the
// first Episodes of training, and then stays at To. A config writes it as
// {from: 0.5, to: 0.05, episodes: 1000}, or as a bare number for a constant.
type Schedule struct {
	From     float64 `yaml:"from" json:"from"`
	To       float64 `yaml:"to" json:"to"`
	Episodes int     `yaml:"episodes" json:"episodes"`
}

// Constant returns the schedule that never changes.
func Constant(rate float64) Schedule { return Schedule{From: rate, To: rate} }

func (s Schedule) isConstant() bool { return s.Episodes == 0 && cmp.Compare(s.From, s.To) == 0 }

// At returns the rate after the given episodes of training.
func (s Schedule) At(episodes int) float64 {
	if episodes >= s.Episodes {
		return s.To
	}
	done := float64(episodes) / float64(s.Episodes)
	return s.From + float64(done*(s.To-s.From))
}

// String returns the schedule as a config writes it.
func (s Schedule) String() string {
	if s.isConstant() {
		return fmt.Sprint(s.To)
	}
	return fmt.Sprintf("{from: %v, to: %v, episodes: %d}", s.From, s.To, s.Episodes)
}

func (s Schedule) validate(option string, most float64) error {
	switch {
	case !(s.From >= 0 && s.From <= most && s.To >= 0 && s.To <= most):
		return fmt.Errorf("%s is %v, but must be from 0 to %v", option, s, most)
	case s.Episodes < 0 || s.Episodes == 0 && s.From != s.To:
		return fmt.Errorf("%s is %v, but needs at least 1 episode to change in", option, s)
	}
	return nil
}

// MarshalYAML writes a constant as a bare number.
func (s Schedule) MarshalYAML() (any, error) { return s.written(), nil }

// MarshalJSON writes a constant as a bare number.
func (s Schedule) MarshalJSON() ([]byte, error) { return json.Marshal(s.written()) }

func (s Schedule) written() any {
	if s.isConstant() {
		return s.To
	}
	type fields Schedule // without the methods, which would recurse
	return fields(s)
}

// UnmarshalYAML reads a bare number, or all three keys.
func (s *Schedule) UnmarshalYAML(decode func(any) error) error {
	var rate float64
	if decode(&rate) == nil {
		*s = Constant(rate)
		return nil
	}
	var keys map[string]*float64
	err := decode(&keys)
	from, to, episodes := keys["from"], keys["to"], keys["episodes"]
	if err != nil || len(keys) != 3 || from == nil || to == nil || episodes == nil || *episodes != float64(int32(*episodes)) {
		return errors.New("a rate is a number, or a schedule such as {from: 0.5, to: 0.05, episodes: 1000}")
	}
	*s = Schedule{*from, *to, int(*episodes)}
	return nil
}

// UnmarshalJSON reads a bare number, or all three keys.
func (s *Schedule) UnmarshalJSON(data []byte) error {
	if bytes.Equal(data, []byte("null")) {
		return nil
	}
	return s.UnmarshalYAML(func(into any) error { return json.Unmarshal(data, into) })
}
