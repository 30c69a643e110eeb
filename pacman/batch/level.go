package batch

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// levelFacts is what an encoder works out in advance about a level. Each field
// named perX scales a count of X into a share of its usual maximum.
type levelFacts struct {
	maze          *mazes.Maze
	ghosts, items int
	backdrop      *backdrop // only for planes

	perColumn, perRow, perDistance, perItem float32
	perPowerTick, perScaredUnit, perWait    float32
}

func surveyLevels(model pacman.Model) []levelFacts {
	rules := model.Rules()
	levels := make([]levelFacts, model.Levels())
	for number := range levels {
		maze, pace := model.Maze(number), rules.Paces[min(number, len(rules.Paces)-1)]
		l := &levels[number]
		l.maze, l.items = maze, len(maze.Pellets())+len(maze.PowerPellets())
		if len(rules.Ghosts.Team) > 0 {
			l.ghosts = len(maze.GhostStarts())
		}
		l.perColumn, l.perRow, l.perDistance = per(maze.Width()), per(maze.Height()), per(maze.Width()+maze.Height())
		l.perItem, l.perScaredUnit, l.perPowerTick = per(l.items), per(pace.Fright), per(pace.Fright)
		slowest := slices.Max(pace.Ghosts)
		if rules.Fright.Unit == pacman.GhostMoves {
			l.perPowerTick = per(pace.Fright * cmp.Or(pace.Scared, slowest))
		}
		l.perWait = per(max(slowest, pace.Scared, pace.Tunnel))
	}
	return levels
}

func per(most int) float32 { return 1 / float32(max(most, 1)) }

// share scales a count, and keeps the result from 0 to 1.
func share(count int, per float32) float32 {
	if scaled := float32(max(count, 0)) * per; scaled < 1 { // min would also test for NaN
		return scaled
	}
	return 1
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
