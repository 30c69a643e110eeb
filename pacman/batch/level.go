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
	number   int
	ghosts   int
	progress float32 // the share of the levels that come before it
	// Only vectors use positions, and only planes the background.
	positions  []position
	background *background
	// These normalise counts: each one's maximum is written as 1.
	items, distance, power, scared, wait scale
}

func (e *Encoder) newLevelTables(maze *mazes.Maze, number int) levelTables {
	rules, pace := &e.rules, e.rules.Pace(number)
	l := levelTables{maze: maze, number: number, progress: float32(number) / float32(len(e.levels))}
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
	return l
}

// addMazeTables adds the tables that the layout uses. The encoder's width and height must be set.
func (e *Encoder) addMazeTables(l *levelTables) {
	if e.layout == Vector {
		l.positions = newPositions(l.maze)
	} else {
		l.background = newBackground(l.maze, e.width, e.height)
	}
}

// tablesFor returns the tables of the world's level. If the maze varies, it
// builds them anew unless last, which may be nil, is for the same maze and level.
func (e *Encoder) tablesFor(w *pacman.World, last *levelTables) *levelTables {
	switch {
	case !e.varied:
		return &e.levels[w.Level()]
	case last != nil && last.maze == w.Maze() && last.number == w.Level():
		return last
	}
	l := e.newLevelTables(w.Maze(), w.Level())
	e.addMazeTables(&l)
	return &l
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
