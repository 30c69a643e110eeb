package belief

import (
	"math"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
)

// qmdpVote combines a planner's answers in sampled worlds by the QMDP rule,
//
//	Q(belief, a) = mean over the worlds s of Q(s, a)
//
// or by a majority vote where the planner gives no values.
type qmdpVote struct {
	votes agents.Values
	// values has the moves that were given a finite value in every world.
	values agents.Values
}

func (p *qmdpVote) add(planner agents.Agent, move mazes.Move, share float64) {
	p.votes.Set(move, p.votes.Of[move]+share)
	var values agents.Values
	if valuer, ok := planner.(agents.Valuer); ok {
		values = valuer.Values()
	}
	for move := range p.values.Moves.All() {
		if value := values.Of[move]; values.Moves.Has(move) && math.Abs(value) <= math.MaxFloat64 {
			p.values.Of[move] += float64(share * value)
		} else {
			p.values.Moves = p.values.Moves.Without(move)
		}
	}
}

// result returns the move with the best value, with the votes to break a tie.
// If a move that got a vote has no value, the votes alone decide.
func (p *qmdpVote) result() (mazes.Move, agents.Values) {
	if p.votes.Moves&^p.values.Moves != 0 {
		return p.votes.Best().First(), p.votes
	}
	tied := agents.Values{Moves: p.values.Best(), Of: p.votes.Of}
	return tied.Best().First(), p.values
}
