package agenttest

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// awkwardMaze has a tunnel, a house, a dead end, and a power pellet by the start.
const awkwardMaze = `%%%%%%%%%%%
%..o.P..%.%
%.%%%-%.%.%
 ..%1 2%.. 
%.%%%%%%%.%
%....3....%
%%%%%%%%%%%
`

// duelMaze is over in a few moves, so that lives are lost and levels are won.
const duelMaze = `%%%%%%%
%.P  G%
%%%%%%%
`

// Games returns the short games that [Check] plays by default: each rule set
// under full and corridor sight, a radius with the sensor, no ghosts, and
// several lives and levels.
func Games() ([]*pacman.Env, error) {
	var variants []pacman.Rules
	for _, r := range rules.All() {
		for _, r.Pacman.Sight = range []pacman.Sight{pacman.FullSight, pacman.CorridorSight} {
			variants = append(variants, r)
		}
	}
	sensing, alone, long := rules.Berkeley(), rules.Berkeley(), rules.PacBuzz()
	sensing.Pacman.Sight, sensing.Pacman.Sensor = pacman.Radius(2), true
	alone.Ghosts.Team = nil
	long.Lives, long.Levels = 3, 4
	variants = append(variants, sensing, alone, long)
	long.Pacman.Sight = pacman.FullSight
	return newGames(append(variants, long), 40)
}

// teamGames returns the games that [CheckTeam] plays by default. Every other one lets the ghosts turn back.
func teamGames() ([]*pacman.Env, error) {
	all, near, long := rules.Berkeley(), rules.PacBuzz(), rules.PacBuzz()
	all.Ghosts.Sight, near.Ghosts.Sight = pacman.FullSight, pacman.Radius(2)
	long.Lives, long.Levels = 3, 4
	variants := []pacman.Rules{all, near, long}
	for _, r := range rules.All() {
		r.Ghosts.Sight = pacman.CorridorSight
		variants = append(variants, r)
	}
	for i := range variants {
		variants[i].Ghosts.Team = []pacman.Behaviour{[]pacman.Behaviour{ghosts.Random(), ghosts.RandomWalk()}[i%2]}
	}
	return newGames(variants, 30)
}

func newGames(variants []pacman.Rules, maxSteps int) ([]*pacman.Env, error) {
	awkward, err := mazes.Parse(awkwardMaze)
	if err != nil {
		return nil, err
	}
	duel, err := mazes.Parse(duelMaze)
	if err != nil {
		return nil, err
	}
	games := make([]*pacman.Env, len(variants))
	for i, r := range variants {
		r.MaxSteps = maxSteps
		layouts := []*mazes.Maze{awkward.WithName("awkward")}
		if r.Levels > 1 {
			layouts = []*mazes.Maze{duel.WithName("duel"), layouts[0]}
		}
		if games[i], err = pacman.New(r, layouts[0], layouts[1:]...); err != nil {
			return nil, err
		}
	}
	return games, nil
}
