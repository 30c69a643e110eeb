package greedy

import (
	"github.com/pacrl/pacrl/agents/memory"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// straightOdds is how much likelier a ghost is taken to go straight on than to turn.
	straightOdds = 30
	// faint is the chance below which a guess is dropped, so a ghost has at most 100.
	faint = 0.01
	// trackLength is how many sightings of a ghost he keeps.
	trackLength = 5
)

// ghost is what Pac-Man knows of one ghost. Times are the game's ticks.
type ghost struct {
	// guesses has one entry while it is in sight, and none once it is forgotten.
	guesses, spare []guess
	// track has its place at each of his steps since it came into sight.
	track *memory.Track
	// unseen counts his steps since he last saw it.
	unseen int
	// It next moves at due, and then every period.
	due, period int
	// calm is when its fright ends.
	calm int
}

// guess is a place where a ghost may be.
type guess struct {
	cell    mazes.Cell
	heading mazes.Move
	chance  float64
}

func (g *ghost) forget() {
	g.guesses = g.guesses[:0]
	g.track.Clear()
}

// expect starts from what the rules say: where a ghost is when a life begins.
func (g *ghost) expect(start pacman.GhostState, now int) {
	if start.Status == pacman.Roaming {
		g.guesses = append(g.guesses, guess{start.Cell, start.Heading, 1})
		g.unseen, g.due, g.calm = 0, now+int(start.Wait), 0
	}
}

// watch updates what he knows of ghost i.
func (a *Agent) watch(i int) {
	g, seen, now := &a.ghosts[i], a.obs.Ghost(i), a.obs.Tick()
	events := a.obs.Events()
	if events.GhostsEaten&(1<<i) != 0 {
		g.forget()
	}
	g.period = a.obs.GhostPeriod(i)
	if seen.Status == pacman.Roaming || seen.Status == pacman.Waiting {
		g.guesses = append(g.guesses[:0], guess{seen.Cell, seen.Heading, 1})
		g.track.Add(a.position(seen.Cell))
		g.unseen, g.due, g.calm = 0, now+int(seen.Wait), 0
		if seen.Scared > 0 {
			g.calm = g.due + (a.obs.ScaredMoves(i)-1)*g.period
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
		g.calm = now + a.obs.Power() - 1
	}
	for ; g.due < now && len(g.guesses) > 0; g.due += g.period {
		g.walkOn(a.maze)
	}
	g.ruleOut(&a.obs)
}

// walkOn moves each guess one cell. A ghost is taken to go mostly straight on,
// and back only from a dead end.
func (g *ghost) walkOn(maze *mazes.Maze) {
	old := g.guesses
	g.guesses, g.spare = g.spare[:0], old
	for _, from := range old {
		exits := maze.Exits(from.cell)
		ways := firstOpen(exits, exits.Without(from.heading.Reverse()))
		if maze.InHouse(from.cell) {
			ways = waysOut(maze, from.cell)
		}
		shares := float64(ways.Len())
		if ways.Has(from.heading) {
			shares += straightOdds - 1
		}
		for move := range ways.All() {
			chance := from.chance / shares
			if move == from.heading {
				chance = float64(chance * straightOdds)
			}
			g.add(guess{maze.Next(from.cell, move), move, chance})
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

func (g *ghost) add(next guess) {
	for i := range g.guesses {
		if same := &g.guesses[i]; same.cell == next.cell && same.heading == next.heading {
			same.chance += next.chance
			return
		}
	}
	g.guesses = append(g.guesses, next)
}

// ruleOut drops the guesses that he can see are wrong and those too faint to
// matter, and shares their chance among the rest.
func (g *ghost) ruleOut(obs *pacman.Observation) {
	kept, total := g.guesses[:0], 0.0
	for _, maybe := range g.guesses {
		if maybe.chance >= faint && !obs.Sees(maybe.cell) {
			kept, total = append(kept, maybe), total+maybe.chance
		}
	}
	for i := range kept {
		kept[i].chance /= total
	}
	g.guesses = kept
}
