package serve

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/render"
)

// session is the batch that a client has opened.
type session struct {
	env     *pacman.Env
	batch   *batch.Batch
	out     *batch.Output
	moves   []mazes.Move
	changes changes

	window   image.Rectangle // fits every level, so that all pictures have one size
	painter  *render.Painter
	cellSize int
}

// answer returns a reply in parts, which are valid until the next request.
func (s *session) answer(kind byte, request []byte) ([][]byte, error) {
	switch {
	case kind == kindOpen:
		return s.open(request)
	case s.batch == nil:
		return nil, errors.New("no game is open")
	case kind == kindReset:
		return s.reset(request)
	case kind == kindStep:
		return s.step(request)
	default:
		return s.picture(request)
	}
}

func (s *session) reset(request []byte) ([][]byte, error) {
	if len(request)%8 != 0 {
		return nil, fmt.Errorf("a seed takes 8 bytes, but there are %d", len(request))
	}
	seeds := make([]uint64, len(request)/8)
	for i := range seeds {
		seeds[i] = binary.NativeEndian.Uint64(request[8*i:])
	}
	if err := s.batch.Reset(seeds, s.out); err != nil {
		return nil, err
	}
	return s.results(), nil
}

func (s *session) step(request []byte) ([][]byte, error) {
	s.moves = s.moves[:0]
	for _, action := range request {
		s.moves = append(s.moves, mazes.Move(action))
	}
	if err := s.batch.Step(s.moves, s.out); err != nil {
		return nil, err
	}
	return s.results(), nil
}

// results puts the widest numbers first, so that a client can use them where they lie.
func (s *session) results() [][]byte {
	out, size := s.out, s.batch.Encoder().Size()
	s.changes.update(out.Observations)
	counts := []uint32{uint32(len(s.changes.indices)), 0}
	parts := [][]byte{memory(counts), memory(out.Rewards), memory(out.Scores), memory(s.changes.indices), memory(s.changes.values)}
	var finalMasks []byte
	for i, outcome := range out.Outcomes {
		if outcome != pacman.Running && out.FinalObservations != nil {
			counts[1]++
			parts = append(parts, memory(out.FinalObservations[i*size:][:size]))
			finalMasks = append(finalMasks, memory(out.FinalMasks[i*batch.Actions:][:batch.Actions])...)
		}
	}
	return append(parts, memory(out.Masks), finalMasks, memory(out.Outcomes))
}

// memory returns the bytes of some numbers. Encoding them one by one would
// take longer than playing the games.
func memory[T float64 | int64 | float32 | uint32 | bool | pacman.Outcome](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(*new(T))))
}
