package input

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// horizon is how many of Pac-Man's moves the look-ahead covers.
	horizon = 10
	// maxGhostMoves ends the forecast of a ghost that is many times as fast as Pac-Man.
	maxGhostMoves = 4 * horizon
	// certain is a probability of 1. Whole numbers make the look-ahead far quicker.
	certain = 1 << 18
)

// risk is a probability of meeting a ghost, under two models of the ghosts.
type risk struct {
	// likely has them walk at random without turning back.
	likely int32
	// possible has each of them take every way that it may.
	possible int32
}

// impassable is the risk of a cell that Pac-Man cannot enter.
var impassable = risk{1 << 30, 1 << 30}

func safer(a, b risk) risk { return risk{min(a.likely, b.likely), min(a.possible, b.possible)} }

// danger forecasts where the deadly ghosts may be during each of Pac-Man's next
// moves, and finds the safest path by dynamic programming over cells and time.
type danger struct {
	threatened bool
	// meeting[cell][t] is the risk of being in the cell after t moves.
	meeting [][horizon + 1]risk
	// safest[cell] is the risk of the safest path from the cell at time t, and later[cell] is that at time t+1.
	safest, later []risk

	frontier, spare []ghostPlace
	slot            [][4]int32 // a place's index in the next frontier, from 1
}

// ghostPlace is where a ghost may be at one time, with the weight of all the paths that lead there.
type ghostPlace struct {
	cell    mazes.Cell
	heading mazes.Move
	risk
}

// of returns the risk of a move to the cell, and that of the safest path that begins so.
func (d *danger) of(next mazes.Cell) (now, ahead risk) {
	if !d.threatened {
		return risk{}, risk{}
	}
	return d.meeting[next][1], d.safest[next]
}

func (d *danger) assess(v *View, p *paths, calmPeriods []int) {
	d.threatened = false
	for i, states := range v.Ghosts {
		if len(states) > 0 {
			d.forecast(v, p, i, calmPeriods[i])
		}
	}
	if d.threatened {
		d.findSafestPaths(v, p)
	}
}

func (d *danger) begin(p *paths) {
	n := p.maze.Cells()
	d.meeting, d.safest, d.later, d.slot = resized(d.meeting, n), resized(d.safest, n), resized(d.later, n), resized(d.slot, n)
	for _, cell := range p.near {
		d.meeting[cell] = [horizon + 1]risk{}
	}
	d.threatened = true
}

// forecast adds one ghost to the risks of meeting. Times are ticks from
// Pac-Man's next move, and all hypotheses keep the first one's clock.
func (d *danger) forecast(v *View, p *paths, ghost, calmPeriod int) {
	first, pacmanPeriod := &v.Ghosts[ghost][0], v.World.PacmanPeriod()
	deadlyFrom, leaves := max(1, v.frightSteps(&first.GhostState)), int(first.Wait)
	if deadlyFrom > horizon {
		return
	}
	if first.Status == pacman.Waiting {
		leaves = 0 // it may be freed at any time
	}
	movesLeft := max(0, min(maxGhostMoves, (horizon*pacmanPeriod-leaves+calmPeriod-1)/calmPeriod))
	distance := p.through[mazes.Stop]
	d.frontier = d.frontier[:0]
	for i := range v.Ghosts[ghost] {
		if h := &v.Ghosts[ghost][i]; h.Status != pacman.Returning && int(distance[h.Cell]) <= horizon+movesLeft {
			weight := int32(h.Probability * certain)
			d.frontier = append(d.frontier, ghostPlace{h.Cell, h.Heading, risk{weight, weight}})
		}
	}
	if len(d.frontier) > 0 && !d.threatened {
		d.begin(p)
	}
	team := v.Rules.Ghosts.Team
	mayTurnBack := team[ghost%len(team)].Reverses || first.Reversing > 0
	// The ghost is on the frontier's cells from Pac-Man's move number arrives until his move number gone.
	// He moves first when both are due.
	for arrives := 1; len(d.frontier) > 0; movesLeft-- {
		gone := max(leaves, 0)/pacmanPeriod + 1
		for _, w := range d.frontier {
			meeting := &d.meeting[w.cell]
			for t := max(arrives, deadlyFrom, int(distance[w.cell])); t <= min(gone, horizon); t++ {
				meeting[t] = risk{min(certain, meeting[t].likely+w.likely), min(certain, meeting[t].possible+w.possible)}
			}
		}
		if gone > horizon || movesLeft == 0 {
			return
		}
		d.walk(p, mayTurnBack, horizon+movesLeft-1)
		arrives, mayTurnBack = gone, false // turning back later gains it nothing
		if leaves += calmPeriod; arrives < deadlyFrom {
			leaves += calmPeriod // a scared ghost goes at about half speed
		}
	}
}

