package rulebased

import (
	"cmp"
	"sync"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// NewGhost returns the behaviour that a ghost's rule file describes, or an
// error that names the line at fault. It joins a team like any other, so
// planners and filters know its odds exactly.
func NewGhost(options Options) (pacman.Behaviour, error) {
	base, err := options.load(ghostRole())
	if err != nil {
		return pacman.Behaviour{}, err
	}
	// The pool saves allocating a situation at each move. A single one would not do,
	// since a policy serves many goroutines at once.
	situations := &sync.Pool{New: func() any { return new(situation) }}
	return pacman.Behaviour{
		Name:                 cmp.Or(base.name, "rulebased"),
		Reverses:             base.reverses,
		Stops:                base.stops,
		IgnoresPacmanHeading: !base.reads["pacman.heading"] && !base.reads["pacman.heading.dx"] && !base.reads["pacman.heading.dy"],
		ReadsLeader:          base.reads["leader.x"] || base.reads["leader.y"],
		New: func(setting pacman.Setting) pacman.Policy {
			return pacman.Policy{Choose: func(view pacman.View) mazes.Moves {
				s := situations.Get().(*situation)
				defer situations.Put(s)
				*s = situation{
					maze: setting.Maze, ties: setting.Ties, index: setting.Ghost,
					view: view, cell: view.Cell, heading: view.Heading, legal: view.Legal,
				}
				return base.decide(s).moves
			}}
		},
	}, nil
}
