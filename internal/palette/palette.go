// Package palette has the colours that images, the replay page and the terminal share.
package palette

import "image/color"

// Colour is red, green and blue, a byte each.
type Colour uint32

// The colours of the board.
const (
	Floor    Colour = 0x000000
	Lit      Colour = 0x2a2c38 // floor that is in sight, where not all of it is
	Wall     Colour = 0x2f4bff
	WallDim  Colour = 0x1f2c8a
	WallFill Colour = 0x060a2c
	Door     Colour = 0xffb8de
	Pellet   Colour = 0xffd2b0
	Fruit    Colour = 0xff2050
	Stalk    Colour = 0x58c048
	Pacman   Colour = 0xffe000
	Scared   Colour = 0x2838f0
	White    Colour = 0xffffff
	Faint    Colour = 0x9aa3b8 // captions
)

// GhostColours is how many ghosts have a colour of their own.
const GhostColours = 8

// Ghost returns the colour of ghost i. The first four are the arcade's.
func Ghost(i int) Colour {
	return [GhostColours]Colour{0xff3030, 0xffa8f0, 0x20e8f0, 0xffa840, 0x50e050, 0xb070ff, 0xc0c0c8, 0xb87848}[i%GhostColours]
}

// RGBA makes a Colour an opaque [color.Color].
func (c Colour) RGBA() (r, g, b, a uint32) {
	return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}.RGBA()
}

// Likeliest returns the ghost that is most likely to be in a cell, which gives
// the cell its colour, and the sum of all the ghosts' chances of being there.
func Likeliest(beliefs [][]float64, cell int) (ghost int, total float64) {
	var most float64
	for i, belief := range beliefs {
		if cell >= len(belief) {
			continue
		}
		if total += belief[cell]; belief[cell] > most {
			ghost, most = i, belief[cell]
		}
	}
	return ghost, total
}
