package terminal

import (
	"fmt"
	"math"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/pacrl/pacrl/internal/palette"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
)

const (
	// The smallest terminal has room for the lines of text, and for enough of the maze to play.
	minColumns, minRows = 56, 12
	// textRows are the rows that the board does not get: one above it, and three below.
	textRows = 4
	// A cell is two characters wide, which makes it about square.
	cellColumns = 2
)

func checkSize(screen tcell.Screen) error {
	if columns, rows := screen.Size(); columns < minColumns || rows < minRows {
		return fmt.Errorf("the terminal is too small: it has %d columns and %d rows, and the game needs %d and %d",
			columns, rows, minColumns, minRows)
	}
	return nil
}

func ink(c palette.Colour) tcell.Style {
	return tcell.StyleDefault.Foreground(tcell.NewHexColor(int32(c))).Background(tcell.NewHexColor(int32(palette.Floor)))
}

func (s *session) draw() {
	defer s.screen.Show()
	s.screen.Fill(' ', ink(palette.White))
	if checkSize(s.screen) != nil {
		for row, line := range []string{"Too small.", fmt.Sprintf("Needs %dx%d.", minColumns, minRows), "q quits."} {
			s.screen.PutStrStyled(0, row, line, ink(palette.White))
		}
		return
	}
	columns, rows := s.screen.Size()
	frame := s.frame()
	frame = frame.Around(frame.World.Pacman(), columns/cellColumns, rows-textRows)
	left, top := (columns-cellColumns*frame.Window.Dx())/2, (rows-textRows-frame.Window.Dy())/2
	for y, symbols := range strings.Split(frame.String(), "\n") {
		for x, symbol := range symbols {
			cell := frame.World.Maze().At(mazes.Point{X: frame.Window.Min.X + x, Y: frame.Window.Min.Y + y})
			text, style := glyph(frame, cell, symbol)
			s.screen.PutStrStyled(left+cellColumns*x, top+1+y, text, style)
		}
	}
	centre := func(row int, line string, colour palette.Colour) {
		s.screen.PutStrStyled(max(columns-len(line), 0)/2, row, line, ink(colour))
	}
	below := top + 1 + frame.Window.Dy()
	centre(top, s.scoreLine(), palette.White)
	centre(below, s.newsLine(), palette.Pacman)
	centre(below+1, s.settingsLine(frame), palette.Faint)
	centre(below+2, "space pause   n step   +/- speed   v view   q quit", palette.Faint)
}

func (s *session) frame() render.Frame {
	state, beliefs := &s.turn.state, s.turn.beliefs
	if s.turn.deathFrame != nil {
		state, beliefs = s.turn.deathFrame, nil
	}
	frame := render.Board(&state.World)
	if s.asSeen {
		frame = render.View(new(s.Env.Observe(*state, pacman.Pacman)))
	}
	frame.Beliefs, frame.Caught = beliefs, s.turn.deathFrame != nil
	return frame
}

