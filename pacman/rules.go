package pacman

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// Rules is a game as data. Start from a set in package rules and change what
// you need. Durations are in ticks, and a period is the ticks that one move
// takes, so a lower period is faster.
type Rules struct {
	Name           string
	TicksPerSecond int
	Lives          int
	// Levels is the number of boards to clear, going round the mazes. 0 means each maze once.
	Levels int
	// MaxSteps truncates an episode after that many of Pac-Man's moves. 0 means never.
	MaxSteps int

	Scores Scores
	Board  BoardRules
	Pacman PacmanRules
	Ghosts GhostRules
	Fright FrightRules
	House  HouseRules
	// Paces has an entry for each level; the last one serves all later levels.
	Paces []Pace

	Lockstep LockstepRules
}

// Scores are the points for each event. Penalties are negative.
type Scores struct {
	Step        int
	Pellet      int
	PowerPellet int
	// Ghosts has the values of the ghosts eaten on one power pellet; the last repeats.
	Ghosts []int
	// Clear is for each board cleared.
	Clear int
	// Death is for each ghost that touches Pac-Man as he dies.
	Death int
	// ExtraLifeAt is the score that earns one more life. 0 means none does.
	ExtraLifeAt int
}

// BoardRules say how the board is set and what clears it.
type BoardRules struct {
	// PowerPelletsCount means that they too must be eaten to clear the board.
	PowerPelletsCount bool
	// LastPelletSaves means that no ghost can kill on the move that clears the board.
	LastPelletSaves bool
	// PelletsEverywhere fills every empty cell that Pac-Man can reach.
	PelletsEverywhere bool
	// OpenDoors turns the house's doors into floor that anyone may cross.
	OpenDoors bool
	// StartWest makes all actors begin facing west rather than no way.
	StartWest bool
	// FruitAfter has the numbers of items eaten at which a fruit appears, for FruitLasts ticks.
	FruitAfter []int
	FruitLasts int
}

// PacmanRules say how Pac-Man sees and moves.
type PacmanRules struct { //nolint:revive // it is about the player, not the package
	Sight Sight
	// Sensor adds a noisy distance to each ghost to Pac-Man's observations.
	Sensor bool
	// KeepsGoing makes Stop and blocked moves carry on along Pac-Man's heading, up to a wall.
	KeepsGoing bool
	// PelletDelay and PowerPelletDelay are added to a move on which Pac-Man eats.
	PelletDelay      int
	PowerPelletDelay int
}

// GhostRules say who the ghosts are and how they see and move.
type GhostRules struct {
	// Team is repeated over the maze's ghost starts. An empty team removes the ghosts.
	Team  []Behaviour
	Sight Sight
	// Ties is the order in which behaviours prefer equally good directions.
	// Empty means N, E, S, W.
	Ties []mazes.Move
	// NoUp bars ghosts from going north out of the maze's no-up cells.
	NoUp bool
	// CornerDelay is added to a move that turns left or right.
	CornerDelay int
	// LevelSpeedUp is the percent of their speed that ghosts gain with each level.
	LevelSpeedUp int
	// Elroy is the arcade's "Cruise Elroy". It limits a pace's Hurry to the first
	// ghost, which then chases even in scatter phases. After a death it is
	// suspended until no ghost is waiting.
	Elroy bool
	// PacBotTargets makes the arcade's four ghosts aim as on the PacBot server: the upper
	// corners are a cell higher, ahead is never also to the west, and scared ghosts pick evenly.
	PacBotTargets bool
}

// FrightUnit is what the length of a fright is counted in.
type FrightUnit uint8

// The units of fright.
const (
	// Ticks end the fright of all ghosts at once.
	Ticks FrightUnit = iota
	// GhostMoves end each ghost's fright with its own last scared move.
	GhostMoves
)

// FrightRules say what a power pellet does. Its length is part of the [Pace].
type FrightRules struct {
	Unit FrightUnit
	// HalfSteps makes scared ghosts move half a cell at a time.
	HalfSteps bool
	// Reverses makes a power pellet turn the ghosts round.
	Reverses bool
	// Avoids makes scared ghosts with no flight of their own steer away from
	// Pac-Man rather than at random.
	Avoids bool
	// IgnoresNoUp frees scared ghosts from the no-up cells.
	IgnoresNoUp bool
	// RevivedScatter makes a revived ghost scatter while the fright lasts.
	RevivedScatter bool
}

