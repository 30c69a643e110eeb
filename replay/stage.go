package replay

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/pacrl/pacrl/internal/palette"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
)

// The stage's measures in pixels.
const (
	margin     = 8
	lineHeight = 22
	// minPanel has room for a caption.
	minPanel = 25 * 8
)

// stage lays out the boards, their captions and the score.
type stage struct {
	game    *Game
	painter *render.Painter
	bounds  image.Rectangle
	panel   image.Point // the room for one board
	window  image.Rectangle
	maze    *mazes.Maze
	beliefs [][]float64
	caption string // of the view
}

func newStage(g *Game, cellSize int) (*stage, error) {
	var cells image.Point
	caption := "What Pac-Man sees"
	for i, m := range g.moments {
		if m.next != nil && m.next.beliefs != nil {
			caption = "What he sees and believes"
		}
		maze := g.moments[i].board().Maze()
		cells = image.Pt(max(cells.X, min(maze.Width(), windowSide)), max(cells.Y, min(maze.Height(), windowSide)))
	}
	cellSize = cmp.Or(cellSize, min(400/max(cells.X, cells.Y), 40))
	painter, err := render.NewPainter(cellSize)
	if err != nil {
		return nil, err
	}
	s := &stage{game: g, painter: painter, caption: caption, panel: image.Pt(max(cells.X*cellSize, minPanel), cells.Y*cellSize)}
	if g.sight() == pacman.FullSight {
		s.panel.X = max(s.panel.X, 2*minPanel)
		s.bounds = image.Rect(0, 0, s.panel.X+2*margin, s.panel.Y+lineHeight+2*margin)
	} else {
		s.bounds = image.Rect(0, 0, 2*s.panel.X+3*margin, s.panel.Y+2*lineHeight+2*margin)
	}
	return s, nil
}

func (s *stage) draw(m *moment) *image.RGBA {
	picture := image.NewRGBA(s.bounds)
	draw.Draw(picture, s.bounds, image.NewUniform(palette.Floor), image.Point{}, draw.Src)
	state := m.board()
	board := render.Board(&state.World)
	s.follow(board)
	show := func(f render.Frame, panel image.Point) {
		f.Window, f.Caught = s.window, m.catch != nil
		painted := s.painter.Paint(f)
		corner := panel.Add(s.panel.Sub(painted.Rect.Size()).Div(2))
		draw.Draw(picture, painted.Rect.Add(corner), painted, image.Point{}, draw.Src)
	}
	if s.game.sight() == pacman.FullSight {
		show(board, image.Pt(margin, margin))
	} else {
		obs := s.game.env.Observe(*state, pacman.Pacman)
		view := render.View(&obs)
		view.Beliefs = s.spread(m.next)
		left, right := image.Pt(margin, margin+lineHeight), image.Pt(2*margin+s.panel.X, margin+lineHeight)
		show(board, left)
		show(view, right)
		write(picture, "The true board", left.X+s.panel.X/2, left.Y-margin, palette.Faint)
		write(picture, s.caption, right.X+s.panel.X/2, right.Y-margin, palette.Faint)
	}
	write(picture, s.scoreLine(&m.state), s.bounds.Dx()/2, s.bounds.Dy()-margin-2, palette.White)
	return picture
}

// follow moves the window only when Pac-Man nears its edge: a window that
// scrolled would change every pixel at every step.
func (s *stage) follow(board render.Frame) {
	w := board.World
	near := board.Around(w.Pacman(), windowSide/4, windowSide/4).Window
	if w.Maze() != s.maze || !near.In(s.window) {
		s.maze, s.window = w.Maze(), board.Around(w.Pacman(), windowSide, windowSide).Window
	}
}

// spread turns a decision's beliefs back into a probability for each cell.
func (s *stage) spread(d *decision) [][]float64 {
	if d == nil || d.beliefs == nil {
		return nil
	}
	for len(s.beliefs) < len(d.beliefs) {
		s.beliefs = append(s.beliefs, nil)
	}
	for i, belief := range d.beliefs {
		s.beliefs[i] = append(s.beliefs[i][:0], make([]float64, s.maze.Cells())...)
		for _, c := range belief {
			s.beliefs[i][c.cell] = float64(c.perMille) / 1000
		}
	}
	return s.beliefs[:len(d.beliefs)]
}

// scoreLine pads its numbers, so that the words stand still.
func (s *stage) scoreLine(state *pacman.State) string {
	last := s.game.Last()
	line := fmt.Sprintf("step %-*d score %-5d ", len(fmt.Sprint(last.Steps())), state.Steps(), state.Score())
	if s.game.env.Model().Levels() > 1 {
		line += fmt.Sprintf("level %d ", state.Level()+1)
	}
	if state.Done() {
		return line + fmt.Sprintf("%-7v", state.Outcome())
	}
	return line + fmt.Sprintf("lives %d", state.Lives())
}

// write centres a line of text on x, with its baseline at y.
func write(picture *image.RGBA, text string, x, y int, ink palette.Colour) {
	pen := font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: inconsolata.Bold8x16}
	pen.Dot = fixed.P(x-pen.MeasureString(text).Round()/2, y)
	pen.DrawString(text)
}
