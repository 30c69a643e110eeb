package corridor

import "math/bits"

// maxWidth is the most junctions that a frontier has room for.
const maxWidth = 15

// A frontier is all that matters about the corridors decided so far. Each
// junction on it has a slot, and the start has slot 0 until it leaves.
type frontier struct {
	// Four bits a slot: 0 if the walk has not touched the junction, or else
	// one more than the lowest slot in the same connected piece of the walk.
	pieces uint64
	parity parity
	whole  uint32 // 1 if the walk is complete; as a bool it would slow hashing
}

// A parity has the bit ended, and above it a bit for each slot whose junction
// has been passed an odd number of times.
type parity uint32

const ended = 1 // the walk's end has been placed

func odd(slot uint8) parity { return 2 << slot }

// opening returns the frontier before any decision. The start is marked odd,
// so that evening it out like any other junction makes it an end of the walk.
func opening() frontier { return frontier{pieces: 1, parity: odd(0)} }

const lowBits = 0x0111_1111_1111_1111 // the low bit of every slot of pieces

func slotBit(slot uint8) uint64 { return 1 << (4 * slot) }

// nonZero returns the low bit of each slot that is not zero.
func nonZero(slots uint64) uint64 { return (slots | slots>>1 | slots>>2 | slots>>3) & lowBits }

func (f frontier) piece(slot uint8) uint64 { return f.pieces >> (4 * slot) & 15 }

// members returns the low bit of each slot in a piece.
func (f frontier) members(piece uint64) uint64 { return lowBits &^ nonZero(f.pieces^piece*lowBits) }

// group makes one piece of the given slots.
func (f *frontier) group(members uint64) {
	name := uint64(bits.TrailingZeros64(members)/4 + 1)
	f.pieces = f.pieces&^(members*15) | members*name
}

// touch puts a junction on the walk.
func (f *frontier) touch(slot uint8) {
	if f.piece(slot) == 0 {
		f.group(slotBit(slot))
	}
}

// step returns the parity after a choice, and whether a walk can have it.
func (st *stage) step(p parity, c *choice) (parity, bool) {
	if c.ends && p&ended != 0 {
		return p, false
	}
	p ^= c.flips
	return p, st.corridor != nil || p&odd(st.from) == 0
}

// flips returns the bits of the parity that a choice changes.
func (st *stage) flips(c *choice) (flips parity) {
	from, to := c.degrees()
	if c.ends {
		flips = ended
	}
	if from == 1 || st.corridor == nil && c.ends {
		flips ^= odd(st.from)
	}
	if to == 1 {
		flips ^= odd(st.to)
	}
	return flips
}

// apply returns the frontier after a choice, and whether it can still lead
// to a walk.
func (st *stage) apply(f frontier, c *choice) (_ frontier, ok bool) {
	if f.parity, ok = st.step(f.parity, c); !ok {
		return f, false
	}
	if st.corridor == nil {
		return f.leave(st.from, st.junction.Target)
	}
	from, to := c.degrees()
	if from > 0 {
		f.touch(st.from)
	}
	if to > 0 {
		f.touch(st.to)
	}
	if c.through {
		f.group(f.members(f.piece(st.from)) | f.members(f.piece(st.to)))
	}
	return f, f.whole == 0 || from+to == 0
}

// leave takes a junction whose corridors are all decided off the frontier.
func (f frontier) leave(slot uint8, target bool) (frontier, bool) {
	piece := f.piece(slot)
	if piece == 0 {
		return f, !target
	}
	others := f.members(piece) &^ slotBit(slot)
	f.pieces &^= slotBit(slot) * 15
	if others != 0 {
		f.group(others)
		return f, true
	}
	// Nothing can join this piece any more, so it has to be the whole walk.
	f.whole = 1
	return f, f.pieces == 0
}
