package corridor

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/network"
)

// A stage decides a corridor, or takes a junction off the frontier.
type stage struct {
	corridor   *network.Corridor
	junction   *network.Junction
	from, to   uint8 // the slots of the corridor's ends; from is the junction's
	choices    []choice
	bound      lowerBound
	newTargets int32 // the targets that it brings on to the frontier
	slots      int   // one more than the highest slot in use after it
}

// parities returns how many parities a frontier can have after the stage.
func (st *stage) parities() int { return 2 << st.slots }

// schedule orders the decisions so that the frontier stays narrow.
func schedule(net *network.Network) ([]stage, error) {
	incident := make([][]int, len(net.Junctions)) // by junction: its corridors
	for i, c := range net.Corridors {
		incident[c.From] = append(incident[c.From], i)
		if c.To != c.From {
			incident[c.To] = append(incident[c.To], i)
		}
	}
	order := narrowOrder(net, incident)
	if order == nil {
		return nil, fmt.Errorf("over %d junctions side by side", maxWidth)
	}

	s := scheduler{net: net, slot: slices.Repeat([]int8{-1}, len(incident)), taken: 1}
	s.slot[0] = 0
	if net.Junctions[0].Target {
		s.targets = 1
	}
	undecided := make([]int, len(incident))
	for j := range incident {
		undecided[j] = len(incident[j])
	}
	if len(order) == 0 {
		s.leave(0)
	}
	for _, i := range order {
		c := &net.Corridors[i]
		s.decide(c)
		for _, j := range ends(c) {
			if undecided[j]--; undecided[j] == 0 {
				s.leave(j)
			}
		}
	}
	sumDegreeBounds(s.stages)
	return s.stages, nil
}

func ends(c *network.Corridor) []int {
	if c.From == c.To {
		return []int{c.From}
	}
	return []int{c.From, c.To}
}

// A scheduler hands out the frontier's slots.
type scheduler struct {
	net     *network.Network
	stages  []stage
	slot    []int8 // by junction; -1 before it arrives
	taken   uint   // a bit for each slot in use
	targets uint64 // as in degreeBound
}

func (s *scheduler) decide(c *network.Corridor) {
	st := stage{corridor: c, choices: corridorChoices(c)}
	for _, j := range ends(c) {
		if s.slot[j] >= 0 {
			continue
		}
		free := uint8(bits.TrailingZeros(^s.taken))
		s.slot[j] = int8(free)
		s.taken |= 1 << free
		if s.net.Junctions[j].Target {
			s.targets |= slotBit(free)
			st.newTargets++
		}
	}
	st.from, st.to = uint8(s.slot[c.From]), uint8(s.slot[c.To])
	s.add(st)
}

func (s *scheduler) leave(j int) {
	slot, junction := uint8(s.slot[j]), &s.net.Junctions[j]
	s.taken &^= 1 << slot
	s.targets &^= slotBit(slot)
	s.add(stage{junction: junction, from: slot, choices: junctionChoices(junction)})
}

func (s *scheduler) add(st stage) {
	st.slots, st.bound.targets = bits.Len(s.taken), s.targets
	for i := range st.choices {
		st.choices[i].flips = st.flips(&st.choices[i])
	}
	s.stages = append(s.stages, st)
}
