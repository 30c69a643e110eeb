package pacman

import "github.com/pacrl/pacrl/mazes"

// mind is a behaviour made ready to play one ghost.
type mind struct {
	Policy
	memoryKind
	readsLeader bool
	legal       moveTable
}

// memoryKind says what a ghost's memory is used for.
type memoryKind struct {
	// remembers means that arriving in a cell may change it.
	remembers bool
	// planMask keeps the part of it that is a chosen set of moves.
	planMask mazes.Moves
}

// planned returns the moves that the ghost chose on arrival, if it did.
func (k memoryKind) planned(g *GhostState) mazes.Moves { return mazes.Moves(g.Memory) & k.planMask }

// moveTable has a set of moves for each set of exits and each heading.
type moveTable [16][8]mazes.Moves

func (t *moveTable) at(exits mazes.Moves, heading mazes.Move) mazes.Moves {
	return t[exits&15][heading&7]
}

func newMind(behaviour Behaviour, setting Setting) (m mind) {
	if behaviour.New != nil {
		m.Policy = behaviour.New(setting)
	}
	if m.ChoosesOnArrival = m.ChoosesOnArrival && m.Choose != nil; m.ChoosesOnArrival {
		m.planMask = mazes.Directions
	}
	m.readsLeader = behaviour.ReadsLeader
	m.remembers = m.ChoosesOnArrival || m.Remember != nil
	for exits := range mazes.Directions + 1 {
		for heading := range mazes.Stop + 1 {
			m.legal[exits][heading] = behaviour.legalMoves(exits, heading)
		}
	}
	return m
}

func (b *Behaviour) legalMoves(exits mazes.Moves, heading mazes.Move) mazes.Moves {
	legal := exits
	if ahead := exits.Without(heading.Reverse()); ahead != 0 && !b.Reverses {
		legal = ahead
	}
	if b.Stops || legal == 0 {
		legal = legal.With(mazes.Stop)
	}
	return legal
}

func (m *mind) isRandom() bool { return m.Choose == nil && m.Weigh == nil && m.Wander == nil }

func (m *mind) wander(legal mazes.Moves, heading mazes.Move) mazes.Moves {
	if moves := m.Wander(legal, heading) & legal; moves != 0 {
		return moves
	}
	return legal
}
