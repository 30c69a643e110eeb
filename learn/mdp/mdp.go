// Package mdp solves Markov decision processes exactly, and so plays small
// games of Pac-Man perfectly.
//
// [Enumerate] lists the states that a game can reach, as an [MDP]. [Solve]
// finds the best values and actions of any MDP, your own included, by value
// iteration, policy iteration or linear programming. [Agent] and [Optimum] do
// both for you.
package mdp

import (
	"errors"
	"fmt"
	"iter"
	"math"
)

// End is the next state when the episode is over.
const End = -1

// MDP is a finite Markov decision process. States are numbered from 0, and so
// are each state's actions.
type MDP interface {
	States() int
	// Actions returns how many actions a state has. One with none ends the episode.
	Actions(state int) int
	// Reward returns the expected reward for taking the action.
	Reward(state, action int) float64
	// Transitions yields each next state, or [End], with its probability.
	Transitions(state, action int) iter.Seq2[int, float64]
}

// ErrTooLarge is wrapped by the error for a problem that is past a limit.
var ErrTooLarge = errors.New("too large to solve exactly")

// The largest problem that is accepted, whatever the options.
const (
	stateLimit      = 50_000_000
	transitionLimit = 1 << 30
)

// table is an MDP in flat arrays, as compressed sparse rows. Here actions are numbered across all states.
type table struct {
	firstAction []int32 // by state, and one past the last

	firstOutcome []int32 // by action, and one past the last
	rewards      []float64
	ends         []float64 // the probability of End

	next          []int32 // by outcome
	probabilities []float64
}

func newTable() table { return table{firstAction: []int32{0}, firstOutcome: []int32{0}} }

func (t *table) states() int { return len(t.firstAction) - 1 }

func (t *table) actions(state int32) (first, end int32) {
	return t.firstAction[state], t.firstAction[state+1]
}

func (t *table) outcomes(action int32) (next []int32, probabilities []float64) {
	first, end := t.firstOutcome[action], t.firstOutcome[action+1]
	return t.next[first:end], t.probabilities[first:end]
}

// A table is written outcome by outcome; these close an action and a state.

func (t *table) addOutcome(next int32, probability float64) {
	t.next, t.probabilities = append(t.next, next), append(t.probabilities, probability)
}

func (t *table) closeAction(reward, end float64) {
	t.rewards, t.ends = append(t.rewards, reward), append(t.ends, end)
	t.firstOutcome = append(t.firstOutcome, int32(len(t.next)))
}

func (t *table) closeState() { t.firstAction = append(t.firstAction, int32(len(t.rewards))) }

// tabulate reads and checks an MDP.
func tabulate(m MDP) (*table, error) {
	if game, ok := m.(*Game); ok {
		return &game.table, nil
	}
	states := m.States()
	if states < 1 || states > stateLimit {
		return nil, fmt.Errorf("an MDP must have from 1 to %d states, not %d", stateLimit, states)
	}
	t := newTable()
	for state := range states {
		actions := m.Actions(state)
		for action := range actions {
			if err := t.readAction(m, state, action); err != nil {
				return nil, fmt.Errorf("state %d, action %d: %w", state, action, err)
			}
		}
		if actions <= 0 {
			t.closeAction(0, 1)
		}
		t.closeState()
	}
	return &t, nil
}

func (t *table) readAction(m MDP, state, action int) error {
	var sum, end float64
	for next, probability := range m.Transitions(state, action) {
		switch {
		case next < End || next >= m.States():
			return fmt.Errorf("it leads to state %d, which does not exist", next)
		case !(probability >= 0):
			return fmt.Errorf("%v is not a probability", probability)
		case len(t.next)+len(t.rewards) >= transitionLimit:
			return fmt.Errorf("%w: more than %d transitions", ErrTooLarge, transitionLimit)
		case next == End:
			end += probability
		case probability > 0:
			t.addOutcome(int32(next), probability)
		}
		sum += probability
	}
	if math.Abs(sum-1) > 1e-9 {
		return fmt.Errorf("its probabilities sum to %v, not 1", sum)
	}
	reward := m.Reward(state, action)
	if math.IsNaN(reward) || math.IsInf(reward, 0) {
		return fmt.Errorf("its reward is %v", reward)
	}
	t.closeAction(reward, end)
	return nil
}
