package input

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// A way out is followed for this many corridors, or until it is this long.
	escapeCorridors = 4
	escapeSteps     = 24
	// maxLead is the largest lead over a ghost that is told apart.
	maxLead = 16
	// likelyEnough is the probability from which a hypothesis limits a lead.
	likelyEnough = certain / 8
	// loopSteps is about what a ghost that faces away and cannot turn back needs to come round.
	loopSteps = 6
)

// escapeRoute says how well Pac-Man can get away down a move.
type escapeRoute struct {
	// cutOff[k] is the probability that a ghost could block the best route through k+1 corridors.
	cutOff [escapeCorridors]int32
	// lead is how many moves Pac-Man could lose, and still be the first at each junction of his best way.
	lead int32
}

// bestOf returns the best that any of the moves offers, in each respect.
func bestOf(ways *[4]escapeRoute, moves mazes.Moves) escapeRoute {
	best := escapeRoute{cutOff: [...]int32{certain, certain, certain, certain}}
	for move := range moves.All() {
		for k, risk := range ways[move].cutOff {
			best.cutOff[k] = min(best.cutOff[k], risk)
		}
		best.lead = max(best.lead, ways[move].lead)
	}
	return best
}

// escape looks farther ahead than [danger], and more coarsely. It is a
// depth-first search over corridors, in which Pac-Man races the ghosts to each junction.
type escape struct {
	view      *View
	scares    bool
	junctions paths
	// pursuers[k] has the hypotheses that could block none of the path's first k corridors.
	pursuers [escapeCorridors + 1][]pursuer
}

// pursuer is a hypothesis, ready for the race. Times are in 256ths of one of Pac-Man's moves.
type pursuer struct {
	cell, behind             mazes.Cell
	weight                   int32
	wait, period, deadlyFrom int32
	turnsBack                bool
}

const oneMove = 256

// prepare lists the hypotheses that are near enough to matter.
func (e *escape) prepare(v *View, p *paths, calmPeriods []int) {
	e.view, e.scares, e.pursuers[0] = v, v.Rules.Pace(v.World.Level()).Fright > 0, e.pursuers[0][:0]
	team, pacmanPeriod := v.Rules.Ghosts.Team, v.World.PacmanPeriod()
	for i, states := range v.Ghosts {
		if len(states) == 0 {
			continue
		}
		c := pursuer{
			wait: int32(max(0, int(states[0].Wait)) * oneMove / pacmanPeriod), period: int32(max(1, calmPeriods[i]*oneMove/pacmanPeriod)),
			deadlyFrom: int32(v.frightSteps(&states[0].GhostState)), turnsBack: team[i%len(team)].Reverses || states[0].Reversing > 0,
		}
		reach := escapeSteps + escapeSteps*oneMove/c.period
		for k := 0; k < len(states) && c.deadlyFrom <= escapeSteps; k++ {
			if h := &states[k]; h.Status == pacman.Roaming && int32(p.through[mazes.Stop][h.Cell]) <= reach {
				c.cell, c.behind, c.weight = h.Cell, p.maze.Neighbour(h.Cell, h.Heading.Reverse()), int32(h.Probability*certain)
				if c.behind == mazes.NoCell {
					c.behind = c.cell
				}
				e.pursuers[0] = append(e.pursuers[0], c)
			}
		}
	}
}

// follow goes down a corridor from a cell that Pac-Man leaves after some steps, and then down the best of those beyond it.
func (e *escape) follow(cell mazes.Cell, move mazes.Move, steps int32, depth int) escapeRoute {
	if len(e.pursuers[depth]) == 0 {
		return escapeRoute{lead: maxLead}
	}
	maze, length := e.view.World.Maze(), int32(0)
	var onward mazes.Moves
	for {
		cell, length = maze.Next(cell, move), length+1
		if e.scares && maze.Item(cell) == mazes.PowerPellet && e.view.World.Item(cell) != mazes.Empty {
			onward = 0 // he is safe from here on
			break
		}
		if onward = maze.Exits(cell).Without(move.Reverse()); onward.Len() != 1 || length == escapeSteps {
			if onward == 0 {
				onward = maze.Exits(cell)
			}
			break
		}
		move = onward.First()
	}
	blocked, lead := e.race(cell, move.Reverse(), steps+length, length, depth)
	best := escapeRoute{lead: maxLead}
	if depth+1 < escapeCorridors && steps+length < escapeSteps && onward != 0 && blocked < certain {
		var ways [4]escapeRoute
		for move := range onward.All() {
			ways[move] = e.follow(cell, move, steps+length, depth+1)
		}
		best = bestOf(&ways, onward)
	}
	for k := depth; k < escapeCorridors; k++ {
		best.cutOff[k] = min(certain, best.cutOff[k]+blocked)
	}
	best.lead = min(best.lead, lead)
	return best
}

// race returns the weight of the pursuers that can block a corridor, by being in it or by
// reaching its end no later than Pac-Man, and his lead over the likely ones. back leads from the end into it.
func (e *escape) race(end mazes.Cell, back mazes.Move, steps, length int32, depth int) (blocked, lead int32) {
	maze := e.view.World.Maze()
	e.junctions.measure(maze, end)
	plain, fromBehind, headOn := e.junctions.through[mazes.Stop], e.junctions.through[back], e.junctions.avoiding(back)
	left := e.pursuers[depth+1][:0]
	lead = maxLead
	for _, c := range e.pursuers[depth] {
		distance := plain
		if !c.turnsBack && c.period >= oneMove { // it can neither catch him up nor wait for him
			distance = headOn
		}
		d := int32(distance[c.cell])
		if !c.turnsBack && int32(distance[c.behind]) < d {
			d += loopSteps
		}
		// The ghost arrives during his move number (wait + (d-1) period)/oneMove + 1.
		ahead := max((c.wait+(min(d, 1000)-1)*c.period)>>8+1, c.deadlyFrom) - steps
		inCorridor := int32(fromBehind[c.cell]) < length
		if inCorridor && c.deadlyFrom <= steps && (c.turnsBack || c.period > oneMove || fromBehind[c.behind] < fromBehind[c.cell]) {
			ahead = 0
		}
		if c.weight >= likelyEnough {
			lead = min(lead, max(ahead, 0))
		}
		if ahead > 0 {
			left = append(left, c)
		} else {
			blocked += c.weight
		}
	}
	e.pursuers[depth+1] = left
	return blocked, lead
}
