package route

import (
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// Problem asks for the shortest walk from a cell through some targets.
// [Path], [Corners] and [Pellets] fill one in for the usual questions.
type Problem struct {
	Maze    *mazes.Maze
	Start   mazes.Cell
	Targets []mazes.Cell
	// Any ends the walk at the first target. Otherwise it visits them all, in
	// any order, and ends at the last.
	Any bool
}

// Path returns the problem of walking from Pac-Man's start to the nearest pellet.
func Path(m *mazes.Maze) Problem {
	return Problem{Maze: m, Start: m.PacmanStart(), Targets: m.Pellets(), Any: true}
}

// Pellets returns the problem of eating every ordinary pellet.
func Pellets(m *mazes.Maze) Problem {
	return Problem{Maze: m, Start: m.PacmanStart(), Targets: m.Pellets()}
}

// Corners returns the problem of visiting the four corners inside the maze's
// outer wall. It fails if one of them is a wall.
func Corners(m *mazes.Maze) (Problem, error) {
	p := Problem{Maze: m, Start: m.PacmanStart()}
	low, high := m.Point(p.Start), m.Point(p.Start)
	walled := m.At(mazes.Point{}) == mazes.NoCell
	for c := range mazes.Cell(m.Cells()) {
		at := m.Point(c)
		if walled && (at.X == 0 || at.Y == 0 || at.X == m.Width()-1 || at.Y == m.Height()-1) {
			continue // a tunnel's mouth
		}
		low = mazes.Point{X: min(low.X, at.X), Y: min(low.Y, at.Y)}
		high = mazes.Point{X: max(high.X, at.X), Y: max(high.Y, at.Y)}
	}
	for _, corner := range []mazes.Point{low, {X: high.X, Y: low.Y}, {X: low.X, Y: high.Y}, high} {
		if m.At(corner) == mazes.NoCell {
			return Problem{}, fmt.Errorf("%w: the corner [%d, %d] is a wall", ErrNoRoute, corner.X, corner.Y)
		}
		p.Targets = append(p.Targets, m.At(corner))
	}
	return p, nil
}

// task checks the problem and leaves out the targets that need no walk to.
// A task with no targets is already done.
func (p Problem) task() (walk.Task, error) {
	t := walk.Task{Maze: p.Maze, Start: p.Start, Any: p.Any}
	if err := p.checkCells(); err != nil {
		return t, err
	}
	distance, _ := walk.Flood(p.Maze, p.Start)
	listed := make([]bool, p.Maze.Cells())
	for _, c := range p.Targets {
		switch {
		case c == p.Start && p.Any:
			return walk.Task{}, nil
		case distance[c] == mazes.Unreachable && !p.Any:
			at := p.Maze.Point(c)
			return t, fmt.Errorf("%w: Pac-Man cannot reach [%d, %d]", ErrNoRoute, at.X, at.Y)
		case distance[c] != mazes.Unreachable && c != p.Start && !listed[c]:
			listed[c] = true
			t.Targets = append(t.Targets, c)
		}
	}
	if p.Any && len(t.Targets) == 0 {
		return t, fmt.Errorf("%w: there is no pellet or other target that Pac-Man can reach", ErrNoRoute)
	}
	t.Any = p.Any && len(t.Targets) > 1
	return t, nil
}

func (p Problem) checkCells() error {
	if p.Maze == nil {
		return errors.New("the problem has no maze")
	}
	outside := func(c mazes.Cell) bool { return c < 0 || int(c) >= p.Maze.Cells() }
	if outside(p.Start) {
		return fmt.Errorf("the start, %d, is not one of the maze's %d cells", p.Start, p.Maze.Cells())
	}
	if p.Maze.InHouse(p.Start) {
		return errors.New("the start is inside the ghost house")
	}
	for i, c := range p.Targets {
		if outside(c) {
			return fmt.Errorf("target %d, %d, is not one of the maze's %d cells", i, c, p.Maze.Cells())
		}
	}
	return nil
}
