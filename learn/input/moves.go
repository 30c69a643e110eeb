package input

import (
	"math"
	"math/bits"

	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Moves describes what lies down each move: the maze distances to pellets and
// ghosts, and the risk of being caught. The measures and the look-ahead are
// written by hand; what to make of them is learnt. It suits any maze and sight.
func Moves() Encoding {
	size := newMoves().size
	return Encoding{Name: "moves", Size: func(*mazes.Maze) int { return size }, New: func() Encoder { return newMoves() }}
}

// The kinds of ghost. Each has a bin for every distance, approaching and receding.
const (
	fastGhost = iota // as fast as Pac-Man, or faster
	slowGhost
	preyGhost
	numKinds
	ghostBins = 16
)

// distanceFeatures has the features of one set of distances: those through a move, or the plain ones.
type distanceFeatures struct {
	pellet, powerPellet, fruit, farthestPellet bins
	within4, within9, within18                 bins // pellets
	prey, preyTime, respawn, farthestGhost     bins
	cutOff                                     [escapeCorridors]riskBins
	lead                                       bins
	ghosts                                     int
	likely, possible                           riskBins
}

type moves struct {
	size   int
	status status
	// shared describes all directions at once, and ahead each move's own.
	shared, ahead                distanceFeatures
	oddDistance                  int
	detour, leadsTo, corridor    bins
	likelyNow, possibleNow       riskBins
	likelyExcess, possibleExcess riskBins
	ghostDistance                bins

	otherCutOff riskBins
	otherLead   bins

	escape                escape
	paths                 paths
	danger                danger
	pellets, powerPellets []mazes.Cell
	calmPeriods           []int
}

func newMoves() *moves {
	var l layout
	distance := func() bins { return l.bins(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 19, 23, 28, 35, 45, 1000) }
	count := func() bins { return l.bins(0, 1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 50, 70, 100) }
	lead := func() bins { return l.bins(0, 1, 2, 3, 4, 6, 8, 11, 15) }
	newDistanceFeatures := func() distanceFeatures {
		return distanceFeatures{
			pellet: distance(), powerPellet: distance(), fruit: distance(), farthestPellet: distance(),
			within4: count(), within9: count(), within18: count(),
			prey: distance(), preyTime: count(), respawn: l.bins(0, 1, 2, 3, 5, 8, 12), farthestGhost: distance(),
			cutOff: [...]riskBins{l.riskBins(), l.riskBins(), l.riskBins(), l.riskBins()}, lead: lead(),
			ghosts: l.take(numKinds * 2 * ghostBins), likely: l.riskBins(), possible: l.riskBins(),
		}
	}
	m := &moves{
		status: l.status(), shared: newDistanceFeatures(), ahead: newDistanceFeatures(), oddDistance: l.take(2),
		detour: l.bins(0, 1, 2, 4, 6, 9, 14, 20), leadsTo: count(), corridor: l.bins(0, 1, 2, 3, 4, 6, 9, 13),
		likelyNow: l.riskBins(), possibleNow: l.riskBins(), likelyExcess: l.riskBins(), possibleExcess: l.riskBins(),
		otherCutOff: l.riskBins(), otherLead: lead(),
		ghostDistance: newBins(1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 24, 30, 40),
	}
	m.size = int(l)
	m.escape.junctions.otherMazes = 127 // an episode meets the same few junctions again and again
	return m
}

func (m *moves) Encode(v *View, in *nn.Input) {
	maze, cell := v.World.Maze(), v.World.Pacman()
	m.measure(v)
	safest := impassable
	for move := range v.Moves.All() {
		_, ahead := m.danger.of(maze.Next(cell, move))
		safest = safer(safest, ahead)
	}

	var ways [4]escapeRoute
	for move := range maze.Exits(cell).All() {
		ways[move] = m.escape.follow(cell, move, 0, 0)
	}

	m.status.addShared(v, in)
	m.shared.addEscapeRoute(bestOf(&ways, maze.Exits(cell)), in)
	nearest, _ := m.addItems(v, &m.shared, mazes.Stop, in)
	m.addGhosts(v, &m.shared, mazes.Stop, in)
	m.addParity(v, in)
	m.shared.likely.add(in, safest.likely)
	m.shared.possible.add(in, safest.possible)

	for move := range v.Moves.All() {
		m.status.newRow(v, move, in)
		now, ahead := m.danger.of(maze.Next(cell, move))
		m.likelyNow.add(in, now.likely)
		m.possibleNow.add(in, now.possible)
		m.ahead.likely.add(in, ahead.likely)
		m.ahead.possible.add(in, ahead.possible)
		m.likelyExcess.add(in, ahead.likely-safest.likely)
		m.possibleExcess.add(in, ahead.possible-safest.possible)
		if move != mazes.Stop {
			first, leadsTo := m.addItems(v, &m.ahead, move, in)
			m.detour.add(in, first-nearest)
			m.leadsTo.add(in, leadsTo)
			m.corridor.add(in, corridorLength(maze, cell, move))
			m.addGhosts(v, &m.ahead, move, in)
			m.ahead.addEscapeRoute(ways[move], in)
			other := bestOf(&ways, maze.Exits(cell).Without(move))
			m.otherCutOff.add(in, other.cutOff[1])
			m.otherLead.add(in, int(other.lead))
		}
	}
}

func (o *distanceFeatures) addEscapeRoute(way escapeRoute, in *nn.Input) {
	for k, risk := range way.cutOff {
		o.cutOff[k].add(in, risk)
	}
	o.lead.add(in, int(way.lead))
}

// measure measures all that the moves have in common.
func (m *moves) measure(v *View) {
	m.paths.measure(v.World.Maze(), v.World.Pacman())
	m.pellets, m.powerPellets = m.pellets[:0], m.powerPellets[:0]
	for cell, item := range v.World.Items() {
		if item == mazes.PowerPellet {
			m.powerPellets = append(m.powerPellets, cell)
		} else {
			m.pellets = append(m.pellets, cell)
		}
	}
	if len(m.pellets) == 0 { // only power pellets stand between Pac-Man and the win
		m.pellets = append(m.pellets, m.powerPellets...)
	}
	empty := v.World
	m.calmPeriods = m.calmPeriods[:0]
	for i := range v.Ghosts {
		_ = empty.SetGhost(i, pacman.AbsentGhost()) // always allowed
		m.calmPeriods = append(m.calmPeriods, empty.GhostPeriod(i))
	}
	m.danger.assess(v, &m.paths, m.calmPeriods)
	m.escape.prepare(v, &m.paths, m.calmPeriods)
}

// addItems returns the distance of the nearest pellet, and the number of
// pellets to which the move begins a shortest path.
func (m *moves) addItems(v *View, o *distanceFeatures, move mazes.Move, in *nn.Input) (nearest, leadsTo int) {
	distance, plain := m.paths.through[move], m.paths.through[mazes.Stop]
	first, farthest := int32(unreached), int32(0)
	var within4, within9, within18, detoured int32
	for _, cell := range m.pellets {
		d := int32(distance[cell])
		first = min(first, d)
		// A difference shifted right by 31 is -1 if it is negative, and 0 if not.
		within4 -= (d - 5) >> 31
		within9 -= (d - 10) >> 31
		within18 -= (d - 19) >> 31
		longer := (int32(plain[cell]) - d) >> 31
		detoured, farthest = detoured-longer, max(farthest, d&^longer)
	}
	o.pellet.add(in, int(first))
	o.farthestPellet.add(in, int(farthest))
	o.within4.add(in, int(within4))
	o.within9.add(in, int(within9))
	o.within18.add(in, int(within18))
	power := int16(unreached)
	for _, cell := range m.powerPellets {
		power = min(power, distance[cell])
	}
	o.powerPellet.add(in, int(power))
	if v.World.Fruit() > 0 {
		o.fruit.add(in, int(distance[v.World.Maze().FruitCell()]))
	}
	return int(first), len(m.pellets) - int(detoured)
}

// addGhosts adds the probability of each kind of ghost at each distance. Its
// square root lets small probabilities count.
func (m *moves) addGhosts(v *View, o *distanceFeatures, move mazes.Move, in *nn.Input) {
	maze, distance, pacmanPeriod := v.World.Maze(), m.paths.through[move], v.World.PacmanPeriod()
	var mass [numKinds][2 * ghostBins]float32
	var used [numKinds]uint32
	prey, preyDistance, farthest := -1, float32(unreached), float32(0)
	for i, states := range v.Ghosts {
		if len(states) == 0 {
			continue
		}
		kind := fastGhost
		if states[0].Scared > 0 {
			kind = preyGhost
		} else if m.calmPeriods[i] > pacmanPeriod {
			kind = slowGhost
		}
		rest := max(0, int(states[0].Wait)-1) / (2 * m.calmPeriods[i]) * 2 // a ghost that rests is as good as farther off
		mean := float32(0)
		for k := range states {
			h := &states[k]
			d := int(min(distance[h.Cell], 60)) + rest
			if h.Status != pacman.Roaming {
				d = 60
			}
			bin := m.ghostDistance.bin(d)
			if behind := maze.Neighbour(h.Cell, h.Heading.Reverse()); behind != mazes.NoCell && distance[behind] < distance[h.Cell] {
				bin += ghostBins // it came from a nearer cell
			}
			mass[kind][bin] += h.Probability
			used[kind] |= 1 << bin
			mean += float32(h.Probability * float32(d))
		}
		if farthest = max(farthest, mean); kind == preyGhost && mean < preyDistance {
			prey, preyDistance = i, mean
		}
	}
	for kind := range used {
		for rest := used[kind]; rest != 0; rest &= rest - 1 {
			bin := bits.TrailingZeros32(rest)
			in.Add(o.ghosts+kind*2*ghostBins+bin, float32(math.Sqrt(float64(mass[kind][bin]))))
		}
	}
	o.farthestGhost.add(in, int(farthest))
	if prey >= 0 {
		o.prey.add(in, int(preyDistance))
		o.preyTime.add(in, v.frightSteps(&v.Ghosts[prey][0].GhostState)-int(preyDistance))
		if respawn := respawnCell(v, prey); respawn != mazes.NoCell {
			o.respawn.add(in, int(distance[respawn])-1)
		}
	}
}

// respawnCell returns where an eaten ghost is deadly again at once, if anywhere.
func respawnCell(v *View, ghost int) mazes.Cell {
	if v.Rules.House.Respawn != pacman.AtStart && v.World.Maze().Home() != mazes.NoCell {
		return mazes.NoCell
	}
	return v.World.GhostAtStart(ghost).Cell
}

// addParity adds how many ghosts of Pac-Man's own speed are at an even and at
// an odd distance. Only one of the two can surprise him at a corner, and a stop swaps them.
func (m *moves) addParity(v *View, in *nn.Input) {
	var mass [2]float32
	for i, states := range v.Ghosts {
		if m.calmPeriods[i] == v.World.PacmanPeriod() {
			for k := range states {
				mass[m.paths.through[mazes.Stop][states[k].Cell]&1] += states[k].Probability
			}
		}
	}
	in.Add(m.oddDistance, mass[0])
	in.Add(m.oddDistance+1, mass[1])
}

// corridorLength returns the steps to the next junction, up to 14, or 0 for a dead end.
func corridorLength(maze *mazes.Maze, cell mazes.Cell, move mazes.Move) int {
	for steps := 1; ; steps++ {
		cell = maze.Next(cell, move)
		ahead := maze.Exits(cell).Without(move.Reverse())
		if ahead == 0 {
			return 0
		}
		if move = ahead.First(); ahead.Len() > 1 || steps == 14 {
			return steps
		}
	}
}
