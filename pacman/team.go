package pacman

import "github.com/pacrl/pacrl/mazes"

// inlineGhosts is how many ghosts a World holds without allocating. Copying is
// much of the cost of a step, so the World has no room for more than is usual.
const inlineGhosts = 4

// team holds the ghosts, with value semantics. A crowd is shared between
// copies of a world, so whoever is about to change a ghost calls unshare first.
type team struct {
	few   [inlineGhosts]GhostState
	crowd *[mazes.MaxGhosts]GhostState // replaces few if there are more ghosts
}

func newTeam(size int) (t team) {
	if size > inlineGhosts {
		t.crowd = new([mazes.MaxGhosts]GhostState)
	}
	return t
}

func (t *team) unshare() {
	if t.crowd != nil {
		own := *t.crowd
		t.crowd = &own
	}
}

func (t *team) at(i int) *GhostState {
	if t.crowd != nil {
		return &t.crowd[i]
	}
	return &t.few[i]
}

func (t *team) first(n int) []GhostState {
	if t.crowd != nil {
		return t.crowd[:n]
	}
	return t.few[:n]
}
