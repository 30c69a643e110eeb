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
	marks  uint64 // the low bit of a slot's four: its degree is odd; and the flags below
}

const (
	ended    = 1 << 60 // the walk's end has been placed
	finished = 1 << 61 // the walk is whole, and nothing may be added

	lowBits = 0x0111_1111_1111_1111 // the low bit of every slot
)

// opening returns the frontier before any decision. The start is marked odd,
// so that evening it out like any other junction makes it an end of the walk.
func opening() frontier { return frontier{pieces: 1, marks: 1} }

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

// touch adds to a junction's degree.
func (f *frontier) touch(slot uint8, degree int8) {
	if degree > 0 && f.piece(slot) == 0 {
		f.group(slotBit(slot))
	}
	if degree == 1 {
		f.marks ^= slotBit(slot)
	}
}

// apply returns the frontier after a choice, and whether it can still lead
// to a walk.
func (st *stage) apply(f frontier, c *choice) (frontier, bool) {
	if c.ends {
		if f.marks&ended != 0 {
			return f, false
		}
		f.marks |= ended
	}
	if st.corridor == nil {
		return f.leave(st.from, st.junction.Target, c.ends)
	}
	from, to := c.degrees()
	f.touch(st.from, from)
	f.touch(st.to, to)
	if c.through {
		f.group(f.members(f.piece(st.from)) | f.members(f.piece(st.to)))
	}
	return f, f.marks&finished == 0 || from+to == 0
}

// leave takes a junction whose corridors are all decided off the frontier.
func (f frontier) leave(slot uint8, target, ends bool) (frontier, bool) {
	bit, piece := slotBit(slot), f.piece(slot)
	if odd := f.marks&bit != 0; odd != ends {
		return f, false
	}
	if piece == 0 {
		return f, !target
	}
	others := f.members(piece) &^ bit
	f.pieces &^= bit * 15
	f.marks &^= bit
	if others != 0 {
		f.group(others)
		return f, true
	}
	// Nothing can join this piece any more, so it has to be the whole walk.
	f.marks |= finished
	return f, f.pieces == 0
}

// An outlook bounds the length that the stages after one must add. It counts
// half steps: each step gives one to the cell at either end, and each target
// needs two, to get in and out.
type outlook struct {
	halves  int32  // needed by the cells beyond the frontier
	targets uint64 // the low bit of each slot that holds a target
	saving  int32  // the most halves that placing the walk's end can save
}

func (o outlook) atLeast(f frontier) int32 {
	untouched := bits.OnesCount64(o.targets &^ nonZero(f.pieces))
	odd := bits.OnesCount64(f.marks & lowBits)
	halves := o.halves + int32(2*untouched+odd)
	if f.marks&ended == 0 {
		halves -= o.saving
	}
	return (halves + 1) >> 1
}
