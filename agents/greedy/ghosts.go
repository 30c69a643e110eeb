package greedy

import (
	"github.com/pacrl/pacrl/agents/memory"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// straightWeight is how much likelier a ghost is taken to go straight on than to turn.
	straightWeight = 30
	// minProbability prunes the hypotheses, so that a ghost has at most 100.
	minProbability = 0.01
	// trackLength is how many sightings of a ghost are kept.
	trackLength = 5
)

// ghost is Pac-Man's belief about one ghost: a histogram filter over its cell and
// heading, with a fixed motion model. Times are the game's ticks.
type ghost struct {
	// hypotheses has one entry while it is in sight, and none once it is forgotten.
	hypotheses, spare []hypothesis
	// track has its place at each step since it came into sight.
	track *memory.Track
	// unseen counts the steps since it was last seen.
	unseen int
	// It moves at nextMove, and then once a period.
	nextMove, period int
	frightEnds       int
}

// hypothesis is a state that a ghost may be in.
type hypothesis struct {
	cell        mazes.Cell
	heading     mazes.Move
	probability float64
}

func (g *ghost) forget() {
	g.hypotheses = g.hypotheses[:0]
	g.track.Clear()
}

// placeAtStart sets the prior: the rules say where a ghost is when a life begins.
func (g *ghost) placeAtStart(start pacman.GhostState, now int) {
	if start.Status == pacman.Roaming {
		g.hypotheses = append(g.hypotheses, hypothesis{start.Cell, start.Heading, 1})
		g.unseen, g.nextMove, g.frightEnds = 0, now+int(start.Wait), 0
	}
}

// updateGhost filters the belief about ghost i by the latest observation.
func (a *Agent) updateGhost(i int) {
	g, seen, now := &a.ghosts[i], a.obs.Ghost(i), a.obs.Tick()
	events := a.obs.Events()
	if events.GhostsEaten&(1<<i) != 0 {
		g.forget()
	}
	g.period = a.obs.GhostPeriod(i)
	if seen.Status == pacman.Roaming || seen.Status == pacman.Waiting {
		g.hypotheses = append(g.hypotheses[:0], hypothesis{seen.Cell, seen.Heading, 1})
		g.track.Add(a.position(seen.Cell))
		g.unseen, g.nextMove, g.frightEnds = 0, now+int(seen.Wait), 0
		if seen.Scared > 0 {
			g.frightEnds = g.nextMove + (a.obs.ScaredMoves(i)-1)*g.period
		}
		return
	}

	g.unseen++
	g.track.Clear()
	if !a.options.RememberGhosts || g.unseen > a.options.GhostMemory || seen.Status == pacman.Returning {
		g.forget()
		return
	}
	if events.Ate == mazes.PowerPellet {
		g.frightEnds = now + a.obs.Power() - 1
	}
	for ; g.nextMove < now && len(g.hypotheses) > 0; g.nextMove += g.period {
		g.predict(a.maze)
	}
	g.condition(&a.obs)
}

// predict moves each hypothesis one cell by the motion model: a ghost goes mostly
// straight on, and back only from a dead end.
func (g *ghost) predict(maze *mazes.Maze) {
	old := g.hypotheses
	g.hypotheses, g.spare = g.spare[:0], old
	for _, from := range old {
		exits := maze.Exits(from.cell)
		ways := firstOpen(exits, exits.Without(from.heading.Reverse()))
		if maze.InHouse(from.cell) {
			ways = waysOut(maze, from.cell)
		}
		totalWeight := float64(ways.Len())
		if ways.Has(from.heading) {
			totalWeight += straightWeight - 1
		}
		for move := range ways.All() {
			probability := from.probability / totalWeight
			if move == from.heading {
				probability = float64(probability * straightWeight)
			}
			g.add(hypothesis{maze.Next(from.cell, move), move, probability})
		}
	}
}

// waysOut returns the moves that begin a shortest way out of the house.
func waysOut(maze *mazes.Maze, from mazes.Cell) (ways mazes.Moves) {
	outside := maze.PacmanStart()
	for move := range maze.Exits(from).All() {
		if maze.Distance(maze.Next(from, move), outside) < maze.Distance(from, outside) {
			ways = ways.With(move)
		}
	}
	return ways
}

func (g *ghost) add(next hypothesis) {
	for i := range g.hypotheses {
		if same := &g.hypotheses[i]; same.cell == next.cell && same.heading == next.heading {
			same.probability += next.probability
			return
		}
	}
	g.hypotheses = append(g.hypotheses, next)
}

// condition drops the hypotheses that are seen to be wrong or are too improbable, and
// normalises the rest.
func (g *ghost) condition(obs *pacman.Observation) {
	kept, total := g.hypotheses[:0], 0.0
	for _, h := range g.hypotheses {
		if h.probability >= minProbability && !obs.Sees(h.cell) {
			kept, total = append(kept, h), total+h.probability
		}
	}
	for i := range kept {
		kept[i].probability /= total
	}
	g.hypotheses = kept
}
