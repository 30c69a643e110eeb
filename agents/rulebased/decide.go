package rulebased

import (
	"math"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
)

// ruleBase is a compiled rule file. It never changes.
type ruleBase struct {
	name  string
	rules []rule
	// ordered breaks ties among moves by the rule set's order rather than at random.
	ordered         bool
	reverses, stops bool
	// reads has the names of the facts that the rules mention.
	reads map[string]bool
}

type rule struct {
	name string
	// moves has the moves that the rule proposes, by the player's heading.
	moves          [mazes.Stop + 1]mazes.Moves
	when, salience formula
}

// decision is the outcome of one turn.
type decision struct {
	// moves are equally good.
	moves mazes.Moves
	// rule is the name of the rule that chose them, or empty if none fired.
	rule string
	// saliences has the highest salience with which each move was proposed.
	saliences agents.Values
}

// decide is one cycle of a production system. It matches every rule with each of its
// legal moves, and resolves conflicts by the highest salience, then the earlier rule.
func (b *ruleBase) decide(s *situation) decision {
	d := decision{moves: s.legal}
	highest, winner := math.Inf(-1), -1
	for i := range b.rules {
		r := &b.rules[i]
		for move := range (r.moves[s.heading] & s.legal).All() {
			salience, fires := r.try(s, move)
			if !fires {
				continue
			}
			if !d.saliences.Moves.Has(move) || salience > d.saliences.Of[move] {
				d.saliences.Set(move, salience)
			}
			switch {
			case salience > highest:
				highest, winner, d.moves, d.rule = salience, i, mazes.Only(move), r.name
			case salience == highest && i == winner:
				d.moves = d.moves.With(move)
			}
		}
	}
	if b.ordered && winner >= 0 {
		d.moves = firstOf(d.moves, s.ties)
	}
	return d
}

// try evaluates the rule for a move. After a division by zero, an infinite
// salience becomes a huge one, and a rule whose salience is 0/0 does not fire.
func (r *rule) try(s *situation, move mazes.Move) (salience float64, fires bool) {
	if s.move = move; r.when(s) == 0 {
		return 0, false
	}
	salience = r.salience(s)
	return max(-math.MaxFloat32, min(salience, math.MaxFloat32)), !math.IsNaN(salience)
}

func firstOf(moves mazes.Moves, order [4]mazes.Move) mazes.Moves {
	for _, move := range order {
		if moves.Has(move) {
			return mazes.Only(move)
		}
	}
	return moves
}
