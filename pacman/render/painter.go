package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/palette"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The sides that a cell may have, in pixels.
const (
	minCellSize = 2
	maxCellSize = 64
)

// Painter paints frames in the arcade's style. It keeps the sprites that it has
// made, so use one for many frames, from one goroutine at a time.
type Painter struct {
	size    int
	sprites map[shape]*image.RGBA
}

// NewPainter returns a painter whose cells have a side of that many pixels, from
// 2 to 64. From 8 up, the ghosts have faces.
func NewPainter(cellSize int) (*Painter, error) {
	if err := check.Range("the cell size", cellSize, minCellSize, maxCellSize); err != nil {
		return nil, err
	}
	return &Painter{size: cellSize, sprites: map[shape]*image.RGBA{}}, nil
}

// Paint returns a new, opaque image of the frame. Its size is that of the
// frame's window times the cell size.
func (p *Painter) Paint(f Frame) *image.RGBA {
	c := canvas{p, f, image.NewRGBA(image.Rectangle{Max: f.Window.Size().Mul(p.size)})}
	draw.Draw(c.image, c.image.Rect, image.NewUniform(palette.Floor), image.Point{}, draw.Src)
	if f.Sees != nil {
		c.eachCell(c.light)
		c.eachCell(c.belief)
	}
	c.eachCell(c.wallsAndItems)
	c.actors()
	return c.image
}

// canvas is one frame being painted.
type canvas struct {
	*Painter
	Frame
	image *image.RGBA
}

func (c *canvas) eachCell(paint func(mazes.Point, mazes.Cell)) {
	for y := c.Window.Min.Y; y < c.Window.Max.Y; y++ {
		for x := c.Window.Min.X; x < c.Window.Max.X; x++ {
			at := mazes.Point{X: x, Y: y}
			paint(at, c.World.Maze().At(at))
		}
	}
}

// square returns a cell's pixels.
func (c *canvas) square(at mazes.Point) image.Rectangle {
	return image.Rect(0, 0, c.size, c.size).Add(image.Pt(at.X, at.Y).Sub(c.Window.Min).Mul(c.size))
}

// light brightens a cell that is in sight, up to the walls' outlines.
func (c *canvas) light(at mazes.Point, cell mazes.Cell) {
	if cell != mazes.NoCell && c.Sees(cell) {
		lit := c.square(at).Inset(-int(wallInset * float64(c.size)))
		draw.Draw(c.image, lit, image.NewUniform(palette.Lit), image.Point{}, draw.Src)
	}
}

// belief tints an unseen cell in the colour of whoever is most likely to be there.
func (c *canvas) belief(at mazes.Point, cell mazes.Cell) {
	if cell == mazes.NoCell || c.Sees(cell) {
		return
	}
	likeliest, total := palette.Likeliest(c.Beliefs, int(cell))
	colour := palette.Ghost(likeliest)
	if int(cell) < len(c.PacmanBelief) {
		colour, total = palette.Pacman, c.PacmanBelief[cell]
	}
	// Few distinct shades make for small animations.
	const shades = 8
	if shade := math.Round(shades * tint(total)); shade > 0 {
		opacity := image.NewUniform(color.Alpha{A: uint8(255 * shade / shades)})
		draw.DrawMask(c.image, c.square(at), image.NewUniform(colour), image.Point{}, opacity, image.Point{}, draw.Over)
	}
}

func (c *canvas) wallsAndItems(at mazes.Point, cell mazes.Cell) {
	maze := c.World.Maze()
	x, y := float64(at.X), float64(at.Y)
	switch {
	case cell == mazes.NoCell:
		c.drawSprite(wallAt(maze, at, c.Sees != nil), x, y)
	case maze.IsDoor(cell):
		c.drawSprite(door{upright: !isWall(maze, at, -1, 0) && !isWall(maze, at, 1, 0) && isWall(maze, at, 0, -1)}, x, y)
	case !c.sees(cell):
	case c.hasFruit(cell):
		c.drawSprite(cherries{}, x, y)
	case c.World.Item(cell) != mazes.Empty:
		c.drawSprite(pellet{power: c.World.Item(cell) == mazes.PowerPellet}, x, y)
	}
}

func (c *canvas) actors() {
	w := c.World
	for i := w.Ghosts() - 1; i >= 0; i-- {
		if g := w.Ghost(i); g.Status != pacman.Absent {
			x, y := g.Position(w.Maze())
			c.drawSprite(ghost{palette.Ghost(i), g.Heading, g.Scared > 0, g.Status == pacman.Returning}, x, y)
		}
	}
	if c.pacman() != mazes.NoCell {
		at := w.Maze().Point(w.Pacman())
		var sprite shape = pacmanShape{heading: w.Heading(), wide: w.Steps()%2 == 0}
		if c.dead() {
			sprite = deathShape{}
		}
		c.drawSprite(sprite, float64(at.X), float64(at.Y))
	}
}

// drawSprite draws a shape on the cell at x, y.
func (c *canvas) drawSprite(s shape, x, y float64) {
	sprite, ok := c.sprites[s]
	if !ok {
		sprite = rasterise(s, c.size)
		c.sprites[s] = sprite
	}
	size := float64(c.size)
	corner := image.Pt(int(x*size), int(y*size)).Sub(c.Window.Min.Mul(c.size))
	draw.Draw(c.image, sprite.Rect.Add(corner), sprite, sprite.Rect.Min, draw.Over)
}

// rasterise smooths a shape's edges by 4x4 supersampling of each pixel.
// The sprite's origin is the cell's corner, and it may overhang the cell.
func rasterise(s shape, size int) *image.RGBA {
	const samples = 4
	sprite := image.NewRGBA(image.Rect(0, 0, size, size).Inset(-size / 2))
	place := func(pixel, sample int) float64 {
		return (float64(pixel)+(float64(sample)+0.5)/samples)/float64(size) - 0.5
	}
	var used image.Rectangle
	for y := sprite.Rect.Min.Y; y < sprite.Rect.Max.Y; y++ {
		for x := sprite.Rect.Min.X; x < sprite.Rect.Max.X; x++ {
			var r, g, b, a int
			for i := range samples * samples {
				if c := s.at(place(x, i%samples), place(y, i/samples)); c != nothing {
					r, g, b, a = r+int(c>>16), g+int(c>>8&0xff), b+int(c&0xff), a+0xff
				}
			}
			if a > 0 {
				const n = samples * samples
				sprite.SetRGBA(x, y, color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), uint8(a / n)})
				used = used.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return sprite.SubImage(used).(*image.RGBA)
}
