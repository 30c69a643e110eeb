package input

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
)

// Pursuit describes each move of a ghost: where it leads with respect to Pac-Man, the pellets
// and the teammates, and how much room it leaves Pac-Man. It suits any maze and sight.
func Pursuit() Encoding {
	size := newPursuit().size
	return Encoding{Name: "pursuit", Size: func(*mazes.Maze) int { return size }, New: func() Encoder { return newPursuit() }}
}

const (
	// maxSuspects is the number of Pac-Man's likeliest cells that get a look-ahead.
	maxSuspects = 3
	// unlikely is the probability below which a cell gets none, unless it is the likeliest.
	unlikely = 0.15
	// faint is the probability below which a cell of the belief is left out.
	faint = 0.002
)

// approach is a one-hot code for a distance after a move. It has separate bins for a move that shortens the distance.
type approach [2]bins

func (a *approach) index(before, after int) int {
	b := &a[count(after < before)]
	return b.first + b.bin(after)
}

func count(set bool) int {
	if set {
		return 1
	}
	return 0
}

// suspect is a cell that Pac-Man may be in.
type suspect struct {
	cell mazes.Cell
	p    float32
}

type pursuit struct {
	size   int
	status status
	// Shared by all moves.
	slowness, fright, certainty, distance, rank, powerPelletGap bins
	hunters                                                     [2]bins // slow and fast teammates' distances from Pac-Man
	// For each move.
	mass, nextPellet, pellet, powerPellet, teammate, leader approach
	nearer, inSight, pelletsNearer, pelletsNear             bins
	exits                                                   int
	// For each move and suspect.
	cells, junctions, depth, spare bins
	refuge                         int
	// By whether it is ahead of Pac-Man, and whether a teammate guards it.
	junction [2][2]approach

	race            race
	places, pellets []suspect
	sums            []float32
	summed          []int
}

func newPursuit() *pursuit {
	var l layout
	distance := func() bins { return l.bins(0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 30) }
	coarse := func() bins { return l.bins(0, 1, 2, 4, 7, 11, 16, 24) }
	percent := func() bins { return l.bins(0, 10, 30, 49, 70, 90) }
	both := func(b func() bins) approach { return approach{b(), b()} }
	p := &pursuit{
		status: l.status(), slowness: l.bins(1, 2, 3), fright: coarse(), certainty: percent(), distance: distance(),
		rank: l.bins(0, 1, 2), powerPelletGap: coarse(), hunters: [2]bins{distance(), distance()},
		mass: both(distance), nextPellet: both(coarse), pellet: both(coarse), powerPellet: both(coarse), teammate: both(coarse), leader: both(coarse),
		nearer: percent(), inSight: percent(), pelletsNearer: percent(), pelletsNear: coarse(), exits: l.take(5),
		cells: l.bins(0, 2, 4, 7, 11, 16, 22, 30, 40, 52, 66, 82), junctions: l.bins(0, 1, 2, 3, 4, 6, 9),
		depth: l.bins(0, 1, 2, 4, 7, 11, territoryDepth-1), spare: coarse(), refuge: l.take(1),
		junction: [2][2]approach{{both(coarse), both(coarse)}, {both(coarse), both(coarse)}},
	}
	p.size, p.sums = int(l), make([]float32, l)
	return p
}

// landmarks are the cells whose distances a move is described by. Any may be NoCell.
type landmarks struct{ nextPellet, pellet, powerPellet, teammate, leader mazes.Cell }

