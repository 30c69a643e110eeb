package pacman

import "github.com/pacrl/pacrl/mazes"

// mind is a behaviour made ready to play one ghost.
type mind struct {
	Policy
	readsLeader bool
	legal       moveTable
}

// moveTable has a set of moves for each set of exits and each heading.
type moveTable [16][8]mazes.Moves

func (t *moveTable) at(exits mazes.Moves, heading mazes.Move) mazes.Moves {
	return t[exits&15][heading&7]
}

func newMind(behaviour Behaviour, setting Setting) (m mind) {
	if behaviour.New != nil {
		m.Policy = behaviour.New(setting)
	}
	m.ChoosesOnArrival = m.ChoosesOnArrival && m.Choose != nil && m.Wander == nil
	m.readsLeader = behaviour.ReadsLeader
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
