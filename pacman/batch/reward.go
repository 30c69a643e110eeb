package batch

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
	Points float64 `json:"points"`
	Step   float64 `json:"step"`
	// Pellet, PowerPellet and Ghost are for each one eaten.
	Pellet      float64 `json:"pellet"`
	PowerPellet float64 `json:"power_pellet"`
	Ghost       float64 `json:"ghost"`
	// Death is for each life lost, and Clear for each board cleared.
	Death float64 `json:"death"`
	Clear float64 `json:"clear"`
}

func (s *Shaping) validate() error {
	for _, weight := range []float64{s.Points, s.Step, s.Pellet, s.PowerPellet, s.Ghost, s.Death, s.Clear} {
		if !(math.Abs(weight) <= maxWeight) {
			return fmt.Errorf("shaping has the weight %v, but each must be from %g to %g", weight, -maxWeight, maxWeight)
		}
	}
	return nil
}

// shaper applies a shaping.
type shaper struct {
	Shaping
	// forStep is the step's weight plus that of the item eaten. A table avoids an unpredictable branch.
	forStep [4]float64
}

func newShaper(s Shaping) shaper {
	return shaper{s, [4]float64{mazes.Empty: s.Step, mazes.Pellet: s.Step + s.Pellet, mazes.PowerPellet: s.Step + s.PowerPellet}}
}

// reward wraps each product in float64, since a fused multiply-add would round differently.
func (s *shaper) reward(points int, events *pacman.Events) float64 {
	reward := float64(s.Points*float64(points)) + s.forStep[events.Ate&3]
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
