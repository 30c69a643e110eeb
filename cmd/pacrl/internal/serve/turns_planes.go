package serve

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
)

// The planes of a ghost's observation. Those from teamSightPlane on are there only if the team shares.
const (
	wallPlane = iota
	sightPlane
	pelletPlane
	powerPelletPlane
	fruitPlane
	pacmanPlane
	behindPacmanPlane
	ghostPlane
	scaredPlane
	eatenPlane
	behindGhostPlane
	selfPlane
	behindSelfPlane
	teamSightPlane
	teamPacmanPlane
	behindTeamPacmanPlane
	teamPlane
)

var ghostLabels = []string{
	"walls", "in sight", "pellets", "power pellets", "fruit", "pacman", "behind pacman",
	"dangerous ghosts", "scared ghosts", "eaten ghosts", "behind ghosts", "self", "behind self",
	"shared in sight", "shared pacman", "shared behind pacman", "shared ghosts",
}

// turnEncoder writes Pac-Man's observations as a batch does, and a ghost's as planes that fit every level.
type turnEncoder struct {
	pacman                *batch.Encoder
	labels                []string
	width, height, ghosts int
}

func newTurnEncoder(model pacman.Model, layout batch.Layout, share bool) (e turnEncoder, err error) {
	if e.labels = ghostLabels; !share {
		e.labels = ghostLabels[:teamSightPlane]
	}
	for level := range model.Levels() {
		maze := model.Maze(level)
		e.width, e.height, e.ghosts = max(e.width, maze.Width()), max(e.height, maze.Height()), max(e.ghosts, len(maze.GhostStarts()))
	}
	e.pacman, err = batch.NewEncoder(model, layout)
	return e, err
}

func (e *turnEncoder) ghostShape() []int { return []int{len(e.labels), e.height, e.width} }

func (e *turnEncoder) encode(obs *pacman.Observation, shared []pacman.Observation) ([]float32, error) {
	if obs.Viewer() == pacman.Pacman {
		numbers := make([]float32, e.pacman.Size())
		return numbers, e.pacman.Encode(numbers, obs)
	}
	p := planes{make([]float32, len(e.labels)*e.height*e.width), e.width, e.height, obs.Maze()}
	p.drawBoard(obs)
	p.drawSight(sightPlane, obs)
	p.drawActor(pacmanPlane, behindPacmanPlane, obs.Pacman(), obs.Heading())
	for i := range obs.Ghosts() {
		ghost, plane := obs.Ghost(i), scaredPlane
		if ghost.Status == pacman.Returning {
			plane = eatenPlane
		} else if ghost.Scared == 0 {
			plane = ghostPlane
		}
		p.drawActor(plane, behindGhostPlane, ghost.Cell, ghost.Heading)
	}
	p.drawActor(selfPlane, behindSelfPlane, obs.Cell(), obs.Ghost(obs.Viewer().Index()).Heading)
	for i := range shared {
		if told := &shared[i]; told.Level() == obs.Level() {
			p.drawSight(teamSightPlane, told)
			p.drawActor(teamPacmanPlane, behindTeamPacmanPlane, told.Pacman(), told.Heading())
			p.set(teamPlane, told.Cell(), 1)
		}
	}
	return p.numbers, nil
}

// planes is an observation being written.
type planes struct {
	numbers       []float32
	width, height int
	maze          *mazes.Maze
}

func (p planes) set(plane int, cell mazes.Cell, value float32) {
	if cell != mazes.NoCell {
		at := p.maze.Point(cell)
		p.numbers[(plane*p.height+at.Y)*p.width+at.X] = value
	}
}

func (p planes) drawBoard(obs *pacman.Observation) {
	for i := range p.width * p.height {
		p.numbers[i] = 1
	}
	for cell := range mazes.Cell(p.maze.Cells()) {
		if p.set(wallPlane, cell, 0); p.maze.IsDoor(cell) {
			p.set(wallPlane, cell, 0.5)
		}
	}
	for cell, item := range obs.Items() {
		p.set([...]int{mazes.Pellet: pelletPlane, mazes.PowerPellet: powerPelletPlane}[item], cell, 1)
	}
	if obs.Fruit() > 0 {
		p.set(fruitPlane, p.maze.FruitCell(), 1)
	}
}

func (p planes) drawSight(plane int, obs *pacman.Observation) {
	if obs.Cell() != mazes.NoCell {
		for cell := range obs.Sight().Cells(p.maze, obs.Cell()) {
			p.set(plane, cell, 1)
		}
	}
}

// drawActor shows a heading by marking the cell behind.
func (p planes) drawActor(plane, behindPlane int, cell mazes.Cell, heading mazes.Move) {
	if p.set(plane, cell, 1); cell != mazes.NoCell && heading != mazes.Stop {
		p.set(behindPlane, p.maze.Neighbour(cell, heading.Reverse()), 1)
	}
}
