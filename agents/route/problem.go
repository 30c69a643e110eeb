package route

import (
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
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

	ghosts *ghostsToAvoid // nil if ghosts are ignored
}

type ghostsToAvoid struct {
	model pacman.Model
	world pacman.World
}

// Avoiding returns the problem with the demand that no ghost catches Pac-Man
// when he walks it in the given world, from his cell there. The route may
// wait, with Stop. The problem's maze must be the world's own.
//
// It is meant for ghosts whose moves are deterministic, though they may answer
// his. Where one has a choice, the route is safe whichever it makes. Only
// [SAT] solves such problems.
func (p Problem) Avoiding(model pacman.Model, w pacman.World) Problem {
	p.Start, p.ghosts = w.Pacman(), &ghostsToAvoid{model, w}
	return p
}

func (g *ghostsToAvoid) check(p Problem) error {
	w := &g.world
	switch {
	case g.model == pacman.Model{} || *w == pacman.World{}:
		return errors.New("avoiding ghosts needs a game's model and one of its worlds")
	case w.Maze() != p.Maze || g.model.Maze(w.Level()) != p.Maze || w.Pacman() != p.Start:
		return errors.New("to avoid ghosts, the problem needs the maze and start of the model's world: build it on World.Maze")
	case w.Over() || g.model.Turn(w) != pacman.Pacman:
		return errors.New("to avoid ghosts, it must be Pac-Man's turn in a running game")
	}
	for i := range w.Ghosts() {
		if w.Ghost(i).Status == pacman.Absent {
			return fmt.Errorf("cannot avoid %v, which is out of sight", pacman.Ghost(i))
		}
	}
	return nil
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
	if err := p.check(); err != nil {
		return t, err
	}
	distance, _ := walk.MultiSourceBFS(p.Maze, p.Start)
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

func (p Problem) check() error {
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
	if p.ghosts != nil {
		return p.ghosts.check(p)
	}
	return nil
}
