package replay

import (
	"cmp"
	"context"
	"fmt"
	"image/gif"
	"io"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pacman/render"
)

const (
	defaultSpeed = 12.5
	maxGIFSteps  = 5000
	// maxGIFPixels bounds the memory that the frames take, a byte a pixel.
	maxGIFPixels = 1 << 30
)

// GIFOptions shape an animation. The zero value is ready to use.
type GIFOptions struct {
	// CellSize is the side of a cell in pixels, from 2 to 64. 0 makes a board about 400 pixels across.
	CellSize int
	// Speed is in steps a second, from 1 to 50. 0 means 12.5.
	Speed float64
}

// Validate returns an error that names the option that is out of range.
func (o GIFOptions) Validate() error {
	if err := check.Range("the speed", cmp.Or(o.Speed, defaultSpeed), 1, 50); err != nil || o.CellSize == 0 {
		return err
	}
	_, err := render.NewPainter(o.CellSize)
	return err
}

// WriteGIF writes a looping animation that rests at each death and at the end.
// Under limited sight it has Pac-Man's view, with the agent's beliefs, beside
// the true board; [Game.SeenBy] picks a ghost's or the team's, with the team's belief.
// In a large maze it follows Pac-Man, or that ghost. It holds at most 5,000
// steps; [Game.Clip] picks a part of a longer game.
func (g *Game) WriteGIF(ctx context.Context, w io.Writer, options GIFOptions) error {
	if err := options.Validate(); err != nil {
		return err
	}
	if first, last := g.shown(); last-first > maxGIFSteps {
		return fmt.Errorf("an animation holds at most %d steps, and this game goes on to step %d: show a part of it", maxGIFSteps, last)
	}
	speed := cmp.Or(options.Speed, defaultSpeed)
	painter, err := newFramePainter(g, options.CellSize)
	if err != nil {
		return err
	}
	encoder := newDeltaEncoder(painter.bounds, newPalette(g.viewer))
	for i := range g.moments {
		if err := ctx.Err(); err != nil {
			return err
		}
		m, seconds := &g.moments[i], 1/speed
		switch {
		case i == len(g.moments)-1:
			seconds = 2.5
		case i == 0 || m.deathFrame != nil:
			seconds = 1
		}
		if encoder.add(painter.draw(m), seconds); encoder.pixels > maxGIFPixels {
			return fmt.Errorf("the animation grows too large at step %d: show fewer steps, or smaller cells", m.state.Steps())
		}
	}
	return gif.EncodeAll(w, &encoder.GIF)
}
