package serve

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
)

const maxPixels = 1 << 26

type pictureRequest struct {
	Game int `json:"game"`
	// View is "board" for the true state, or "pacman" for what Pac-Man sees.
	View     string `json:"view"`
	Text     bool   `json:"text"`
	CellSize int    `json:"cell_size"`
}

func (s *session) picture(data []byte) ([][]byte, error) {
	request := pictureRequest{View: "board", CellSize: 16}
	if err := decode(data, &request); err != nil {
		return nil, err
	}
	if games := s.games(); request.Game < 0 || request.Game >= games {
		return nil, fmt.Errorf("there is no game %d among %d", request.Game, games)
	}
	env, state := s.batch.EnvOf(request.Game), s.batch.State(request.Game)
	if s.turns != nil {
		env, state = s.turns.env, s.turns.state
	}
	var frame render.Frame
	switch request.View {
	case "board":
		frame = render.Board(&state.World)
	case "pacman":
		frame = render.View(new(env.Observe(state, pacman.Pacman)))
	default:
		return nil, suggest.Unknown("view", request.View, []string{"board", "pacman"})
	}
	if request.Text {
		return [][]byte{[]byte(frame.String())}, nil
	}
	if err := s.usePainter(request.CellSize); err != nil {
		return nil, err
	}
	return [][]byte{packRGB(s.painter.Paint(frame), s.window.Size().Mul(s.cellSize))}, nil
}

func (s *session) usePainter(cellSize int) error {
	if s.painter != nil && s.cellSize == cellSize {
		return nil
	}
	painter, err := render.NewPainter(cellSize)
	if err != nil {
		return err
	}
	if size := s.window.Size().Mul(cellSize); size.X > maxPixels/size.Y {
		return fmt.Errorf("a picture of %d by %d is more than the limit of %d pixels: use a smaller cell size", size.X, size.Y, maxPixels)
	}
	s.painter, s.cellSize = painter, cellSize
	return nil
}

// packRGB returns the height, the width, and the pixels without their alpha.
// It pads a smaller picture with black.
func packRGB(picture *image.RGBA, size image.Point) []byte {
	packed := make([]byte, 8+3*size.X*size.Y)
	binary.NativeEndian.PutUint32(packed, uint32(size.Y))
	binary.NativeEndian.PutUint32(packed[4:], uint32(size.X))
	for y := range picture.Rect.Dy() {
		from, to := picture.Pix[y*picture.Stride:], packed[8+3*y*size.X:]
		for x := range picture.Rect.Dx() {
			*(*[3]byte)(to[3*x:]) = [3]byte(from[4*x:])
		}
	}
	return packed
}
