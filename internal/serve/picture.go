package serve

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
)

const maxPixels = 1 << 26

type pictureRequest struct {
	Game int `json:"game"`
	// View is "board" for the truth, or "pacman" for what he sees.
	View     string `json:"view"`
	Text     bool   `json:"text"`
	CellSize int    `json:"cell_size"`
}

func (s *session) picture(data []byte) ([][]byte, error) {
	request := pictureRequest{View: "board", CellSize: 16}
	if err := decode(data, &request); err != nil {
		return nil, err
	}
	if games := len(s.out.Outcomes); request.Game < 0 || request.Game >= games {
		return nil, fmt.Errorf("there is no game %d among %d", request.Game, games)
	}
	state := s.batch.State(request.Game)
	var frame render.Frame
	switch request.View {
	case "board":
		frame = render.Board(&state.World)
	case "pacman":
		frame = render.View(new(s.env.Observe(state, pacman.Pacman)))
	default:
		return nil, suggest.Unknown("view", request.View, []string{"board", "pacman"})
	}
	if request.Text {
		return [][]byte{[]byte(frame.String())}, nil
	}
	if err := s.usePainter(request.CellSize); err != nil {
		return nil, err
	}
	frame.Window = s.window
	return [][]byte{packRGB(s.painter.Paint(frame))}, nil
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
func packRGB(picture *image.RGBA) []byte {
	size := picture.Rect.Size()
	packed := make([]byte, 0, 8+3*size.X*size.Y)
	packed = binary.NativeEndian.AppendUint32(packed, uint32(size.Y))
	packed = binary.NativeEndian.AppendUint32(packed, uint32(size.X))
	for pixel := range slices.Chunk(picture.Pix, 4) {
		packed = append(packed, pixel[0], pixel[1], pixel[2])
	}
	return packed
}
