package variation

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// GhostRewards makes a ghost's reward for a step a weighted sum of what happened in it. Penalties are negative.
type GhostRewards struct {
	// Catch goes to every ghost when Pac-Man loses a life, and Catcher besides to the one that caught him.
	Catch   float64 `json:"catch" yaml:"catch"`
	Catcher float64 `json:"catcher" yaml:"catcher"`
	// Eaten goes to a ghost that is eaten.
	Eaten float64 `json:"eaten" yaml:"eaten"`
	// Step, Pellet and Clear go to every ghost: for each of Pac-Man's steps, each pellet of either kind, and each board.
	Step   float64 `json:"step" yaml:"step"`
	Pellet float64 `json:"pellet" yaml:"pellet"`
	Clear  float64 `json:"clear" yaml:"clear"`
}

// DefaultGhostRewards returns 1 for a catch and -0.1 for being eaten. A cleared board
// costs nothing, or the ghosts would learn to guard the last pellet until time runs out.
func DefaultGhostRewards() GhostRewards { return GhostRewards{Catch: 1, Eaten: -0.1} }

// Validate refuses a weight that is out of range.
func (r *GhostRewards) Validate() error {
	return checkWeights("the ghosts' rewards have", r.Catch, r.Catcher, r.Eaten, r.Step, r.Pellet, r.Clear)
}

// Reward returns the reward of the ghost with that index, for a whole step with these events.
func (r *GhostRewards) Reward(ghost int, events *pacman.Events) float64 {
	reward := r.Step
	if events.Ate != mazes.Empty {
		reward += r.Pellet
	}
	if events.GhostsEaten>>ghost&1 != 0 {
		reward += r.Eaten
	}
	if events.Died {
		reward += r.Catch
	}
	if events.Died && int(events.Killer) == ghost {
		reward += r.Catcher
	}
	if events.Cleared {
		reward += r.Clear
	}
	return reward
}
