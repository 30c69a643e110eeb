package pacman

import "github.com/pacrl/pacrl/mazes"

// Behaviour is a kind of ghost. Any behaviour plays under any rule set.
type Behaviour struct {
	Name string
	// Reverses lets the ghost turn back at will. Otherwise it does so only in a dead end.
	Reverses bool
	// Stops lets the ghost stand still.
	Stops bool
	// IgnoresPacmanHeading promises that the policy never reads
	// [View.PacmanHeading], which lets keys leave it out and tables shrink.
	IgnoresPacmanHeading bool
	// ReadsLeader asks for [View.Leader]. It tells filters that this ghost depends on another.
	ReadsLeader bool
	// New is called once for each ghost in each maze, and may build tables.
	// If it is nil, the ghost picks among its legal moves at random.
	New func(Setting) Policy
}

// Setting is what a behaviour knows before the game starts.
type Setting struct {
	Maze *mazes.Maze
	// Ghost is the ghost's index.
	Ghost int
	// Ties is the rules' order of preference among equally good directions.
	Ties [4]mazes.Move
	// Avoids is [FrightRules.Avoids].
	Avoids bool
	// PacBotTargets is [GhostRules.PacBotTargets].
	PacBotTargets bool
}

// Policy decides a ghost's moves. Its functions must be pure, and safe to call
// from many goroutines. They are asked only where more than one move is legal;
// illegal moves in an answer are dropped, and an empty answer means any move.
type Policy struct {
	// Choose returns the moves that the ghost picks among, each equally likely.
	Choose func(View) mazes.Moves
	// Weigh gives uneven odds. It is asked when Choose is nil or has no answer.
	// The weights need not sum to 1.
	Weigh func(View) Odds
	// Wander, if set, decides in their place while Pac-Man is out of sight.
	// The engine puts its answers in a table, which makes it far faster.
	Wander func(legal mazes.Moves, heading mazes.Move) mazes.Moves
	// ChoosesOnArrival asks Choose as soon as an unscared ghost enters a cell, a
	// move ahead of acting. The answer is kept as the ghost's memory. It has no
	// effect on a policy that has Wander.
	ChoosesOnArrival bool
	// Remember, if set, is called after every move with the view from the new
	// cell, and returns the ghost's new memory. Memory is 0 at each spawn.
	// It is not called for a ghost that ChoosesOnArrival.
	Remember func(View) int32
}

// View is all that a ghost knows when it decides.
type View struct {
	Cell    mazes.Cell
	Heading mazes.Move
	Mode    Mode
	Legal   mazes.Moves
	// PacmanHeading is Stop and Pacman is NoCell when Pac-Man is out of sight.
	PacmanHeading mazes.Move
	Pacman        mazes.Cell
	// Leader is the first ghost's cell, or NoCell if that ghost is Absent or
	// the behaviour has not asked for it.
	Leader mazes.Cell
	Memory int32
}

// Mode is what the rules ask of a ghost now.
type Mode uint8

// The modes. Without a schedule there is no Scatter.
const (
	Chase Mode = iota
	Scatter
	Flee
)

// Odds is a probability distribution: the probability of each move, indexed by [mazes.Move].
type Odds [5]float64

// Evenly returns the odds that make each of the moves equally likely.
func Evenly(moves mazes.Moves) (odds Odds) {
	chance := 1 / float64(moves.Len())
	for move := range odds {
		if moves.Has(mazes.Move(move)) {
			odds[move] = chance
		}
	}
	return odds
}

// Possible returns the moves whose probability is above 0.
func (o Odds) Possible() (moves mazes.Moves) {
	for move, chance := range &o {
		if chance > 0 {
			moves = moves.With(mazes.Move(move))
		}
	}
	return moves
}

// normalised scales the weights of the legal moves to sum to 1, and drops the rest.
func (o Odds) normalised(legal mazes.Moves) (odds Odds) {
	const largestWeight = 1e300 // keeps the sum finite
	total := 0.0
	for move := range legal.All() {
		if o[move] > 0 {
			odds[move] = min(o[move], largestWeight)
			total += odds[move]
		}
	}
	if total == 0 {
		return Evenly(legal)
	}
	for move := range odds {
		odds[move] /= total
	}
	return odds
}

// pick turns 32 random bits into a move, by inverse transform sampling.
func (o Odds) pick(random uint32) (picked mazes.Move) {
	left := float64(float64(random) / (1 << 32))
	for move, chance := range o {
		if chance > 0 {
			picked = mazes.Move(move)
			if left -= chance; left < 0 {
				break
			}
		}
	}
	return picked
}
