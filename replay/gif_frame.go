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

// A frame's measures in pixels.
const (
	margin     = 8
	lineHeight = 22
	// minPanel has room for a caption.
	minPanel = 25 * 8
)

// framePainter lays out the boards, their captions and the score.
type framePainter struct {
	game    *Game
	painter *render.Painter
	bounds  image.Rectangle
	panel   image.Point // the room for one board
	window  image.Rectangle
	maze    *mazes.Maze
	beliefs [][]float64
	caption string // of the view
}

func newFramePainter(g *Game, cellSize int) (*framePainter, error) {
	var cells image.Point
	caption := "What " + g.viewerName() + " sees"
	for i, m := range g.moments {
		if g.viewer == pacman.Pacman && m.next != nil && m.next.beliefs != nil {
			caption = "What he sees and believes"
		} else if g.viewer == wholeTeam && m.pursuit != nil {
			caption = "What the team believes"
		}
		maze := g.moments[i].board().Maze()
		cells = image.Pt(max(cells.X, min(maze.Width(), windowSide)), max(cells.Y, min(maze.Height(), windowSide)))
	}
	cellSize = cmp.Or(cellSize, min(400/max(cells.X, cells.Y), 40))
	painter, err := render.NewPainter(cellSize)
	if err != nil {
		return nil, err
	}
	p := &framePainter{game: g, painter: painter, caption: caption, panel: image.Pt(max(cells.X*cellSize, minPanel), cells.Y*cellSize)}
	if !g.hasView() {
		p.panel.X = max(p.panel.X, 2*minPanel)
		p.bounds = image.Rect(0, 0, p.panel.X+2*margin, p.panel.Y+lineHeight+2*margin)
	} else {
		p.bounds = image.Rect(0, 0, 2*p.panel.X+3*margin, p.panel.Y+2*lineHeight+2*margin)
	}
	return p, nil
}

func (p *framePainter) draw(m *moment) *image.RGBA {
	picture := image.NewRGBA(p.bounds)
	draw.Draw(picture, p.bounds, image.NewUniform(palette.Floor), image.Point{}, draw.Src)
	state := m.board()
	board := render.Board(&state.World)
	p.follow(board, p.game.focus(state))
	show := func(f render.Frame, panel image.Point) {
		f.Window, f.Caught = p.window, m.deathFrame != nil
		painted := p.painter.Paint(f)
		corner := panel.Add(p.panel.Sub(painted.Rect.Size()).Div(2))
		draw.Draw(picture, painted.Rect.Add(corner), painted, image.Point{}, draw.Src)
		p.drawScrollBars(picture, painted.Rect.Add(corner))
	}
	if !p.game.hasView() {
		show(board, image.Pt(margin, margin))
	} else {
		view := p.game.view(state)
		if d := m.decision(); p.game.viewer != pacman.Pacman {
			view.PacmanBelief = p.dense(m.pursuit)[0]
		} else if d != nil {
			view.Beliefs = p.dense(d.beliefs...)
		}
		left, right := image.Pt(margin, margin+lineHeight), image.Pt(2*margin+p.panel.X, margin+lineHeight)
		show(board, left)
		show(view, right)
		write(picture, "The true board", left.X+p.panel.X/2, left.Y-margin, palette.Faint)
		write(picture, p.caption, right.X+p.panel.X/2, right.Y-margin, palette.Faint)
	}
	write(picture, p.scoreLine(&m.state), p.bounds.Dx()/2, p.bounds.Dy()-margin-2, palette.White)
	return picture
}

// drawScrollBars shows, below and beside a board, where the window lies in a larger maze.
func (p *framePainter) drawScrollBars(picture *image.RGBA, board image.Rectangle) {
	const gap, thickness = 1, 3
	ink, width, height := image.NewUniform(palette.Faint), p.maze.Width(), p.maze.Height()
	if p.window.Dx() < width {
		bar := image.Rect(board.Dx()*p.window.Min.X/width, gap, board.Dx()*p.window.Max.X/width, gap+thickness)
		draw.Draw(picture, bar.Add(image.Pt(board.Min.X, board.Max.Y)), ink, image.Point{}, draw.Src)
	}
	if p.window.Dy() < height {
		bar := image.Rect(gap, board.Dy()*p.window.Min.Y/height, gap+thickness, board.Dy()*p.window.Max.Y/height)
		draw.Draw(picture, bar.Add(image.Pt(board.Max.X, board.Min.Y)), ink, image.Point{}, draw.Src)
	}
}

// follow moves the window only when the focus nears its edge: a window that
// scrolled would change every pixel at every step.
func (p *framePainter) follow(board render.Frame, focus mazes.Cell) {
	w := board.World
	near := board.Around(focus, windowSide/4, windowSide/4).Window
	if w.Maze() != p.maze || !near.In(p.window) {
		p.maze, p.window = w.Maze(), board.Around(focus, windowSide, windowSide).Window
	}
}

// dense turns beliefs back into a probability for each cell.
func (p *framePainter) dense(beliefs ...[]cellProbability) [][]float64 {
	for len(p.beliefs) < len(beliefs) {
		p.beliefs = append(p.beliefs, nil)
	}
	for i, belief := range beliefs {
		p.beliefs[i] = append(p.beliefs[i][:0], make([]float64, p.maze.Cells())...)
		for _, c := range belief {
			p.beliefs[i][c.cell] = float64(c.perMille) / 1000
		}
	}
	return p.beliefs[:len(beliefs)]
}

// scoreLine pads its numbers, so that the words stand still.
func (p *framePainter) scoreLine(state *pacman.State) string {
	last := p.game.Last()
	line := fmt.Sprintf("step %-*d score %-5d ", len(fmt.Sprint(last.Steps())), state.Steps(), state.Score())
	if p.game.env.Model().Levels() > 1 {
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
