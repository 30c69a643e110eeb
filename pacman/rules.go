package pacman

import (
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
	// Sensor adds a noisy distance to each ghost to his observations.
	Sensor bool
	// KeepsGoing makes Stop and blocked moves carry on along his heading, up to a wall.
	KeepsGoing bool
	// PelletDelay and PowerPelletDelay are added to a move on which he eats.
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
	// NoUp bars calm ghosts from going north out of the maze's no-up cells.
	NoUp bool
	// CornerDelay is added to a move that turns left or right.
	CornerDelay int
	// LevelSpeedUp is the percent of their speed that ghosts gain with each level.
	LevelSpeedUp int
	// Elroy limits a pace's Hurry to the first ghost, which then chases even in
	// scatter phases. After a death it holds back until no ghost is waiting.
	Elroy bool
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
	// Pacman is his period. PacmanPowered replaces it during a fright, unless 0.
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
	// ReleaseIdle frees the first waiting ghost when he eats nothing for this long, unless 0.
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
	r.Paces = slices.Clone(r.Paces)
	for i := range r.Paces {
		p := &r.Paces[i]
		p.Ghosts, p.Hurry = slices.Clone(p.Ghosts), slices.Clone(p.Hurry)
		p.Schedule, p.Release = slices.Clone(p.Schedule), slices.Clone(p.Release)
	}
	return r
}
