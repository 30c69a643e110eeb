package batch

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// levelTables is what an encoder precomputes for a level.
type levelTables struct {
	maze     *mazes.Maze
	ghosts   int
	progress float32 // the share of the levels that come before it
	// Only vectors use positions, and only planes the background.
	positions  []position
	background *background
	// These normalise counts: each one's maximum is written as 1.
	items, distance, power, scared, wait scale
}

func newLevelTables(model pacman.Model) []levelTables {
	rules := model.Rules()
	levels := make([]levelTables, model.Levels())
	for number := range levels {
		maze, pace := model.Maze(number), rules.Pace(number)
		l := &levels[number]
		l.maze, l.progress = maze, float32(number)/float32(len(levels))
		if len(rules.Ghosts.Team) > 0 {
			l.ghosts = len(maze.GhostStarts())
		}
		l.items, l.distance = newScale(len(maze.Pellets())+len(maze.PowerPellets())), newScale(maze.Width()+maze.Height())
		l.scared, l.power = newScale(pace.Fright), newScale(pace.Fright)
		slowest := slices.Max(pace.Ghosts)
		if rules.Fright.Unit == pacman.GhostMoves {
			l.power = newScale(pace.Fright * cmp.Or(pace.Scared, slowest))
		}
		l.wait = newScale(max(slowest, pace.Scared, pace.Tunnel))
	}
	return levels
}

// scale turns a count into a number from 0 to 1.
type scale struct {
	most    uint32
	divisor float32
}

func newScale(most int) scale { return scale{uint32(most), float32(max(most, 1))} }

// of returns count/most, or 1 for a count that is out of range.
func (s *scale) of(count int) float32 { return float32(int32(min(uint32(count), s.most))) / s.divisor }

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
