package serve

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/render"
)

// session is the batch that a client has opened.
type session struct {
	env     *pacman.Env // before any variation: the batch has each episode's
	sticky  bool
	batch   *batch.Batch
	out     *batch.Output
	moves   []mazes.Move
	changes changes
	unshare func() // frees the output, if it is in shared memory

	agents  []agentSet // the most recently used is last
	workers int

	turns *turnGame // nil unless the client has opened one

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
	default:
		return handlers[kind](s, request)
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
	for i := range s.games() {
		s.restartAgents(i)
	}
	return s.results(nil), nil
}

// What a masked reset does to a game.
const (
	keepPlaying = iota
	nextEpisode
	useSeed
)

// resetMasked reads a seed for each game, and then a byte for each that says what to do.
func (s *session) resetMasked(request []byte) ([][]byte, error) {
	if len(request) != 9*s.games() {
		return nil, fmt.Errorf("a masked reset of %d games takes %d bytes, but there are %d", s.games(), 9*s.games(), len(request))
	}
	mask := request[8*s.games():]
	if most := slices.Max(mask); most > useSeed {
		return nil, fmt.Errorf("the mask has %d, but must be from 0 to %d", most, useSeed)
	}
	for i, choice := range mask {
		switch choice {
		case keepPlaying:
			continue
		case nextEpisode:
			s.batch.NextEpisode(i)
		case useSeed:
			s.batch.ResetGame(i, binary.NativeEndian.Uint64(request[8*i:]))
		}
		s.restartAgents(i)
	}
	return s.observe()
}

func (s *session) games() int { return len(s.out.Outcomes) }

func (s *session) observe() ([][]byte, error) {
	if err := s.batch.Observe(s.out); err != nil {
		return nil, err
	}
	return s.results(nil), nil
}

func (s *session) step(request []byte) ([][]byte, error) {
	s.moves = s.moves[:0]
	for _, action := range request {
		s.moves = append(s.moves, mazes.Move(action))
	}
	if err := s.batch.Step(s.moves, s.out); err != nil {
		return nil, err
	}
	return s.results(s.out.FinalObservations), nil
}

// results puts the widest numbers first, so that a client can use them in
// place. finals is nil unless games may have ended and reset in this request.
// Results in shared memory need no reply.
func (s *session) results(finals []float32) [][]byte {
	if s.unshare != nil {
		return nil
	}
	out, size := s.out, s.batch.Encoder().Size()
	s.changes.update(out.Observations)
	counts := []uint32{uint32(len(s.changes.indices)), 0}
	parts := [][]byte{rawBytes(counts), rawBytes(out.Rewards), rawBytes(out.Scores), rawBytes(s.changes.indices), rawBytes(s.changes.values)}
	var finalMasks []byte
	for i, outcome := range out.Outcomes {
		if outcome != pacman.Running && finals != nil {
			counts[1]++
			parts = append(parts, rawBytes(finals[i*size:][:size]))
			finalMasks = append(finalMasks, rawBytes(out.FinalMasks[i*batch.Actions:][:batch.Actions])...)
		}
	}
	return append(parts, rawBytes(out.Masks), finalMasks, rawBytes(out.Outcomes))
}

type number interface {
	float64 | int64 | float32 | uint32 | bool | pacman.Outcome
}

func (s *session) close() {
	s.turns.close()
	if s.unshare != nil {
		s.unshare()
	}
}

// rawBytes returns the bytes of some numbers. Encoding them one by one would
// take longer than playing the games.
func rawBytes[T number](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(*new(T))))
}
