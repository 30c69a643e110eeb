// Package pocman is PocMan, the partially observable Pac-Man of Silver and Veness
// (2010), with the rules of their released program. The food is drawn at random and
// hidden, and an observation is 10 bits. A [Game] is a [pomdp.Simulator].
//
// The rules are in pocman.go and ghosts.go, and the strongest player in best*.go.
package pocman

import (
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/internal/suggest"
)

// The actions.
const (
	North = iota
	East
	South
	West

	directions = 4
	noHeading  = directions
)

// The bits of an observation. Shift the first two left by a direction.
const (
	SeesGhost  = 1 << 0 // in a straight line, up to the first wall
	CanMove    = 1 << 4
	SmellsFood = 1 << 8 // in the 3x3 cells around PocMan
	HearsGhost = 1 << 9 // within a Manhattan distance of 2
)

// The published experiment discounts by Discount, and cuts an episode off after Steps steps.
const (
	Discount = 0.95
	Steps    = 89
)

const (
	stepReward  = -1
	wallReward  = -25
	foodReward  = 10
	ghostReward = 25
	deathReward = -100
	clearReward = 1000

	powerSteps   = 15
	smellRange   = 1
	hearingRange = 2
)

// Game is PocMan on one maze. It is immutable and safe to share.
type Game struct {
	board
	moves      [][results]ghost
	views      []view // for each cell of PocMan
	startTeam  team
	eatenGhost ghost
}

// State is a moment of an episode, with all that is hidden. It comes from [Game.Start].
type State struct {
	known
	ghosts          team
	food            cellSet // with the pills
	foodLeft, eaten int16
	died            bool
}

// known is the part of a state that follows from PocMan's actions and observations.
type known struct {
	pocman cell
	power  uint8 // while it is above 0 he eats ghosts
	// The last action, or noHeading, and the directions in which he then saw a ghost.
	heading, seen uint8
}

// Eaten returns how much food PocMan has eaten, counting the pills.
func (s *State) Eaten() int { return int(s.eaten) }

// Died reports whether a ghost has caught PocMan.
func (s *State) Died() bool { return s.died }

// New returns the game on the maze micro, mini or full.
func New(maze string) (*Game, error) {
	var names []string
	for _, l := range layouts() {
		names = append(names, l.name)
	}
	if err := suggest.OneOf("maze", maze, names...); err != nil {
		return nil, err
	}
	g := &Game{board: newBoard(layouts()[slices.Index(names, maze)])}
	g.tabulateGhosts()
	g.eatenGhost = ghostAt(g.cellAt(g.home), noHeading)
	for i := range g.ghosts {
		g.startTeam[i] = ghostAt(g.cellAt(point{g.home.x + i%2, g.home.y + i/2}), noHeading)
	}
	return g, nil
}

// Actions returns 4: there is no action that stands still.
func (g *Game) Actions() int { return directions }

// Start draws the food.
func (g *Game) Start(r *rand.Rand) State {
	food := g.seeded.and(cellSet{r.Uint64(), r.Uint64(), r.Uint64()}).or(g.pills)
	return State{known: g.knownAtStart(), ghosts: g.startTeam, food: food, foodLeft: int16(food.len())}
}

func (g *Game) knownAtStart() known { return known{pocman: g.cellAt(g.start), heading: noHeading} }

// Step moves PocMan, then moves the ghosts, then observes, and only then eats.
func (g *Game) Step(s *State, action int, r *rand.Rand) (observation uint64, reward float64, done bool) {
	reward = stepReward
	if !g.walk(&s.known, action) {
		reward += wallReward
	}

	senses, met := g.moveGhosts(&s.ghosts, s.pocman, s.power > 0, r.Uint64())
	if met && s.power == 0 {
		s.died = true
		return 0, reward + deathReward, true
	} else if met {
		reward += ghostReward
	}

	observation, s.seen = senses|g.senseCell(s), seenIn(senses)
	if !s.food.has(s.pocman) {
		return observation, reward, false
	}
	s.food.remove(s.pocman)
	s.eaten++
	if s.foodLeft--; s.foodLeft == 0 {
		return observation, reward + clearReward, true
	}
	g.digest(&s.known)
	return observation, reward + foodReward, false
}

// walk moves PocMan and runs his power down. It reports whether the way was open.
func (g *Game) walk(k *known, action int) bool {
	k.heading, k.power = uint8(action), max(k.power, 1)-1
	next := g.cells[k.pocman].next[action]
	if next != noCell {
		k.pocman = next
	}
	return next != noCell
}

// digest gives PocMan power if the food that he has just eaten was a pill.
func (g *Game) digest(k *known) {
	if g.pills.has(k.pocman) {
		k.power = powerSteps
	}
}

// senseCell returns the part of the observation that is not about ghosts.
func (g *Game) senseCell(s *State) uint64 {
	here := &g.cells[s.pocman]
	observation := uint64(here.exits) * CanMove
	if s.food.meets(&here.block) {
		observation |= SmellsFood
	}
	return observation
}

// seenIn returns the directions in which an observation shows a ghost.
func seenIn(observation uint64) uint8 { return uint8(observation % CanMove) }

// Legal returns the directions that are open.
func (g *Game) Legal(s *State) []int { return directionLists[g.cells[s.pocman].exits] }

// Preferred returns the open directions that neither turn back nor lead to a ghost in
// sight. With power it hunts the ghosts in sight instead, though, as in the released
// program, only while one of them is to the north. At the first step there are none.
func (g *Game) Preferred(s *State) []int {
	switch {
	case s.heading == noHeading:
		return nil
	case s.power > 0 && s.seen&(1<<North) != 0:
		return directionLists[s.seen]
	}
	return directionLists[g.cells[s.pocman].exits&^s.seen&^reverseBit(int(s.heading))]
}

// NewParticle steps a state, moves a ghost or two anywhere, and draws the food around
// PocMan anew. As in the released program, it leaves the count of food as it was.
func (g *Game) NewParticle(s *State, action int, observation uint64, r *rand.Rand) bool {
	g.Step(s, action, r)
	for range 1 + r.IntN(2) {
		i, to := r.IntN(g.ghosts), g.cellAt(point{r.IntN(g.width()), r.IntN(g.height())})
		if to == noCell || to == s.pocman {
			return false
		}
		s.ghosts[i] = ghostAt(to, s.ghosts[i].heading())
	}
	around := g.cells[s.pocman].block.and(g.seeded.or(g.pills))
	around.remove(s.pocman)
	for i := range s.food {
		s.food[i] = s.food[i]&^around[i] | around[i]&r.Uint64()&r.Uint64() // each with probability 1/4
	}
	s.died, s.seen = false, seenIn(observation)
	return g.senseGhosts(&s.ghosts, s.pocman)|g.senseCell(s) == observation
}
