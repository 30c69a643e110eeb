package replay

import (
	"fmt"
	"io"
	"strings"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
	"github.com/pacrl/pacrl/pacman/rules"
)

// WriteText writes how the game went and, for each death, who caught Pac-Man,
// whether he saw it coming, and the board on which he chose the fatal move.
func (g *Game) WriteText(w io.Writer) error {
	var text strings.Builder
	if g.Title != "" {
		fmt.Fprintln(&text, g.Title)
	}
	fmt.Fprintf(&text, "%s\n%s\n", g.setting(), g.result())
	for _, remark := range g.notes {
		fmt.Fprintln(&text, remark)
	}
	for i, m := range g.moments {
		if m.deathFrame == nil {
			continue
		}
		fmt.Fprintf(&text, "\nStep %d: %s\n", m.state.Steps(), g.describeDeath(i))
		if i == 0 {
			continue
		}
		before := &g.moments[i-1]
		if values := before.next.values; values.Moves != 0 {
			text.WriteString("His values:")
			for move := range values.Moves.All() {
				fmt.Fprintf(&text, "  %s %.6g", moveName(move), values.Of[move])
			}
			text.WriteString("\n")
		}
		text.WriteString(g.boards(&before.state))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// boards draws the true board and, if it differs, the viewer's beside it.
func (g *Game) boards(s *pacman.State) string {
	const width, height = 36, 31 // two fit in 80 columns
	board := render.Board(&s.World).Around(g.focus(s), width, height)
	left := fmt.Sprintf("Step %d\n%v", s.Steps(), board)
	if !g.hasView() {
		return left
	}
	who := "he"
	if g.viewer != pacman.Pacman {
		who = g.viewerName()
	}
	right := strings.Split(fmt.Sprintf("What %s saw\n%v", who, g.view(s).Around(g.focus(s), width, height)), "\n")
	var text strings.Builder
	for i, line := range strings.Split(left, "\n")[:len(right)-1] {
		fmt.Fprintf(&text, "%-*s   %s\n", max(board.Window.Dx(), 11), line, right[i])
	}
	return text.String()
}

func (g *Game) setting() string {
	played := g.env.Model().Rules()
	if base, err := (rules.Spec{Base: played.Name}).Rules(); err == nil && g.driven {
		played.Ghosts.Team = base.Ghosts.Team // the rules' random ghosts only stand in for the team
	}
	text := fmt.Sprintf("Under %s, sight %v", rules.Describe(played), g.sight())
	if !g.unseeded {
		text += fmt.Sprintf(", seed %d", g.last.Seed())
	}
	text += "."
	if g.driven {
		text += " A team drove the ghosts."
	}
	if first, last := g.shown(); first > 0 || last < g.last.Steps() {
		text += fmt.Sprintf(" Steps %d to %d are shown.", first, last)
	}
	return text
}

func (g *Game) result() string {
	last := g.Last()
	ending := map[pacman.Outcome]string{
		pacman.Running: "Unfinished", pacman.Won: "Won", pacman.Lost: "Lost", pacman.TimedOut: "Out of steps",
	}[last.Outcome()]
	text := fmt.Sprintf("%s after %s with a score of %d", ending, count(last.Steps(), "step"), last.Score())
	if last.Outcome() != pacman.Won {
		text += fmt.Sprintf(" and %s left", count(last.PelletsLeft(), "pellet"))
	}
	if levels := g.env.Model().Levels(); levels > 1 {
		text += fmt.Sprintf(", on level %d of %d", last.Level()+1, levels)
	}
	return text + "."
}

// describeDeath tells of the death at moment i.
func (g *Game) describeDeath(i int) string {
	frame := g.moments[i].deathFrame
	death := g.moments[i].state.Events()
	killer, at := int(death.Killer), frame.Maze().Point(death.DeathCell)
	text := fmt.Sprintf("Caught by %s at [%d, %d]", g.ghostName(killer), at.X, at.Y)
	if i == 0 {
		return text + "."
	}
	before := &g.moments[i-1]
	if move := before.next.move; move == mazes.Stop {
		text += " after choosing to stop."
	} else {
		text += fmt.Sprintf(" after choosing %s.", moveName(move))
	}
	if before.state.Ghost(killer).Scared > 0 {
		text += " It was still scared when he chose."
	}
	if g.sight() != pacman.FullSight {
		text += g.describeWarning(killer, i-1)
	}
	if g.hasTeamViews() {
		text += g.describePursuit(i - 1)
	}
	return text
}

// describeWarning tells whether Pac-Man saw a ghost at moment i, the last before a death.
func (g *Game) describeWarning(ghost, i int) string {
	steps := g.stepsWhile(i, func(s *pacman.State) bool {
		obs := g.env.Observe(*s, pacman.Pacman)
		return obs.Ghost(ghost).Status != pacman.Absent
	})
	if steps == 0 {
		return " It was out of his sight."
	}
	return fmt.Sprintf(" He had seen it for %s.", count(steps, "step"))
}

// stepsWhile counts the moments in a row, back from moment i on its board, at which something holds.
func (g *Game) stepsWhile(i int, holds func(*pacman.State) bool) (steps int) {
	for ; i >= 0 && g.moments[i].deathFrame == nil && g.moments[i].cleared == nil && holds(&g.moments[i].state); i-- {
		steps++
	}
	return steps
}

func (g *Game) ghostName(i int) string {
	if g.driven {
		return pacman.Ghost(i).String()
	}
	team := g.env.Model().Rules().Ghosts.Team
	return fmt.Sprintf("%v (%s)", pacman.Ghost(i), team[i%len(team)].Name)
}

func moveName(move mazes.Move) string {
	return [...]string{"north", "east", "south", "west", "stop"}[move]
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
