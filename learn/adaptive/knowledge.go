package adaptive

import (
	"encoding/json"
	"fmt"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
)

// knowledge is all that outlasts an episode.
type knowledge struct {
	GhostCosts []float64 `json:"ghost_costs"`
	Discount   float64   `json:"discount"`

	// Lowering means that the next discount to try is a lower one.
	Lowering bool `json:"lowering"`
	// Times has the ticks to beat on each board.
	Times map[string]int `json:"times"`
	// Races counts the races that the candidate discount has run, and CandidateWins those it won.
	Races         int `json:"races"`
	CandidateWins int `json:"rival_wins"`
}

// Kind returns "adaptive".
func (l *Learner) Kind() string { return "adaptive" }

// MarshalKnowledge returns the weights and the timer's state as JSON.
func (l *Learner) MarshalKnowledge() ([]byte, error) { return json.Marshal(l.known) }

// UnmarshalKnowledge replaces the weights and the timer's state. They serve in
// any game, since none belongs to a cell; ghost costs go by the ghosts' order.
func (l *Learner) UnmarshalKnowledge(data []byte, _ learn.Game, _ pacman.Model) error {
	known := knowledge{Discount: -1} // so that a missing discount is refused
	if err := json.Unmarshal(data, &known); err != nil {
		return fmt.Errorf("reading the adaptive weights: %w", err)
	}
	if known.CandidateWins < 0 || known.CandidateWins > known.Races {
		return fmt.Errorf("reading the adaptive weights: rival_wins is %d of %d races", known.CandidateWins, known.Races)
	}
	if err := l.scorer.SetWeights(known.Discount, known.GhostCosts); err != nil {
		return fmt.Errorf("reading the adaptive weights: %w", err)
	}
	if known.Times == nil {
		known.Times = map[string]int{}
	}
	l.known = known
	return nil
}
