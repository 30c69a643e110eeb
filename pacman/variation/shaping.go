package variation

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// maxWeight keeps every reward finite.
const maxWeight = 1e9

// Shaping makes a step's reward a weighted sum of what happened in it. It
// changes neither the game nor its score. Penalties are negative.
type Shaping struct {
	// Points is for each point of score. Alone and at 1, it makes an episode's
	// rewards add up to its score.
	Points float64 `json:"points" yaml:"points"`
	Step   float64 `json:"step" yaml:"step"`
	// Pellet, PowerPellet and Ghost are for each one eaten.
	Pellet      float64 `json:"pellet" yaml:"pellet"`
	PowerPellet float64 `json:"power_pellet" yaml:"power_pellet"`
	Ghost       float64 `json:"ghost" yaml:"ghost"`
	// Death is for each life lost, and Clear for each board cleared.
	Death float64 `json:"death" yaml:"death"`
	Clear float64 `json:"clear" yaml:"clear"`
}

// Validate refuses a weight that is out of range.
func (s *Shaping) Validate() error {
	return checkWeights("shaping has", s.Points, s.Step, s.Pellet, s.PowerPellet, s.Ghost, s.Death, s.Clear)
}

func checkWeights(subject string, weights ...float64) error {
	for _, weight := range weights {
		if !(math.Abs(weight) <= maxWeight) {
			return fmt.Errorf("%s the weight %v, but each must be from %g to %g", subject, weight, -maxWeight, maxWeight)
		}
	}
	return nil
}

// Reward returns the reward of a step that gained the points.
func (s *Shaping) Reward(points int, events *pacman.Events) float64 {
	// A table avoids an unpredictable branch, and float64 a fused multiply-add, which would round differently.
	forStep := [4]float64{mazes.Empty: s.Step, mazes.Pellet: s.Step + s.Pellet, mazes.PowerPellet: s.Step + s.PowerPellet}
	reward := float64(s.Points*float64(points)) + forStep[events.Ate&3]
	if events.GhostsEaten != 0 {
		reward += float64(s.Ghost * float64(bits.OnesCount16(events.GhostsEaten)))
	}
	if events.Died {
		reward += s.Death
	}
	if events.Cleared {
		reward += s.Clear
	}
	return reward
}