func (p *pursuit) Encode(v *View, in *nn.Input) {
	maze, self := v.World.Maze(), v.racer(v.Actor.Index())
	p.race.start(v)
	suspects := p.list(v)
	marks := p.landmarks(v, self.cell)
	p.status.addShared(v, in)
	p.addShared(v, self, marks, in)

	var territories [maxSuspects][5]territory
	var smallest [maxSuspects]int
	for i, s := range suspects {
		smallest[i] = math.MaxInt
		first, tooFar := v.Moves.First(), self.tooFar(v, s.cell)
		for move := range v.Moves.All() {
			if territories[i][move] = territories[i][first]; move == first || !tooFar {
				territories[i][move] = p.race.territory(v, s.cell, self.moved(destination(maze, self.cell, move)))
			}
			smallest[i] = min(smallest[i], territories[i][move].cells)
		}
	}
	for move := range v.Moves.All() {
		to := destination(maze, self.cell, move)
		p.status.newRow(v, move, in)
		in.Add(p.exits+maze.Exits(to).Len(), 1)
		p.addBelief(v, self.cell, to, in)
		p.addPellets(maze, self.cell, to, in)
		add := func(a *approach, mark mazes.Cell) {
			if mark != mazes.NoCell {
				in.Add(a.index(maze.Distance(self.cell, mark), maze.Distance(to, mark)), 1)
			}
		}
		add(&p.nextPellet, marks.nextPellet)
		add(&p.pellet, marks.pellet)
		add(&p.powerPellet, marks.powerPellet)
		add(&p.teammate, marks.teammate)
		add(&p.leader, marks.leader)
		for i, s := range suspects {
			p.sumTerritory(territories[i][move], smallest[i], s.p)
			p.sumJunctions(v, s, self.cell, to)
		}
		p.flush(in)
	}
}

// destination is where a ghost's move leads. One that waits in the house has only Stop.
func destination(maze *mazes.Maze, from mazes.Cell, move mazes.Move) mazes.Cell {
	if move == mazes.Stop {
		return from
	}
	return maze.Neighbour(from, move)
}

// list finds the cells where Pac-Man and the pellets may be. It returns Pac-Man's likeliest cells, in order.
func (p *pursuit) list(v *View) []suspect {
	p.places, p.pellets = p.places[:0], p.pellets[:0]
	items := v.Pacman.Items()
	for cell, probability := range v.Pacman.Cells() {
		if probability >= faint {
			p.places = append(p.places, suspect{mazes.Cell(cell), float32(probability)})
		}
		if items[cell] > 0.5 {
			p.pellets = append(p.pellets, suspect{mazes.Cell(cell), float32(items[cell])})
		}
	}
	n := min(maxSuspects, len(p.places))
	for i := range n { // a selection sort, as only the first few are wanted
		best := i
		for j := i + 1; j < len(p.places); j++ {
			if p.places[j].p > p.places[best].p {
				best = j
			}
		}
		if p.places[i], p.places[best] = p.places[best], p.places[i]; i > 0 && p.places[i].p < unlikely {
			return p.places[:i]
		}
	}
	return p.places[:n]
}

// nearest keeps the nearest of the cells that it is offered.
type nearest struct {
	cell     mazes.Cell
	distance int
}

func noneYet() nearest { return nearest{mazes.NoCell, math.MaxInt} }

func (n *nearest) offer(cell mazes.Cell, distance int) {
	if distance < n.distance {
		*n = nearest{cell, distance}
	}
}

// landmarks finds the pellet and the power pellet that are nearest to Pac-Man, the
// pellet and the teammate that are nearest to the ghost, and the fastest teammate.
func (p *pursuit) landmarks(v *View, from mazes.Cell) landmarks {
	maze, likeliest := v.World.Maze(), from
	if len(p.places) > 0 {
		likeliest = p.places[0].cell
	}
	nextPellet, pellet, powerPellet, teammate, leader := noneYet(), noneYet(), noneYet(), noneYet(), noneYet()
	for _, item := range p.pellets {
		distance := maze.Distance(likeliest, item.cell)
		if nextPellet.offer(item.cell, distance); maze.Item(item.cell) == mazes.PowerPellet {
			powerPellet.offer(item.cell, distance)
		}
		pellet.offer(item.cell, maze.Distance(from, item.cell))
	}
	for _, mate := range p.race.teammates {
		teammate.offer(mate.cell, maze.Distance(from, mate.cell))
		leader.offer(mate.cell, mate.period)
	}
	return landmarks{nextPellet.cell, pellet.cell, powerPellet.cell, teammate.cell, leader.cell}
}

