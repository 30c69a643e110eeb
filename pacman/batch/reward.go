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

// payer applies a shaping.
type payer struct {
	Shaping
	// forStep is indexed by what was eaten, which a branch could not predict.
	forStep [4]float64
}

func newPayer(s Shaping) payer {
	return payer{s, [4]float64{mazes.Empty: s.Step, mazes.Pellet: s.Step + s.Pellet, mazes.PowerPellet: s.Step + s.PowerPellet}}
}

// reward converts each product, which keeps compilers from fusing it with a sum.
func (p *payer) reward(points int, events *pacman.Events) float64 {
	reward := float64(p.Points*float64(points)) + p.forStep[events.Ate&3]
	if events.GhostsEaten != 0 {
		reward += float64(p.Ghost * float64(bits.OnesCount16(events.GhostsEaten)))
	}
	if events.Died {
		reward += p.Death
	}
	if events.Cleared {
		reward += p.Clear
	}
	return reward
}
