package corridor

import "math/bits"

// maxWidth is the most junctions that a frontier has room for.
const maxWidth = 15

// A frontier is all that matters about the corridors decided so far. Each
// junction on it has a slot, and the start has slot 0 until it leaves.
type frontier struct {
	// Four bits a slot: 0 if the walk has not touched the junction, or else
	// one more than the lowest slot in the same connected component of the walk.
	components uint64
	parity     parity
	whole      uint32 // 1 if the walk is complete; as a bool it would slow hashing
}

// A parity has the bit ended, and above it a bit for each slot whose junction has odd degree.
type parity uint32

const ended = 1 // the walk's end has been placed

func odd(slot uint8) parity { return 2 << slot }

// initialFrontier returns the frontier before any decision. The start is marked odd,
// so that making it even like any other junction gives it the odd degree of an end of
// the walk.
func initialFrontier() frontier { return frontier{components: 1, parity: odd(0)} }

const lowBits = 0x0111_1111_1111_1111 // the low bit of every slot of components

func slotBit(slot uint8) uint64 { return 1 << (4 * slot) }

// nonZero returns the low bit of each slot that is not zero.
func nonZero(slots uint64) uint64 { return (slots | slots>>1 | slots>>2 | slots>>3) & lowBits }

func (f frontier) component(slot uint8) uint64 { return f.components >> (4 * slot) & 15 }

// members returns the low bit of each slot in a component.
func (f frontier) members(component uint64) uint64 {
	return lowBits &^ nonZero(f.components^component*lowBits)
}

// union makes one component of the given slots.
func (f *frontier) union(members uint64) {
	name := uint64(bits.TrailingZeros64(members)/4 + 1)
	f.components = f.components&^(members*15) | members*name
}

// touch puts a junction on the walk.
func (f *frontier) touch(slot uint8) {
	if f.component(slot) == 0 {
		f.union(slotBit(slot))
	}
}

// nextParity returns the parity after a choice, and whether a walk can have it.
func (st *stage) nextParity(p parity, c *choice) (parity, bool) {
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
	if f.parity, ok = st.nextParity(f.parity, c); !ok {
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
		f.union(f.members(f.component(st.from)) | f.members(f.component(st.to)))
	}
	return f, f.whole == 0 || from+to == 0
}

// leave takes a junction whose corridors are all decided off the frontier.
func (f frontier) leave(slot uint8, target bool) (frontier, bool) {
	component := f.component(slot)
	if component == 0 {
		return f, !target
	}
	others := f.members(component) &^ slotBit(slot)
	f.components &^= slotBit(slot) * 15
	if others != 0 {
		f.union(others)
		return f, true
	}
	// Nothing can join this component any more, so it has to be the whole walk.
	f.whole = 1
	return f, f.components == 0
}
