package mcts

import (
	"context"
	"slices"

	"github.com/pacrl/pacrl/internal/replies"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// beamDepth is the length of a line, in steps.
	beamDepth = 60
	// A hunt is taken if its rollouts earn the demand, huntDemand × Thrift × HuntValue.
	// That is more than the tree asks, because these rollouts are not discounted.
	huntDemand = 1.5
	// probeSteps is how long Pac-Man is made to stand, to find out whether the ghosts move at random.
	probeSteps = 12
)

// These times are multiples of Patience.
const (
	// The demand on a hunt falls to 0 in huntPatience moves of the ghosts.
	huntPatience = 1.0
	// After speedUpPatience steps without eating, a line may speed the ghosts up without clearing the board.
	speedUpPatience = 0.4
	// After lastPatience steps, Pac-Man makes for a pellet whatever the danger. Otherwise
	// he could dodge for ever ghosts that are too fast to get past.
	lastPatience = 2.0
)

// line is a plan: a sequence of Pac-Man's moves, during which no ghost moves at random.
type line struct {
	moves []mazes.Move
	// end is the [position] after them.
	end uint64
	// spare is how many of the last moves are kept only as a way to survive. A new search is due before them.
	spare int
}

// linePlanner finds lines by beam search, and follows them for as long as the game goes as foreseen.
type linePlanner struct {
	beam    beam
	replies replies.Enumerator
	line    line
	// The wait for the next hunt began at this tick, on this level and with so many power pellets left.
	waitingSince, level, powerPellets int
	// lastEvent is the step at which Pac-Man last ate or died.
	lastEvent int
}

// next returns Pac-Man's move. It reports false if a ghost may move at random, so that the tree must decide.
func (l *linePlanner) next(ctx context.Context, sim *simulation, w *pacman.World) (move mazes.Move, ok bool, err error) {
	l.replies.Model = sim.model
	if w.Level() != l.level || w.PowerPelletsLeft() != l.powerPellets || w.Power() > 0 {
		l.waitingSince, l.level, l.powerPellets = w.Tick(), w.Level(), w.PowerPelletsLeft()
	}
	if w.Events().Ate != mazes.Empty || w.Events().Died {
		l.lastEvent = w.Steps()
	}
	if !l.holds(w) {
		l.line = line{}
	}
	if len(l.line.moves) <= l.line.spare {
		if _, certain := l.play(w, slices.Repeat([]mazes.Move{mazes.Stop}, probeSteps)); !certain || w.Power() > 0 {
			return mazes.Stop, false, nil
		}
		if float64(w.Steps()-l.lastEvent) > lastPatience*float64(sim.options.Patience) {
			sim.begin(0)
			return sim.towards(sim.nearestPellet(), sim.here().exits).First(), true, nil
		}
		if err := l.search(ctx, sim, w); err != nil || !l.holds(w) {
			return mazes.Stop, false, err
		}
	}
	move, l.line.moves = l.line.moves[0], l.line.moves[1:]
	return move, true, nil
}

// search replaces the line. It takes the best hunt if that meets the demand, or if no other line stays alive.
func (l *linePlanner) search(ctx context.Context, sim *simulation, w *pacman.World) error {
	o := &sim.options
	waited := float64(w.Tick()-l.waitingSince) / float64(w.GhostPeriod(0)*o.Patience) / huntPatience
	demand := o.HuntValue * min(1, huntDemand*o.Thrift) * (1 - waited)
	if sim.shaping.pointValue == 0 {
		demand = 0
	}
	goals := newBeamGoals(sim, w, demand > 0)
	if float64(w.Steps()-l.lastEvent) < speedUpPatience*float64(o.Patience) {
		goals.leastPeriod = min(w.GhostPeriod(0), w.PacmanPeriod())
	}
	best, err := l.beam.search(ctx, goals, w, l.line.moves)
	if err != nil {
		return err
	}
	spare := 0
	if !best.world.Events().Cleared || best.depth == 0 {
		spare = best.depth * 2 / 3
		if hunt, worth := goals.bestHunt(l.beam.hunts); hunt != nil && (worth >= demand || best.depth < beamDepth) {
			best, spare = hunt, 0
		}
	}
	l.line = line{l.beam.movesTo(best), position(&best.world), spare}
	return nil
}

// holds reports whether the line has moves left, and is sure to end as foreseen.
func (l *linePlanner) holds(w *pacman.World) bool {
	end, certain := l.play(w, l.line.moves)
	return len(l.line.moves) > 0 && certain && position(&end) == l.line.end
}

// play makes the moves, up to a death. It reports false if a ghost has a random move on the way.
func (l *linePlanner) play(from *pacman.World, moves []mazes.Move) (w pacman.World, certain bool) {
	w = *from
	only := func(_ *pacman.World, probability float64) bool { return probability == 1 }
	for _, move := range moves {
		if !l.replies.Each(&w, move, 1, replies.All, only) {
			return w, false
		}
		if w.Events().Died {
			break
		}
	}
	return w, true
}
