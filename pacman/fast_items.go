package pacman

import (
	"iter"
	"math/bits"
)

// The items are stored so that a World is cheap to copy, and a copy never sees another's changes.

const (
	chunkWords = 8
	chunkSlots = 64 * chunkWords
	treeFanOut = 8
)

// chunk has one bit for each of 512 consecutive item slots.
type chunk [chunkWords]uint64

// keep clears the bits that the mask lacks. The compiler would not unroll a loop.
func (c *chunk) keep(mask *chunk) {
	c[0], c[1], c[2], c[3] = c[0]&mask[0], c[1]&mask[1], c[2]&mask[2], c[3]&mask[3]
	c[4], c[5], c[6], c[7] = c[4]&mask[4], c[5]&mask[5], c[6]&mask[6], c[7]&mask[7]
}

// itemSet is a bit set of the items that are still there.
//
// The chunk that last changed is held inline. For mazes of up to 511 items
// that is all of them, and nothing is ever allocated. In larger mazes the other
// chunks are in a persistent trie, updated by path copying, which happens only
// when Pac-Man eats from another chunk than last time.
type itemSet struct {
	inline      chunk
	inlineIndex int32
	tree        *chunkNode
}

// chunkNode is a node of the trie. It holds chunk 0 of its subtree, and chunk
// i > 0 is chunk (i-1)/8 of child (i-1)%8. A nil node is all zero.
type chunkNode struct {
	bits     chunk
	children [treeFanOut]*chunkNode
}

func (s *itemSet) has(slot int32) bool {
	c := &s.inline
	if index := slot >> 9; index != s.inlineIndex {
		c = s.tree.find(index)
	}
	return c[slot>>6&(chunkWords-1)]>>(slot&63)&1 != 0
}

func (s *itemSet) add(slot int32)    { *s.word(slot) |= 1 << (slot & 63) }
func (s *itemSet) remove(slot int32) { *s.word(slot) &^= 1 << (slot & 63) }

// word brings the slot's chunk inline, where it may be changed.
func (s *itemSet) word(slot int32) *uint64 {
	if index := slot >> 9; index != s.inlineIndex {
		s.tree = s.tree.with(s.inlineIndex, &s.inline)
		s.inline, s.inlineIndex = *s.tree.find(index), index
	}
	return &s.inline[slot>>6&(chunkWords-1)]
}

// wordAt returns the bits of slots 64*i to 64*i+63.
func (s *itemSet) wordAt(i int) uint64 {
	if index := int32(i / chunkWords); index != s.inlineIndex {
		return s.tree.find(index)[i%chunkWords]
	}
	return s.inline[i%chunkWords]
}

// all yields the slots in the set, in order, given how many the maze has.
func (s *itemSet) all(slots int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i*64 < slots; i++ {
			for word := s.wordAt(i); word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

var emptyChunk chunk

// find returns a chunk, which the caller must not change.
func (n *chunkNode) find(index int32) *chunk {
	for ; n != nil; index = (index - 1) / treeFanOut {
		if index == 0 {
			return &n.bits
		}
		n = n.children[(index-1)%treeFanOut]
	}
	return &emptyChunk
}

// with returns a trie that has one chunk replaced, copying only the path to it.
func (n *chunkNode) with(index int32, bits *chunk) *chunkNode {
	changed := new(chunkNode)
	if n != nil {
		*changed = *n
	}
	if index == 0 {
		changed.bits = *bits
	} else {
		child := &changed.children[(index-1)%treeFanOut]
		*child = (*child).with((index-1)/treeFanOut, bits)
	}
	return changed
}
