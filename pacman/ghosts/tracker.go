package ghosts

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Tracker is the monster of the Drools example. It turns to any new direction
// that narrows the gap in rows or columns, the wider gap first. With no such
// turn it carries on, and at a wall it stops. Scared, it widens the gap instead.
func Tracker() pacman.Behaviour {
	return pacman.Behaviour{
		Name:                 "tracker",
		Reverses:             true,
		Stops:                true,
		IgnoresPacmanHeading: true,
		New: func(setting pacman.Setting) pacman.Policy {
			return pacman.Policy{Choose: func(view pacman.View) mazes.Moves { return track(&setting, view) }}
		},
	}
}

func track(setting *pacman.Setting, view pacman.View) mazes.Moves {
	choice, widest := mazes.Stop, 0
	if view.Legal.Has(view.Heading) {
		choice = view.Heading
	}
	if view.Pacman == mazes.NoCell {
		return mazes.Only(choice)
	}
	from, to := setting.Maze.Point(view.Cell), setting.Maze.Point(view.Pacman)
	if view.Mode == pacman.Flee {
		from, to = to, from
	}
	for _, move := range setting.Ties {
		offset := move.Offset()
		gap := offset.X*(to.X-from.X) + offset.Y*(to.Y-from.Y)
		if gap > widest && move != view.Heading && view.Legal.Has(move) {
			choice, widest = move, gap
		}
	}
	return mazes.Only(choice)
}
