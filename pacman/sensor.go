package pacman

import (
	"math/bits"

	"github.com/pacrl/pacrl/mazes"
)

// The sensor's error e runs from -7 to 7, with weight 2^(7-|e|) out of 382.
const (
	sensorSpread = 7
	sensorWeight = 3<<sensorSpread - 2
)

// Reading returns the sensor's noisy Manhattan distance from Pac-Man to the
// cell of ghost i. It reports false unless the rules give the viewer a sensor.
func (o *Observation) Reading(i int) (distance int, ok bool) {
	if !o.sensed || uint(i) >= uint(o.level.ghostCount) {
		return 0, false
	}
	return int(o.readings[i]), true
}

// ReadingOdds returns the probability of a reading, given the true distance.
// A reading is the distance plus an error, or 0 if that would be negative.
func ReadingOdds(reading, distance int) float64 {
	weight := 0
	for e := -sensorSpread; e <= sensorSpread; e++ {
		if max(0, distance+e) == reading {
			weight += errorWeight(e)
		}
	}
	return float64(weight) / sensorWeight
}

func errorWeight(e int) int { return 1 << (sensorSpread - max(e, -e)) }

// sense takes a reading of each ghost. Looking twice gives the same readings.
func (o *Observation) sense(s *State) {
	throw := throwAt(^s.seed, s.tick) // apart from the ghosts' dice
	o.sensed = s.pacman != mazes.NoCell
	for i := range s.level.ghostCount {
		if cell := s.ghosts.at(i).Cell; o.sensed && cell != mazes.NoCell {
			roll, _ := bits.Mul32(throw.roll(i), sensorWeight)
			e := -sensorSpread
			for left := int(roll); left >= errorWeight(e); e++ {
				left -= errorWeight(e)
			}
			o.readings[i] = uint16(max(0, s.Maze().Manhattan(s.pacman, cell)+e))
		}
	}
}
