package batch

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// planeWriter patches planes in place. A step changes some twenty of their ten thousand numbers.
type planeWriter struct {
	*fastTables
	area int32 // of a plane
	rows []shownPlanes
}

// shownPlanes is what a game's planes show.
type shownPlanes struct {
	at   *float32 // their first number
	maze *fastMaze
	// items and cells are the sets of pellets and of cells in sight.
	items, cells []uint64
	// marks are the indices of the actors, the cells behind them, and the fruit. old are those to erase.
	marks, old []int32
	scared     bool // whether a ghost in sight is scared
}

// place is what planes need of a cell.
type place struct {
	offset int32 // within a plane
	// behind has, by heading, the offset of the cell behind, or -1.
	behind [mazes.Stop + 1]int32
	mask   [Actions]bool
}

func (m *fastMaze) addPlaces(l *levelTables, area int) {
	offsets := l.background.offsets
	for cell := range mazes.Cell(len(offsets)) {
		p := place{offset: offsets[cell], mask: masks[l.maze.Exits(cell).With(mazes.Stop)]}
		for heading := range mazes.Stop + 1 {
			if p.behind[heading] = -1; cellBehind(l.maze, cell, heading) != mazes.NoCell {
				p.behind[heading] = offsets[cellBehind(l.maze, cell, heading)]
			}
		}
		m.places, m.sightIndices = append(m.places, p), append(m.sightIndices, int32(sightPlane*area)+p.offset)
	}
	for _, cell := range m.items {
		m.itemIndices = append(m.itemIndices, int32(planeOf(l.maze.Item(cell))*area)+offsets[cell])
	}
}

func newPlaneWriter(t *fastTables, games int) *planeWriter {
	p, words, marks := &planeWriter{t, int32(t.width * t.height), make([]shownPlanes, games)}, t.itemWords+t.cellWords, 3+2*t.ghosts
	allWords, allMarks := make([]uint64, games*words), make([]int32, 2*games*marks)
	for i := range p.rows {
		own := allWords[i*words:][:words]
		p.rows[i] = shownPlanes{items: own[:t.itemWords], cells: own[t.itemWords:], marks: allMarks[2*i*marks:][:0:marks], old: allMarks[(2*i+1)*marks:][:0:marks]}
	}
	return p
}

// write finds a block's marks before it writes any. Most miss the cache, and
// this way the processor waits for many at once.
func (p *planeWriter) write(first int, games []game, observations []float32, masks []bool, _ *scratch) {
	rows, size := p.rows[first:][:len(games)], p.size
	for k := range games {
		i, g, shown := first+k, &games[k], &rows[k]
		w, dst := &g.state.World, observations[i*size:][:size]
		m := p.mazes[w.Level()]
		*(*[Actions]bool)(masks[i*Actions:]) = m.places[w.Pacman()].mask
		// A final observation follows one from another episode, whatever the count says.
		if shown.at != &dst[0] || shown.maze != m || itemCount(w) != g.itemCount || p.stride > 0 || g.state.Done() {
			p.patchBoard(i, g, dst)
		}
		shown.old, shown.marks = shown.marks, shown.old
		p.findMarks(shown, w)
		prefetch(dst, shown.marks)
	}
	for k := range rows {
		shown, dst := &rows[k], observations[(first+k)*size:][:size]
		for _, index := range shown.old {
			dst[index] = 0
		}
		for _, index := range shown.marks {
			dst[index] = 1
		}
		if shown.scared {
			p.drawScared(dst, shown, &games[k].state.World)
		}
	}
}

// patchBoard writes the walls, the cells in sight and the pellets, where they differ from what is shown.
func (p *planeWriter) patchBoard(i int, g *game, dst []float32) {
	w, shown := &g.state.World, &p.rows[i]
	m := p.mazes[w.Level()]
	p.readItems(i, g)
	if shown.at != &dst[0] || shown.maze != m {
		clear(dst[copy(dst, p.levels[w.Level()].background.planes[:p.area]):])
		clear(shown.items)
		clear(shown.cells)
		shown.at, shown.maze, shown.marks = &dst[0], m, shown.marks[:0]
	}
	cells, items := p.seenFrom(m, w.Pacman())
	patchBits(dst, m.itemIndices, shown.items, p.itemsOf(i), items)
	patchBits(dst, m.sightIndices, shown.cells, cells, cells)
}

// findMarks sets the row's marks, but for the scared ghosts themselves.
func (p *planeWriter) findMarks(shown *shownPlanes, w *pacman.World) {
	ghosts := ghostsOf(w)
	places, seen := shown.maze.places, shown.maze.sight[int(w.Pacman())*p.stride+1:]
	area, here, marks := p.area, &places[w.Pacman()], shown.marks[:cap(shown.marks)]
	marks[0] = pacmanPlane*area + here.offset
	count, scared := 1, false
	mark := func(plane, offset int32) {
		if offset >= 0 {
			marks[count] = plane*area + offset
			count++
		}
	}
	mark(behindPacmanPlane, here.behind[w.Heading()])
	if w.Fruit() > 0 {
		mark(fruitPlane, places[w.Maze().FruitCell()].offset)
	}
	for i := range ghosts {
		if ghost := &ghosts[i]; has(seen, ghost.Cell) {
			at := &places[ghost.Cell]
			mark(behindGhostPlane, at.behind[ghost.Heading])
			switch {
			case ghost.Status == pacman.Returning:
				mark(eatenPlane, at.offset)
			case ghost.Scared == 0:
				mark(ghostPlane, at.offset)
			default:
				scared = true
			}
		}
	}
	shown.marks, shown.scared = shown.marks[:count], scared
}

// drawScared writes the scared ghosts, whose numbers are not 1, and adds them to the marks.
func (p *planeWriter) drawScared(dst []float32, shown *shownPlanes, w *pacman.World) {
	seen, _ := p.seenFrom(shown.maze, w.Pacman())
	for _, ghost := range ghostsOf(w) {
		if has(seen, ghost.Cell) && ghost.Scared > 0 && ghost.Status != pacman.Returning {
			index := scaredPlane*p.area + shown.maze.places[ghost.Cell].offset
			showFright(&dst[index], p.levels[w.Level()].scared.of(int(ghost.Scared)))
			shown.marks = append(shown.marks, index)
		}
	}
}

func (p *planeWriter) forget() {
	for i := range p.rows {
		p.rows[i].at = nil
	}
}