// evenShare has 1/n, in 4096ths.
var evenShare = [...]int32{0, 4096, 2048, 1365, 1024}

// walk moves the frontier on by a cell, and drops what ends beyond reach of Pac-Man.
func (d *danger) walk(p *paths, mayTurnBack bool, reach int) {
	maze, next, distance := p.maze, d.spare[:0], p.through[mazes.Stop]
	for _, w := range d.frontier {
		exits := maze.Exits(w.cell)
		ahead := exits.Without(w.heading.Reverse())
		if ahead == 0 {
			ahead = exits
		}
		if !mayTurnBack {
			exits = ahead
		}
		share := min(w.likely, certain) * evenShare[ahead.Len()] >> 12
		for ; exits != 0; exits &= exits - 1 {
			move := exits.First()
			cell := maze.Next(w.cell, move)
			if int(distance[cell]) > reach {
				continue
			}
			slot := &d.slot[cell][move]
			if *slot == 0 {
				next = append(next, ghostPlace{cell: cell, heading: move})
				*slot = int32(len(next))
			}
			to := &next[*slot-1]
			if to.possible = min(certain, to.possible+w.possible); ahead.Has(move) {
				to.likely += share
			}
		}
	}
	for _, w := range next {
		d.slot[w.cell][w.heading] = 0
	}
	d.frontier, d.spare = next, d.frontier
}

// findSafestPaths works back from the horizon, with c' the cells that Pac-Man can be
// in next. A possible meeting counts for less the later it comes.
//
//	likely(c, t)   = meeting(c, t) + min likely(c', t+1)
//	possible(c, t) = max(meeting(c, t), 15/16 min possible(c', t+1))
//
// A power pellet that scares the ghosts ends a path safely.
func (d *danger) findSafestPaths(v *View, p *paths) {
	scares := v.Rules.Pace(v.World.Level()).Fright > 0
	// Paths go no farther from these cells, so their risks are fixed.
	type end struct {
		cell mazes.Cell
		risk risk
	}
	ends := make([]end, 0, 32)
	for _, cell := range p.near {
		d.safest[cell] = d.meeting[cell][horizon]
		if p.maze.InHouse(cell) {
			ends = append(ends, end{cell, impassable})
		} else if scares && p.maze.Item(cell) == mazes.PowerPellet && v.World.Item(cell) != mazes.Empty {
			ends, d.meeting[cell][1] = append(ends, end{cell, risk{}}), risk{}
		}
	}
	for _, cell := range p.neighbours[p.from] {
		if p.maze.InHouse(cell) { // no move leads to a door beside Pac-Man, so near may lack it
			ends = append(ends, end{cell, impassable})
		}
	}
	for t := horizon - 1; ; t-- {
		for _, e := range ends {
			d.safest[e.cell] = e.risk
		}
		if t == 0 {
			return
		}
		safest, later := d.later, d.safest
		for _, cell := range p.near[:p.within[t]] {
			next := &p.neighbours[cell]
			best := safer(safer(later[cell], later[next[0]]), safer(later[next[1]], safer(later[next[2]], later[next[3]])))
			here := d.meeting[cell][t]
			safest[cell] = risk{here.likely + best.likely, max(here.possible, best.possible-best.possible>>4)}
		}
		d.safest, d.later = safest, later
	}
}
