package replay

import (
	"image"
	"image/color"
	"image/gif"
	"math"

	"github.com/pacrl/pacrl/internal/palette"
	"github.com/pacrl/pacrl/pacman"
)

// deltaEncoder collects pictures, and stores of each only the pixels that changed.
type deltaEncoder struct {
	gif.GIF
	colours  color.Palette
	nearest  map[color.RGBA]uint8
	previous *image.RGBA
	pixels   int
}

const transparent = 0

func newDeltaEncoder(bounds image.Rectangle, colours color.Palette) *deltaEncoder {
	e := &deltaEncoder{colours: colours, nearest: map[color.RGBA]uint8{}, previous: image.NewRGBA(bounds)}
	e.Config = image.Config{ColorModel: e.colours, Width: bounds.Dx(), Height: bounds.Dy()}
	return e
}

// newPalette has the board's colours, and the blends that their edges make. A ghost's
// view also needs the shades of a belief about Pac-Man.
func newPalette(viewer pacman.Actor) color.Palette {
	colours := color.Palette{transparent: color.Transparent, palette.Floor}
	blend := func(from, to palette.Colour, steps int) {
		for i := 1; i <= steps; i++ {
			mix := func(shift int) uint8 { return uint8((int(from>>shift&0xff)*(steps-i) + int(to>>shift&0xff)*i) / steps) }
			colours = append(colours, color.RGBA{mix(16), mix(8), mix(0), 0xff})
		}
	}
	for i := range palette.GhostColours {
		blend(palette.Floor, palette.Ghost(i), 8)
		blend(palette.Ghost(i), palette.White, 2)
	}
	for _, ink := range []palette.Colour{
		palette.Wall, palette.WallDim, palette.Door, palette.Pellet, palette.Fruit, palette.Stalk, palette.Pacman, palette.Scared, palette.White, palette.Faint,
	} {
		blend(palette.Floor, ink, 4)
		blend(palette.Lit, ink, 3)
	}
	if viewer != pacman.Pacman {
		blend(palette.Floor, palette.Pacman, 8)
	}
	return append(colours, palette.Lit, palette.WallFill)
}

func (e *deltaEncoder) add(picture *image.RGBA, seconds float64) {
	var changed []image.Point
	box := image.Rectangle{}
	for y := range picture.Rect.Dy() {
		row, before := picture.Pix[y*picture.Stride:][:picture.Stride], e.previous.Pix[y*picture.Stride:][:picture.Stride]
		if string(row) == string(before) {
			continue
		}
		for x := range picture.Rect.Dx() {
			if [4]byte(row[4*x:]) != [4]byte(before[4*x:]) {
				changed, box = append(changed, image.Pt(x, y)), box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1)
	}
	frame := image.NewPaletted(box, e.colours)
	for _, at := range changed {
		frame.SetColorIndex(at.X, at.Y, e.index(picture.RGBAAt(at.X, at.Y)))
	}
	e.Image = append(e.Image, frame)
	e.Delay = append(e.Delay, int(math.Round(100*seconds)))
	e.Disposal = append(e.Disposal, gif.DisposalNone)
	e.previous, e.pixels = picture, e.pixels+len(frame.Pix)
}

func (e *deltaEncoder) index(c color.RGBA) uint8 {
	index, ok := e.nearest[c]
	if !ok {
		index = uint8(1 + e.colours[1:].Index(c))
		e.nearest[c] = index
	}
	return index
}
