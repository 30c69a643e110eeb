package agenttest

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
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
	awkward, err := mazes.Parse(awkwardMaze)
	if err != nil {
		return nil, err
	}
	duel, err := mazes.Parse(duelMaze)
	if err != nil {
		return nil, err
	}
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
	variants = append(variants, long)

	games := make([]*pacman.Env, len(variants))
	for i, r := range variants {
		r.MaxSteps = 40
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
