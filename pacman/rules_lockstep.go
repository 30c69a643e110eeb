package pacman

import (
	"errors"
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// LockstepRules make the ghosts move as on the PacBot competition's server.
//
// They all move at once, on a beat: each tick that is a multiple of their one
// period. A beat comes before a move of Pac-Man on the same tick, and contact is
// tested when all have moved. A fright, a pace's Schedule and a fruit's time
// are counted in beats. The schedule repeats, and runs on during a fright.
//
// A ghost that chooses on arrival chooses two moves ahead, so a change of mode
// reverses its third move. In the house a ghost heads for the way out in a straight
// line, or wanders if it is scared. An eaten ghost is back in the house on the next
// beat, and a new life or level begins on the next beat. A move into a wall turns Pac-Man.
type LockstepRules struct {
	Enabled bool
	// PacmanHeading is the way that Pac-Man faces at the start of a life.
	PacmanHeading mazes.Move
	// Starts is repeated over the ghosts.
	Starts []GhostStart
	// RevivedMove is the first move of a ghost that was eaten.
	RevivedMove mazes.Move

	// SpeedUp is the ticks that each speed-up takes off the period, down to 1, until the level ends.
	SpeedUp int
	// AngerAt has the numbers of items left that bring a speed-up and start the chase phase
	// anew. From the greatest on, a death leaves the schedule as it is; below it, the schedule rests.
	AngerAt []int
	// PenaltyAfter is the beats of a level that bring a speed-up, unless 0. Each PenaltyEvery more bring another.
	PenaltyAfter int
	PenaltyEvery int
	// MaxScore is where the score stops, unless 0.
	MaxScore int
}

// GhostStart is how a ghost in lockstep begins a life.
type GhostStart struct {
	// Move is its first, if that is open and the ghost chooses on arrival.
	Move mazes.Move
	// Reversals is how many times it then turns back, which keeps it in the house.
	Reversals int
}

// maxReversals is what the upper six bits of [GhostState.Reversing] hold.
const maxReversals = math.MaxUint8 / reversesLater

// checkLockstep refuses the rules that would give a ghost a pace of its own.
func (r *Rules) checkLockstep() error {
	s := &r.Lockstep
	if !s.Enabled {
		return nil
	}
	var c checker
	c.within("a first move", 0, int(mazes.Stop), int(s.PacmanHeading), int(s.RevivedMove))
	c.within("the number of ghost starts", 1, mazes.MaxGhosts, len(s.Starts))
	for _, start := range s.Starts {
		c.within("a first move", 0, int(mazes.Stop), int(start.Move))
		c.within("a number of reversals", 0, maxReversals, start.Reversals)
	}
	c.within("the speed-up", 0, MaxPeriod, s.SpeedUp)
	c.within("a number of items that angers the ghosts", 1, maxDuration, s.AngerAt...)
	c.within("the time before a penalty", 0, maxDuration, s.PenaltyAfter)
	c.within("the time between penalties", min(s.PenaltyAfter, 1), maxDuration, s.PenaltyEvery)
	c.within("the highest score", 0, maxDuration, s.MaxScore)
	ownPeriod := func(p Pace) bool {
		return len(p.Ghosts) > 0 && slices.Min(p.Ghosts) != slices.Max(p.Ghosts) || p.Scared+p.Tunnel+p.Eyes+len(p.Hurry) > 0
	}
	switch house := r.House; {
	case r.Ghosts.CornerDelay > 0 || slices.ContainsFunc(r.Paces, ownPeriod):
		return errors.New("ghosts in lockstep share one period, so they cannot have several, a hurry or a corner delay")
	case r.Fright.Unit != GhostMoves || r.Fright.HalfSteps:
		return errors.New("ghosts in lockstep count a fright in whole moves")
	case house.ReleaseEvery+house.RespawnDelay > 0 || house.Respawn != AtStart || slices.ContainsFunc(r.Paces, func(p Pace) bool { return len(p.Release) > 0 }):
		return errors.New("ghosts in lockstep have their own ways in and out of the house, so it cannot have a release or respawn rule")
	}
	return c.err
}
