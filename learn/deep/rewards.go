package deep

import (
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// pelletsPerUnit scales rewards, so that values are of the order of 1 to 10.
const pelletsPerUnit = 20

// Rewards turns what happens in a step into the reward that a network learns from.
type Rewards struct {
	perPoint, step, death, clear float32
	shaping                      *variation.Shaping // nil for none
}

// Rewards returns those that the options give under the rules, with that share of the death cost.
func (o *Options) Rewards(rules *pacman.Rules, deathShare float64) Rewards {
	r := Rewards{
		perPoint: float32(1 / float64(pelletsPerUnit*max(1, rules.Scores.Pellet))),
		death:    float32(o.DeathCost * deathShare / float64(pelletsPerUnit*rules.Lives)),
	}
	r.step = float32(o.StepWeight-1) * float32(rules.Scores.Step) * r.perPoint
	if rules.Scores.Clear <= 0 {
		r.clear = float32(o.ClearBonus / pelletsPerUnit)
	}
	return r
}

// shaped returns the rewards under a shaping, whose step, death and clear replace the options'.
func (r Rewards) shaped(shaping *variation.Shaping) Rewards {
	if r.shaping = shaping; shaping != nil && shaping.Death != 0 {
		r.death = 0
	}
	if shaping != nil && shaping.Step != 0 {
		r.step = 0
	}
	if shaping != nil && shaping.Clear != 0 {
		r.clear = 0
	}
	return r
}

// deathCost returns what losing a life costs, besides any points.
func (r Rewards) deathCost() float32 {
	if r.shaping != nil && r.shaping.Death != 0 {
		return float32(r.perPoint * float32(-r.shaping.Death))
	}
	return r.death
}

// Of returns the reward of a step that gained the points.
func (r Rewards) Of(points int, events pacman.Events) float32 {
	reward := float32(r.perPoint * float32(points))
	if r.shaping != nil {
		reward = float32(r.perPoint * float32(r.shaping.Reward(points, &events)))
	}
	reward += r.step
	if events.Died {
		reward -= r.death
	}
	if events.Cleared {
		reward += r.clear
	}
	return reward
}