func (p *pursuit) addShared(v *View, self racer, marks landmarks, in *nn.Input) {
	maze, period := v.World.Maze(), v.World.PacmanPeriod()
	p.slowness.add(in, (self.period+period/2)/period)
	p.fright.add(in, max(0, self.harmless)/period)
	if len(p.places) == 0 {
		return
	}
	likeliest, rank := p.places[0].cell, 0
	p.certainty.add(in, int(100*p.places[0].p))
	p.distance.add(in, maze.Distance(self.cell, likeliest))
	if marks.powerPellet != mazes.NoCell {
		p.powerPelletGap.add(in, maze.Distance(likeliest, marks.powerPellet))
	}
	for _, mate := range p.race.teammates {
		p.hunters[count(mate.period <= period)].add(in, maze.Distance(mate.cell, likeliest))
		rank += count(mate.arrival(maze, likeliest) < self.arrival(maze, likeliest))
	}
	p.rank.add(in, rank)
}

// addBelief adds the probability of Pac-Man at each distance, that the move leads nearer, and that he would see the ghost.
func (p *pursuit) addBelief(v *View, from, to mazes.Cell, in *nn.Input) {
	maze := v.World.Maze()
	var nearer, inSight float32
	for _, s := range p.places {
		before, after := maze.Distance(from, s.cell), maze.Distance(to, s.cell)
		if p.sum(p.mass.index(before, after), s.p); after < before {
			nearer += s.p
		}
		if v.Rules.Pacman.Sight.Sees(maze, s.cell, to) {
			inSight += s.p
		}
	}
	p.nearer.add(in, int(100*nearer))
	p.inSight.add(in, int(100*inSight))
}

func (p *pursuit) addPellets(maze *mazes.Maze, from, to mazes.Cell, in *nn.Input) {
	const within = 8
	nearer, near := 0, 0
	for _, item := range p.pellets {
		after := maze.Distance(to, item.cell)
		nearer, near = nearer+count(after < maze.Distance(from, item.cell)), near+count(after <= within)
	}
	p.pelletsNearer.add(in, 100*nearer/max(1, len(p.pellets)))
	p.pelletsNear.add(in, near)
}

// sumTerritory describes the room that a move leaves Pac-Man, and how much more that is than the best move leaves.
func (p *pursuit) sumTerritory(t territory, smallest int, weight float32) {
	sum := func(b *bins, value int) { p.sum(b.first+b.bin(value), weight) }
	sum(&p.cells, t.cells)
	sum(&p.junctions, t.junctions)
	sum(&p.depth, t.depth)
	if sum(&p.spare, t.cells-smallest); t.powerPellet {
		p.sum(p.refuge, weight)
	}
}

// sumJunctions describes the junction at the end of each way that Pac-Man can take.
func (p *pursuit) sumJunctions(v *View, s suspect, from, to mazes.Cell) {
	maze, headings := v.World.Maze(), v.Pacman.Headings(s.cell)
	heading := mazes.Move(slices.Index(headings[:], slices.Max(headings[:])))
	for way := range maze.Exits(s.cell).All() {
		end, steps := maze.Next(s.cell, way), 1
		for move := way; maze.Exits(end).Len() == 2 && steps < territoryDepth; steps++ {
			move = maze.Exits(end).Without(move.Reverse()).First()
			end = maze.Next(end, move)
		}
		guarded := p.race.guarded(maze, end) < steps*v.World.PacmanPeriod()
		code := &p.junction[count(way != heading.Reverse())][count(guarded)]
		p.sum(code.index(maze.Distance(from, end), maze.Distance(to, end)), s.p)
	}
}

// sum adds to a feature of the row, which flush then writes once.
func (p *pursuit) sum(index int, value float32) {
	if p.sums[index] == 0 {
		p.summed = append(p.summed, index)
	}
	p.sums[index] += value
}

func (p *pursuit) flush(in *nn.Input) {
	for _, index := range p.summed {
		in.Add(index, p.sums[index])
		p.sums[index] = 0
	}
	p.summed = p.summed[:0]
}