// glyph enlarges a symbol of [render.Frame.String]. No two differ by colour alone.
func glyph(f render.Frame, cell mazes.Cell, symbol rune) (string, tcell.Style) {
	switch symbol {
	case '%':
		return "██", ink(palette.Wall)
	case '-':
		return "--", ink(palette.Door)
	case '.':
		return "· ", ink(palette.Pellet)
	case 'o':
		return "()", ink(palette.Pellet).Bold(true)
	case 'F':
		return "%%", ink(palette.Fruit).Bold(true)
	case 'P':
		return [...]string{`\/`, ":<", `/\`, ">:", ":<"}[f.World.Heading()], ink(palette.Pacman).Reverse(true)
	case 'X':
		return "XX", ink(palette.Pacman).Bold(true)
	case 'G':
		return "oo", ink(palette.Ghost(dangerousGhost(f.World, cell))).Reverse(true)
	case 'g':
		return "~~", ink(palette.White).Reverse(true)
	case '"':
		return `""`, ink(palette.White).Bold(true)
	case '?':
		return fog(f, cell)
	}
	return "  ", ink(palette.White)
}

func dangerousGhost(w *pacman.World, cell mazes.Cell) int {
	for i := range w.Ghosts() {
		if ghost := w.Ghost(i); ghost.Cell == cell && ghost.Dangerous() {
			return i
		}
	}
	return 0
}

// fog draws an unseen cell, thicker where the agent believes that a ghost is.
func fog(f render.Frame, cell mazes.Cell) (string, tcell.Style) {
	switch ghost, chance := palette.Likeliest(f.Beliefs, int(cell)); {
	case chance >= 0.2:
		return "▓▓", ink(palette.Ghost(ghost))
	case chance >= 0.02:
		return "▒▒", ink(palette.Ghost(ghost))
	}
	return "░░", ink(palette.Faint).Dim(true)
}

func (s *session) scoreLine() string {
	state := &s.turn.state
	line := fmt.Sprintf("step %-5d score %-6d lives %d", state.Steps(), state.Score(), state.Lives())
	if levels := s.Env.Model().Levels(); levels > 1 {
		line += fmt.Sprintf("  level %d/%d", state.Level()+1, levels)
	}
	if steps := state.PowerSteps(); steps > 0 {
		return line + fmt.Sprintf("  power %-3d", steps)
	}
	return line + strings.Repeat(" ", len("  power 123")) // keeps the line still
}

// newsLine says what has happened, or what will.
func (s *session) newsLine() string {
	state := &s.turn.state
	switch killer := pacman.Ghost(int(state.Events().Killer)); {
	case s.turn.deathFrame != nil:
		return fmt.Sprintf("Caught by %v.", killer)
	case state.Outcome() == pacman.Lost:
		return fmt.Sprintf("Caught by %v. Game over.", killer)
	case state.Outcome() == pacman.Won:
		return "Pac-Man wins!"
	case state.Done():
		return "Out of steps."
	case s.Agent == nil && s.Paused:
		return "An arrow key makes one move."
	case s.awaitsKey():
		return "Press an arrow key to start."
	case s.Agent == nil:
		return ""
	case !s.ready && state.Steps() == 0:
		return "The agent is thinking."
	}
	return s.decisionLine(6)
}

// decisionLine has the agent's values to that many digits, with its next move in brackets.
func (s *session) decisionLine(digits int) string {
	largest := 0.0
	for move := range s.turn.values.Moves.All() {
		if size := math.Abs(s.turn.values.Of[move]); !math.IsInf(size, 0) {
			largest = max(largest, size)
		}
	}
	var words []string
	for move := range s.turn.values.Moves.With(s.turn.move).All() {
		word := [...]string{"N", "E", "S", "W", "stop"}[move]
		if value := s.turn.values.Of[move]; s.turn.values.Moves.Has(move) {
			if largest <= 1 && math.Abs(value) < largest/1e4 { // a probability such as 6e-12 only distracts
				value = 0
			}
			word += fmt.Sprintf(" %.*g", digits, value)
		}
		if move == s.turn.move {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	line := strings.Join(words, "  ")
	if columns, _ := s.screen.Size(); len(line) > columns && digits > 1 {
		return s.decisionLine(digits - 1)
	}
	return line
}

func (s *session) settingsLine(f render.Frame) string {
	pace, view := fmt.Sprintf("%.3g steps/s", s.Speed), "whole board"
	if s.Paused {
		pace = "paused"
	}
	switch maze := f.World.Maze(); {
	case s.asSeen && f.Sees == nil:
		view = "Pac-Man sees everything"
	case s.asSeen:
		view = "what Pac-Man sees"
	case f.Window.Dx() < maze.Width() || f.Window.Dy() < maze.Height():
		view = fmt.Sprintf("whole board (needs %dx%d to fit)", max(cellColumns*maze.Width(), minColumns), max(maze.Height()+textRows, minRows))
	}
	return pace + ", " + view
}
