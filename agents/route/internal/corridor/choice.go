package corridor

import (
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/network"
)

// A choice is a way to use a corridor. The walk covers a segment from each
// end, once or twice, and leaves the gap between them alone. It covers a
// segment once only if it goes right through, or ends there.
//
// At a junction, the only choice is whether the walk ends in its spurs.
type choice struct {
	head, tail segment
	size       int  // the corridor's length
	through    bool // head is the whole corridor
	ends       bool // the walk ends here
	length     int32
	flips      parity
}

type segment struct {
	steps int
	uses  int8
}

// uses returns how often the walk takes the corridor's given step.
func (c *choice) uses(step int) int8 {
	switch {
	case step < c.head.steps:
		return c.head.uses
	case step >= c.size-c.tail.steps:
		return c.tail.uses
	}
	return 0
}

// degrees returns how often the walk takes the corridor's first and last steps.
func (c *choice) degrees() (from, to int8) { return c.uses(0), c.uses(c.size - 1) }

// corridorChoices lists the ways to visit all of a corridor's targets,
// keeping only the shortest of those that look the same from the junctions.
func corridorChoices(corridor *network.Corridor) []choice {
	size := len(corridor.Moves)
	choices := []choice{
		{head: segment{size, 1}, size: size, through: true, length: int32(size)},
		{head: segment{size, 2}, size: size, through: true, length: int32(2 * size)},
	}
	offer := func(head, tail segment) {
		c := choice{head: head, tail: tail, size: size, ends: head.uses == 1 || tail.uses == 1}
		c.length = int32(head.steps*int(head.uses) + tail.steps*int(tail.uses))
		from, to := c.degrees()
		i := slices.IndexFunc(choices, func(other choice) bool {
			otherFrom, otherTo := other.degrees()
			return !other.through && otherFrom == from && otherTo == to
		})
		if i < 0 {
			choices = append(choices, c)
		} else if c.length < choices[i].length {
			choices[i] = c
		}
	}
	marks := slices.Concat([]int{0}, corridor.Targets, []int{size})
	for i := 1; i < len(marks); i++ {
		head, tail := marks[i-1], size-marks[i]
		offer(segment{head, 2}, segment{tail, 2})
		if head > 0 {
			offer(segment{head, 1}, segment{tail, 2})
		}
		if tail > 0 {
			offer(segment{head, 2}, segment{tail, 1})
		}
	}
	return choices
}

// junctionChoices lists passing through a junction and, if that could be
// best, ending there, which saves the way back from its deepest spur.
func junctionChoices(j *network.Junction) []choice {
	if !j.Target {
		return []choice{{}}
	}
	return []choice{{}, {ends: true, length: int32(-j.Depth)}}
}
