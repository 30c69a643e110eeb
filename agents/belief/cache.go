package belief

import (
	"math/bits"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The cache only makes predictions faster, and TestTheCacheChangesNoBit holds it to that.
//
// A ghost that neither sees nor touches Pac-Man moves in the same way whatever he does, so
// the Model is asked once for its successors, which are kept in a [matrix]. Those of
// a group are the product of its ghosts'. Every other hypothesis is played in full.

const (
	// minCached is the fewest hypotheses for which the cache pays.
	minCached = 8
	// A joint state has the numbers of up to maxJoint ghosts' states, in numberBits each.
	maxJoint   = 3
	numberBits = 21
)

// transitionCache has the matrices of one level of one game.
type transitionCache struct {
	level    int
	rules    *pacman.Rules
	matrices []*matrix // by ghost

	// These describe the step being predicted. The worlds have no ghosts.
	step          uint64 // counts them
	before, after pacman.World
	move          mazes.Move
	// nearPacman[cell] == step if a ghost that starts there may see or touch him.
	nearPacman []uint64

	// The predictions, before equal ones are merged.
	joints  []uint64
	weights []float64
}

// prepareCache reports whether the cache can predict this step. It holds for plain steps: those
// of the usual length, in which no fright begins or ends, under rules without scatter phases or lockstep.
func (p *predictor) prepareCache(from *hypotheses, before *pacman.World, move mazes.Move) bool {
	if from.len() < minCached || len(from.ghosts) > maxJoint || p.eaten != nil && *p.eaten != 0 {
		return false
	}
	c := &p.cache
	if c.rules == nil || c.level != before.Level() {
		rules := p.replies.Model.Rules()
		*c = transitionCache{
			level: before.Level(), rules: &rules,
			matrices: make([]*matrix, before.Ghosts()), nearPacman: make([]uint64, before.Maze().Cells()),
		}
	}
	pace, sight := c.rules.Pace(c.level), c.sightOf(from.ghosts)
	if len(pace.Schedule) > 0 || c.rules.Lockstep.Enabled || c.rules.Fright.RevivedScatter || sight == pacman.FullSight {
		return false
	}
	c.step, c.before, c.after, c.move = c.step+1, *before, *before, move
	after := &c.after
	p.replies.Model.Advance(after, move, 0)
	if after.Tick()-before.Tick() != pace.Pacman || after.Events().Cleared ||
		after.Events().Ate == mazes.PowerPellet || before.Power() > 0 && after.Power() == 0 {
		return false
	}
	c.markNearPacman(sight)
	for _, ghost := range from.ghosts {
		if m := c.matrices[ghost]; m == nil || m.period != after.GhostPeriod(ghost) || len(m.rows) > maxMatrixStates {
			c.matrices[ghost] = newMatrix(c.rules, after, ghost)
		}
	}
	return true
}

// sightOf returns the sight by which the ghosts steer. Those that move at random use none.
func (c *transitionCache) sightOf(ghosts []int) pacman.Sight {
	for _, ghost := range ghosts {
		if team := c.rules.Ghosts.Team; team[ghost%len(team)].New != nil {
			return c.rules.Ghosts.Sight
		}
	}
	return pacman.Radius(0)
}

// markNearPacman marks the cells from which Pac-Man is seen, and those next to them.
func (c *transitionCache) markNearPacman(sight pacman.Sight) {
	maze := c.after.Maze()
	for cell := range sight.Cells(maze, c.after.Pacman()) { // sight is mutual
		c.nearPacman[cell] = c.step
		for move := range mazes.Stop {
			if next := maze.Neighbour(cell, move); next != mazes.NoCell {
				c.nearPacman[next] = c.step
			}
		}
	}
}

// enumerateCached is [predictor.enumerateByPlaying], with the cache.
func (p *predictor) enumerateCached(from *hypotheses) {
	c := &p.cache
	c.joints, c.weights = c.joints[:0], c.weights[:0]
	record := func(w *pacman.World, weight float64) bool {
		if p.survives(w, weight) {
			var joint uint64
			for column, ghost := range from.ghosts {
				g := w.Ghost(ghost)
				joint |= uint64(c.matrices[ghost].number(&g)) << (column * numberBits)
			}
			c.joints, c.weights = append(c.joints, joint), append(c.weights, weight)
		}
		return true
	}
	for k, weight := range from.weights {
		if forks := p.forksAfter(len(c.joints)); forks == 0 || !p.lookUp(from.ghosts, from.row(k), weight) {
			p.replies.Each(p.worldOf(from, k, &c.before), c.move, weight, forks, record)
		}
	}
	p.table = c.merge(p.table)
	for _, joint := range c.joints {
		for _, ghost := range from.ghosts {
			p.out.states = c.matrices[ghost].appendState(p.out.states, joint%(1<<numberBits), c.after.Power())
			joint >>= numberBits
		}
	}
	p.out.weights = append(p.out.weights, c.weights...)
}

// factor is one ghost's part in the successors of a group.
type factor struct {
	transitions []transition
	column      int
}

// lookUp adds the successors of a hypothesis. It reports false if they must be played instead.
func (p *predictor) lookUp(ghosts []int, row []pacman.GhostState, weight float64) bool {
	var factors [maxJoint]factor // in the order in which the ghosts move
	for column, ghost := range ghosts {
		transitions := p.successors(ghost, &row[column])
		if len(transitions) == 0 {
			return false
		}
		i := column
		for ; i > 0 && row[factors[i-1].column].Wait > row[column].Wait; i-- {
			factors[i] = factors[i-1]
		}
		factors[i] = factor{transitions, column}
	}
	p.cache.multiply(factors[:len(ghosts)], 0, weight)
	return true
}

// multiply adds a prediction for each combination of the factors' transitions.
func (c *transitionCache) multiply(factors []factor, joint uint64, weight float64) {
	for _, t := range factors[0].transitions {
		joint, weight := joint|uint64(t.to)<<(factors[0].column*numberBits), float64(weight*t.probability)
		if len(factors) > 1 {
			c.multiply(factors[1:], joint, weight)
		} else {
			c.joints, c.weights = append(c.joints, joint), append(c.weights, weight)
		}
	}
}

// merge is [hypotheses.merge] for joint states.
func (c *transitionCache) merge(table []int32) []int32 {
	size := 1 << bits.Len(uint(2*len(c.joints)))
	table = resized(table, size)
	clear(table)
	joints, weights := c.joints[:0], c.weights[:0]
	for k, joint := range c.joints {
		slot := int(joint*golden>>33) & (size - 1)
		for table[slot] != 0 && joints[table[slot]-1] != joint {
			slot = (slot + 1) & (size - 1)
		}
		if table[slot] != 0 {
			weights[table[slot]-1] += c.weights[k]
		} else {
			joints, weights = append(joints, joint), append(weights, c.weights[k])
			table[slot] = int32(len(joints))
		}
	}
	c.joints, c.weights = joints, weights
	return table
}

// successors returns a ghost's transitions in this step, or none if they depend on more than its state.
func (p *predictor) successors(ghost int, g *pacman.GhostState) []transition {
	c := &p.cache
	m := c.matrices[ghost]
	n := m.number(g)
	if c.nearPacman[max(g.Cell, 0)] == c.step {
		if m.rows[n].nearStep != c.step {
			near := p.playAlone(ghost, g, m.rows[n].near[:0])
			m.rows[n].near, m.rows[n].nearStep = near, c.step
		}
		return m.rows[n].near
	}
	if m.rows[n].far == nil {
		far := p.playAlone(ghost, g, []transition{})
		m.rows[n].far = far
	}
	return m.rows[n].far
}

// playAlone appends the transitions of a ghost that is alone on the board. It appends none if
// the ghost may touch Pac-Man, move twice, or steer by another ghost.
func (p *predictor) playAlone(ghost int, g *pacman.GhostState, transitions []transition) []transition {
	c, w := &p.cache, &p.world
	m := c.matrices[ghost]
	*w = c.before
	if g.Status != pacman.Roaming || g.Between || w.SetGhost(ghost, *g) != nil {
		return transitions
	}
	ticks := c.after.Tick() - w.Tick()
	if int(g.Wait)+min(w.GhostPeriod(ghost), m.period) < ticks {
		return transitions
	}
	independent := p.replies.Each(w, c.move, 1, 1, func(w *pacman.World, probability float64) bool {
		to := w.Ghost(ghost)
		transitions = append(transitions, transition{m.number(&to), probability})
		return !w.Events().Died && w.Events().GhostsEaten == 0 &&
			(int(g.Wait) >= ticks || !m.mayAskLeader(g) && !m.mayAskLeader(&to))
	})
	if !independent {
		return transitions[:0]
	}
	return transitions
}
