package replay

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
)

// wholeTeam is the viewer that sees what any ghost sees.
const wholeTeam = pacman.Actor(mazes.MaxGhosts + 1)

// SeenBy returns the same game with another view beside the true board: that of "pacman", of the
// whole "team", or of the ghost with a number from "1". The page starts with it, and offers the
// others. Ghosts have views only if a team drove them and their sight is limited.
func (g *Game) SeenBy(viewer string) (*Game, error) {
	view := *g
	name := strings.ToLower(strings.TrimSpace(viewer))
	if name == "pacman" {
		view.viewer = pacman.Pacman
		return &view, nil
	}
	number, err := strconv.Atoi(name)
	switch {
	case !g.hasTeamViews():
		return nil, errors.New("the only view is pacman: ghosts have one only if a team drove them and their sight is limited")
	case name == "team":
		view.viewer = wholeTeam
	case err == nil && number >= 1 && number <= len(g.ghostMoves):
		view.viewer = pacman.Actor(number)
	default:
		return nil, fmt.Errorf("there is no view %q: name pacman, team, or a ghost's number from 1 to %d", viewer, len(g.ghostMoves))
	}
	return &view, nil
}

// setDriven says that a team drives the ghosts. Its view comes first if Pac-Man's would be the true board again.
func (g *Game) setDriven() {
	if g.driven = true; g.hasTeamViews() && g.sight() == pacman.FullSight {
		g.viewer = wholeTeam
	}
}

func (g *Game) hasTeamViews() bool {
	return g.driven && g.env.Model().Sight(pacman.Ghost(0)) != pacman.FullSight
}

// hasView reports whether the viewer sees less than the true board.
func (g *Game) hasView() bool { return g.viewer != pacman.Pacman || g.sight() != pacman.FullSight }

func (g *Game) viewerName() string {
	if g.viewer == wholeTeam {
		return "the team"
	}
	return g.viewer.String()
}

// view returns what the viewer sees of a state.
func (g *Game) view(s *pacman.State) render.Frame {
	if g.viewer != wholeTeam {
		return render.View(new(g.env.Observe(*s, g.viewer)))
	}
	frame := render.Board(&s.World)
	frame.Sees = func(cell mazes.Cell) bool { return g.seenBy(s, cell) != 0 }
	frame.HidePacman = !frame.Sees(s.Pacman())
	return frame
}

// focus returns the cell that a window follows: the viewing ghost's, or else Pac-Man's.
func (g *Game) focus(s *pacman.State) mazes.Cell {
	if i := g.viewer.Index(); i >= 0 && i < s.Ghosts() && s.Ghost(i).Cell != mazes.NoCell {
		return s.Ghost(i).Cell
	}
	return s.Pacman()
}

// seenBy has bit i set if ghost i sees the cell.
func (g *Game) seenBy(s *pacman.State, cell mazes.Cell) (ghosts uint16) {
	sight := g.env.Model().Sight(pacman.Ghost(0))
	for i := range s.Ghosts() {
		if from := s.Ghost(i).Cell; from != mazes.NoCell && cell != mazes.NoCell && sight.Sees(s.Maze(), from, cell) {
			ghosts |= 1 << i
		}
	}
	return ghosts
}

// describePursuit tells what the team knew at moment i, the last before a death.
func (g *Game) describePursuit(i int) string {
	steps := g.stepsWhile(i, func(s *pacman.State) bool { return g.seenBy(s, s.Pacman()) != 0 })
	if steps > 0 {
		return fmt.Sprintf(" The team had seen him for %s.", count(steps, "step"))
	}
	m := &g.moments[i]
	if at := slices.IndexFunc(m.pursuit, func(c cellProbability) bool { return c.cell == m.state.Pacman() }); at >= 0 {
		return fmt.Sprintf(" No ghost saw him; the team gave his cell %.1f%%.", float64(m.pursuit[at].perMille)/10)
	}
	return " No ghost saw him."
}