// Respawn is what becomes of an eaten ghost.
type Respawn uint8

// The ways to respawn. In a maze with no house they all mean AtStart.
const (
	// AtStart puts it straight back on its own start.
	AtStart Respawn = iota
	// InHouse puts it straight into the house.
	InHouse
	// AsEyes makes it travel to the house, harmless and inedible.
	AsEyes
)

// HouseRules say when ghosts enter the game.
type HouseRules struct {
	// ReleaseEvery holds ghost i back for i times this long at the start of
	// each life, unless the pace has a Release.
	ReleaseEvery int
	// ReleaseAfterDeath takes over from a pace's Release after a death. Ghost i
	// is freed when Pac-Man has eaten entry i items since; reaching the last
	// entry hands back to Release instead.
	ReleaseAfterDeath []int
	Respawn           Respawn
	// RespawnDelay is how long a revived ghost rests.
	RespawnDelay int
}

// Pace holds what changes from level to level.
type Pace struct {
	// Pacman is Pac-Man's period. PacmanPowered replaces it during a fright, unless 0.
	Pacman        int
	PacmanPowered int
	// Ghosts has their periods, repeated over the ghosts.
	Ghosts []int
	// Scared, Tunnel and Eyes replace a ghost's period in those conditions, unless 0.
	Scared int
	Tunnel int
	Eyes   int
	// Hurry speeds the ghosts up as the board empties. The last stage reached applies.
	Hurry []Hurry
	// Fright is how long a power pellet lasts, in the rules' [FrightUnit].
	Fright int
	// Schedule has the lengths of alternate scatter and chase phases, scatter
	// first. After them the ghosts chase for good. Each change turns them round.
	// The schedule rests during a fright and restarts with each life.
	Schedule []int
	// Release has, for each ghost, how many items Pac-Man must eat while it is
	// the first one waiting. The last entry repeats. Empty means that none waits.
	Release []int
	// ReleaseIdle frees the first waiting ghost when Pac-Man eats nothing for this long, unless 0.
	ReleaseIdle int
	// Fruit is the value of a fruit.
	Fruit int
}

// Hurry gives the ghosts a new period once no more than ItemsLeft remain.
type Hurry struct {
	ItemsLeft int
	Period    int
}

// Pace returns the entry of Paces that serves a level, counted from 0. The rules must be valid.
func (r Rules) Pace(level int) Pace { return r.Paces[min(level, len(r.Paces)-1)] }

func (r *Rules) sight(actor Actor) Sight {
	if actor == Pacman {
		return r.Pacman.Sight
	}
	return r.Ghosts.Sight
}

// clone returns rules that share no slice with r.
func (r Rules) clone() Rules {
	r.Scores.Ghosts = slices.Clone(r.Scores.Ghosts)
	r.Board.FruitAfter = slices.Clone(r.Board.FruitAfter)
	r.Ghosts.Team = slices.Clone(r.Ghosts.Team)
	r.Ghosts.Ties = slices.Clone(r.Ghosts.Ties)
	r.House.ReleaseAfterDeath = slices.Clone(r.House.ReleaseAfterDeath)
	r.Lockstep.Starts, r.Lockstep.AngerAt = slices.Clone(r.Lockstep.Starts), slices.Clone(r.Lockstep.AngerAt)
	r.Paces = slices.Clone(r.Paces)
	for i := range r.Paces {
		p := &r.Paces[i]
		p.Ghosts, p.Hurry = slices.Clone(p.Ghosts), slices.Clone(p.Hurry)
		p.Schedule, p.Release = slices.Clone(p.Schedule), slices.Clone(p.Release)
	}
	return r
}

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
	if err := cmp.Or(c.err, r.Pacman.Sight.check(), r.Ghosts.Sight.check(), checkTies(r.Ghosts.Ties), r.checkLockstep()); err != nil {
		return fmt.Errorf("rules %q: %w", r.Name, err)
	}
	return nil
}

// checker keeps the error of the first check that fails.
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
