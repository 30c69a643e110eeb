package replay

import (
	"image"
	"image/color"
	"image/gif"
	"math"

	"github.com/pacrl/pacrl/internal/palette"
)

// reel collects pictures, and stores of each only the pixels that changed.
type reel struct {
	gif.GIF
	colours  color.Palette
	nearest  map[color.RGBA]uint8
	previous *image.RGBA
	pixels   int
}

const transparent = 0

func newReel(bounds image.Rectangle) *reel {
	r := &reel{colours: newPalette(), nearest: map[color.RGBA]uint8{}, previous: image.NewRGBA(bounds)}
	r.Config = image.Config{ColorModel: r.colours, Width: bounds.Dx(), Height: bounds.Dy()}
	return r
}

// newPalette has the board's colours, and the blends that their edges make.
func newPalette() color.Palette {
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
	return append(colours, palette.Lit, palette.WallFill)
}

func (r *reel) add(picture *image.RGBA, seconds float64) {
	var changed []image.Point
	box := image.Rectangle{}
	for y := range picture.Rect.Dy() {
		row, before := picture.Pix[y*picture.Stride:][:picture.Stride], r.previous.Pix[y*picture.Stride:][:picture.Stride]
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
	frame := image.NewPaletted(box, r.colours)
	for _, at := range changed {
		frame.SetColorIndex(at.X, at.Y, r.index(picture.RGBAAt(at.X, at.Y)))
	}
	r.Image = append(r.Image, frame)
	r.Delay = append(r.Delay, int(math.Round(100*seconds)))
	r.Disposal = append(r.Disposal, gif.DisposalNone)
	r.previous, r.pixels = picture, r.pixels+len(frame.Pix)
}

func (r *reel) index(c color.RGBA) uint8 {
	index, ok := r.nearest[c]
	if !ok {
		index = uint8(1 + r.colours[1:].Index(c))
		r.nearest[c] = index
	}
	return index
}
