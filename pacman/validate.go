package pacman

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/pacrl/pacrl/mazes"
)

// The limits of [Rules].
const (
	MaxLives  = 1000
	MaxLevels = 256
	// MaxPeriod bounds every period and delay, in ticks.
	MaxPeriod = 2000
	// MaxFright bounds the length of a fright.
	MaxFright = math.MaxUint16
	// MaxPoints bounds the size of each entry of [Scores].
	MaxPoints = 1_000_000

	maxWait     = MaxPeriod * mazes.MaxGhosts
	maxDuration = 1 << 30
	maxPhases   = 100
	maxRelease  = math.MaxUint8 - 1
)

// Validate returns an error that names the first field that is out of range.
// [New] calls it.
func (r Rules) Validate() error {
	var c checker
	c.within("ticks per second", 1, 1_000_000, r.TicksPerSecond)
	c.within("lives", 1, MaxLives, r.Lives)
	c.within("levels", 0, MaxLevels, r.Levels)
	c.within("max steps", 0, math.MaxInt, r.MaxSteps)

	s := r.Scores
	c.within("a score", -MaxPoints, MaxPoints, s.Step, s.Pellet, s.PowerPellet, s.Clear, s.Death)
	c.within("a ghost's score", -MaxPoints, MaxPoints, s.Ghosts...)
	c.within("the number of ghost scores", 0, mazes.MaxGhosts, len(s.Ghosts))
	c.within("the extra life's score", 0, maxDuration, s.ExtraLifeAt)
	c.within("the fruit's time", 0, maxDuration, r.Board.FruitLasts)

	c.within("Pac-Man's eating delay", 0, MaxPeriod, r.Pacman.PelletDelay, r.Pacman.PowerPelletDelay)
	c.within("the corner delay", 0, MaxPeriod, r.Ghosts.CornerDelay)
	c.within("the level speed-up", 0, 1000, r.Ghosts.LevelSpeedUp)
	c.within("the time between releases", 0, MaxPeriod, r.House.ReleaseEvery)
	c.within("the respawn delay", 0, MaxPeriod, r.House.RespawnDelay)
	c.within("a release count", 0, maxRelease, r.House.ReleaseAfterDeath...)
	c.within("the way to respawn", int(AtStart), int(AsEyes), int(r.House.Respawn))
	c.within("the fright unit", int(Ticks), int(GhostMoves), int(r.Fright.Unit))
	c.within("the number of paces", 1, MaxLevels, len(r.Paces))
	for i := range r.Paces {
		c.pace(&r.Paces[i])
	}
	if err := cmp.Or(c.err, r.Pacman.Sight.check(), r.Ghosts.Sight.check(), checkTies(r.Ghosts.Ties)); err != nil {
		return fmt.Errorf("rules %q: %w", r.Name, err)
	}
	return nil
}

// checker keeps the first fault that it is shown.
type checker struct{ err error }

func (c *checker) within(name string, least, most int, values ...int) {
	for _, value := range values {
		if c.err == nil && (value < least || value > most) {
			c.err = fmt.Errorf("%s is %d, but must be from %d to %d", name, value, least, most)
		}
	}
}

func (c *checker) pace(p *Pace) {
	c.within("Pac-Man's period", 1, MaxPeriod, p.Pacman)
	c.within("the number of ghost periods", 1, mazes.MaxGhosts, len(p.Ghosts))
	c.within("a ghost's period", 1, MaxPeriod, p.Ghosts...)
	c.within("a special period", 0, MaxPeriod, p.PacmanPowered, p.Scared, p.Tunnel, p.Eyes)
	for _, stage := range p.Hurry {
		c.within("a hurried period", 1, MaxPeriod, stage.Period)
	}
	c.within("the fright's length", 0, MaxFright, p.Fright)
	c.within("the number of phases", 0, maxPhases, len(p.Schedule))
	c.within("a phase's length", 1, maxDuration, p.Schedule...)
	c.within("a release count", 0, maxRelease, p.Release...)
	c.within("the idle time before a release", 0, maxDuration, p.ReleaseIdle)
	c.within("the fruit's score", 0, MaxPoints, p.Fruit)
}

func checkTies(ties []mazes.Move) error {
	var named mazes.Moves
	for _, move := range ties {
		named = named.With(min(move, mazes.Stop))
	}
	if len(ties) != 0 && (len(ties) != 4 || named != mazes.Directions) {
		return errors.New("the tie order must name each of the four directions once")
	}
	return nil
}
