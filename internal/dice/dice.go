// Package dice turns seeds into random numbers, the same on every machine.
package dice

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// Stream is a counter-based random number generator: its numbers can be read in any order.
type Stream uint64

// NewStream returns the seed's stream. Neighbouring seeds give unrelated streams.
func NewStream(seed uint64) Stream { return Stream(Stream(seed).At(1)) }

// At returns the stream's nth number, by Wang Yi's wyrand.
func (s Stream) At(n uint64) uint64 {
	x := uint64(s) + n*0xa0761d6478bd642f
	high, low := bits.Mul64(x, x^0xe7037ed1a0b428db)
	return high ^ low
}

// New returns a generator for an agent's own draws.
func New(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(NewStream(seed))))
}

// Derive makes a new seed from a seed, a purpose and any counters. The result
// is below 2^53, so JSON keeps it, and the hash cannot be run backwards.
func Derive(seed uint64, purpose string, counters ...int) uint64 {
	message := make([]byte, 0, 128)
	message = binary.LittleEndian.AppendUint64(message, seed)
	message = binary.AppendUvarint(message, uint64(len(purpose)))
	message = append(message, purpose...)
	for _, counter := range counters {
		message = binary.AppendVarint(message, int64(counter))
	}
	sum := sha256.Sum256(message)
	return binary.LittleEndian.Uint64(sum[:]) >> 11
}
