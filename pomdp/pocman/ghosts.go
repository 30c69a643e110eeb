package pocman

// ghost is a ghost's cell and heading, as one index into tables.
type ghost uint16

const (
	maxGhosts = 4
	headings  = directions + 1
	// ghostStates is above every ghost, and a power of 2 so that an index needs no bounds check.
	ghostStates = 1024
)

func ghostAt(c cell, heading int) ghost { return ghost(int(c)*headings + heading) }

func (g ghost) cell() cell   { return cell(g / headings) }
func (g ghost) heading() int { return int(g % headings) }

// team is all the ghosts.
type team [maxGhosts]ghost

// A move indexes a list of equally likely results. Move g is ghost g's wandering,
// and move ghostStates + c surely ends in cell c with no heading.
type move uint16

// results is divisible by any number of exits.
const results = 12

func surely(c cell) move { return ghostStates + move(c) }

// reaction is what a ghost does a quarter of the time, and what it does otherwise.
type reaction [2]move

// view has all that depends on PocMan's cell, for each state of a ghost.
type view struct {
	chase, flee [ghostStates]reaction
	// senses has the bits that the ghost sets in the observation, and touching.
	senses [ghostStates]uint16
}

// touching marks a ghost in PocMan's cell. It is no part of an observation.
const touching = 1 << 15

// moveGhosts moves every ghost, with 16 bits of the dice for each. It returns their
// part of the observation, and whether one met PocMan. With power he eats that one.
func (g *Game) moveGhosts(t *team, pocman cell, powered bool, dice uint64) (senses uint64, met bool) {
	v, last := &g.views[pocman], -1
	reactions := &v.chase
	if powered {
		reactions = &v.flee
	}
	for i, before := range t[:g.ghosts] {
		// The low 2 bits choose the move, and the other 14 its result. Tables are faster than branches.
		m := reactions[before%ghostStates][(dice&3+3)/4]
		t[i] = g.moves[m][(dice&0xfffc)*results>>16]
		after := v.senses[t[i]%ghostStates]
		if (v.senses[before%ghostStates]|after)&touching != 0 {
			last = i
		}
		senses |= uint64(after)
		dice >>= 16
	}
	if last >= 0 && powered {
		t[last] = g.eatenGhost
		senses = g.senseGhosts(t, pocman)
	}
	return senses &^ touching, last >= 0
}

// senseGhosts returns the ghosts' part of the observation.
func (g *Game) senseGhosts(t *team, pocman cell) (senses uint64) {
	for _, each := range t[:g.ghosts] {
		senses |= uint64(g.views[pocman].senses[each])
	}
	return senses &^ touching
}

// tabulateGhosts fills in the moves and the views.
func (g *Game) tabulateGhosts() {
	g.moves, g.views = make([][results]ghost, ghostStates+len(g.cells)), make([]view, len(g.cells))
	for each := range ghost(len(g.cells) * headings) {
		allowed := g.onward(each.cell(), each.heading())
		for i := range results {
			direction := allowed[i%len(allowed)]
			g.moves[each][i] = ghostAt(g.cells[each.cell()].next[direction], direction)
			g.moves[surely(each.cell())][i] = ghostAt(each.cell(), noHeading)
		}
		for pocman := range g.views {
			v, at := &g.views[pocman], g.cells[pocman].point
			v.chase[each], v.flee[each] = g.reactions(each, at)
			v.senses[each] = g.senses(g.cells[each.cell()].point, at)
		}
	}
}

// reactions returns what a ghost does when PocMan has no power, and when he has.
func (g *Game) reactions(who ghost, pocman point) (chase, flee reaction) {
	here, wander, stay := &g.cells[who.cell()], move(who), surely(who.cell())
	if here.manhattan(pocman) >= g.ghostRange {
		return reaction{wander, wander}, reaction{wander, wander}
	}
	// A direction scores how far the ghost already is from PocMan that way. The last wins a tie.
	dx, dy := here.x-pocman.x, here.y-pocman.y
	scores := [directions]int{North: dy, East: dx, South: -dy, West: -dx}
	closer, further, lowest, highest := stay, stay, g.ghostRange, 0
	for _, direction := range g.onward(who.cell(), who.heading()) {
		if scores[direction] <= lowest {
			closer, lowest = surely(here.next[direction]), scores[direction]
		}
		if scores[direction] >= highest {
			further, highest = surely(here.next[direction]), scores[direction]
		}
	}
	if who.heading() == noHeading {
		return reaction{wander, closer}, reaction{further, further}
	}
	return reaction{wander, closer}, reaction{stay, further}
}

// senses returns the bits that a ghost at this point sets.
func (g *Game) senses(at, pocman point) (senses uint16) {
	if at == pocman {
		senses |= touching
	}
	if at.manhattan(pocman) <= hearingRange {
		senses |= HearsGhost
	}
	if at.x != pocman.x && at.y != pocman.y {
		return senses
	}
	for direction := range directions {
		for p := pocman.towards(direction); g.at(p) != '%'; p = p.towards(direction) {
			if p == at {
				senses |= SeesGhost << direction
			}
		}
	}
	return senses
}
