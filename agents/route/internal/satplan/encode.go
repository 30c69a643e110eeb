package satplan

// A formula is in conjunctive normal form. Variables count from 1, and a
// negative number is a variable's negation.
type formula struct {
	clauses   [][]int
	variables int
}

func (f *formula) add(clause ...int) { f.clauses = append(f.clauses, clause) }

func (f *formula) newVariable() int {
	f.variables++
	return f.variables
}

// encode writes the formula whose models are the walks through the layers.
// A walk may stop before the last layer.
func (p *planner) encode(layers [][]position) *formula {
	last := layers[len(layers)-1]
	f := &formula{variables: last[len(last)-1].variable}

	// Successor-state axioms: to be somewhere, Pac-Man was next to it a step before.
	for step := 1; step < len(layers); step++ {
		for _, at := range layers[step] {
			clause := []int{-at.variable}
			for _, a := range at.arrivals {
				clause = append(clause, layers[step-1][a.from].variable)
			}
			f.add(clause...)
		}
	}

	if p.Single() {
		// Any true position leads back to the start, so it does no harm if a
		// model has Pac-Man in several places at once.
		var goal []int
		for _, layer := range layers {
			for _, at := range layer {
				if p.target[at.cell] >= 0 {
					goal = append(goal, at.variable)
				}
			}
		}
		f.add(goal...)
		return f
	}
	for _, layer := range layers {
		f.atMostOne(layer)
	}
	for target := range p.Targets {
		p.requireVisit(f, layers, target)
	}
	return f
}

// atMostOne is Sinz's sequential encoding, which needs three clauses a
// position where forbidding each pair would need hundreds.
func (f *formula) atMostOne(layer []position) {
	earlier := layer[0].variable // true if any position so far is
	for _, at := range layer[1:] {
		prefix := f.newVariable()
		f.add(-earlier, -at.variable)
		f.add(-earlier, prefix)
		f.add(-at.variable, prefix)
		earlier = prefix
	}
}

// requireVisit adds a fluent for each step, "the target has been visited",
// which is false at first and true at last.
func (p *planner) requireVisit(f *formula, layers [][]position, target int) {
	visited := f.newVariable()
	f.add(-visited)
	for step := 1; step < len(layers); step++ {
		before := visited
		visited = f.newVariable()
		f.add(-before, visited)
		// The frame axiom: it becomes true only if Pac-Man is at the target.
		frame := []int{-visited, before}
		for _, at := range layers[step] {
			switch distance := int(p.toEach[target][at.cell]); {
			case distance == 0:
				frame = append(frame, at.variable)
				f.add(-at.variable, visited)
			case step+distance >= len(layers):
				f.add(-at.variable, visited) // too late to go there
			}
		}
		f.add(frame...)
	}
	f.add(visited)
}
