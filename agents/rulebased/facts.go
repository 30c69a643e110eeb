package rulebased

import (
	"maps"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// far is the distance to anything that is unknown or out of reach.
const far = mazes.Unreachable

// situation is one turn, and the move that is being tried.
type situation struct {
	maze          *mazes.Maze
	cell          mazes.Cell
	heading, move mazes.Move
	legal         mazes.Moves
	ties          [4]mazes.Move
	// keepsGoing means that Stop carries on along the heading.
	keepsGoing bool

	// senses is Pac-Man's knowledge. The view and the index are a ghost's.
	senses *senses
	view   pacman.View
	index  int
}

// step returns the move being tried, as the rules carry it out.
func (s *situation) step() mazes.Move {
	if s.move == mazes.Stop && s.keepsGoing && s.legal.Has(s.heading) {
		return s.heading
	}
	return s.move
}

// target returns the cell in which the move being tried ends.
func (s *situation) target() mazes.Cell { return s.maze.Neighbour(s.cell, s.step()) }

// point returns a cell's position, or -1, -1 for NoCell.
func (s *situation) point(cell mazes.Cell) mazes.Point {
	if cell == mazes.NoCell {
		return mazes.Point{X: -1, Y: -1}
	}
	return s.maze.Point(cell)
}

// offset returns the way from the player to a cell, or 0, 0 for NoCell.
func (s *situation) offset(cell mazes.Cell) mazes.Point {
	if cell == mazes.NoCell {
		return mazes.Point{}
	}
	from, to := s.maze.Point(s.cell), s.maze.Point(cell)
	return mazes.Point{X: to.X - from.X, Y: to.Y - from.Y}
}

func (s *situation) distance(from, to mazes.Cell) int {
	if from == mazes.NoCell || to == mazes.NoCell {
		return far
	}
	return s.maze.Distance(from, to)
}

// role is whom a rule file plays.
type role struct {
	// name is the value of `plays`, and title is for errors.
	name, title  string
	ownFacts     func() map[string]term
	defaultRules string
}

const pacmanName, ghostName = "pacman", "ghost"

func pacmanRole() role { return role{pacmanName, "Pac-Man", pacmanFacts, defaultPacman} }
func ghostRole() role  { return role{ghostName, "a ghost", ghostFacts, defaultGhost} }

var directions = map[string]mazes.Move{
	"north": mazes.North, "east": mazes.East, "south": mazes.South, "west": mazes.West, "stop": mazes.Stop,
	"N": mazes.North, "E": mazes.East, "S": mazes.South, "W": mazes.West, ".": mazes.Stop,
}

// facts returns all the names that the player's rules may use.
func (r role) facts() map[string]term {
	facts := map[string]term{
		"far":     constant(number, far),
		"width":   count(func(s *situation) int { return s.maze.Width() }),
		"height":  count(func(s *situation) int { return s.maze.Height() }),
		"x":       count(func(s *situation) int { return s.point(s.cell).X }),
		"y":       count(func(s *situation) int { return s.point(s.cell).Y }),
		"exits":   count(func(s *situation) int { return s.maze.Exits(s.cell).Len() }),
		"heading": way(func(s *situation) mazes.Move { return s.heading }),

		"move":         way(func(s *situation) mazes.Move { return s.move }),
		"move.is_back": flag(func(s *situation) bool { return s.move != mazes.Stop && s.move == s.heading.Reverse() }),
		"move.dx":      count(func(s *situation) int { return s.step().Offset().X }),
		"move.dy":      count(func(s *situation) int { return s.step().Offset().Y }),
		"move.x":       count(func(s *situation) int { return s.point(s.target()).X }),
		"move.y":       count(func(s *situation) int { return s.point(s.target()).Y }),
		"move.exits":   count(func(s *situation) int { return s.maze.Exits(s.target()).Len() }),
	}
	for name, move := range directions {
		if plainName.MatchString(name) {
			facts[name] = constant(direction, float64(move))
		}
	}
	maps.Copy(facts, r.ownFacts())
	return facts
}

func count(fact func(*situation) int) term {
	return term{kind: number, value: func(s *situation) float64 { return float64(fact(s)) }}
}

func flag(fact func(*situation) bool) term {
	return term{kind: truth, value: func(s *situation) float64 { return oneIf(fact(s)) }}
}

func way(fact func(*situation) mazes.Move) term {
	return term{kind: direction, value: func(s *situation) float64 { return float64(fact(s)) }}
}
