package external

import (
	"strings"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
)

// protocol changes when a key is dropped or changes its meaning, not when one is added.
const protocol = 1

type startMessage struct {
	Type     string `json:"type"`
	Protocol int    `json:"protocol"`
	Seed     uint64 `json:"seed"`
	Actor    int    `json:"actor"`
	Rules    string `json:"rules"`
	Sight    string `json:"sight"`
	// Mazes has the rows of each level's maze.
	Mazes [][]string `json:"mazes"`
	Shape []int      `json:"shape,omitempty"`
	agents.Sharing
}

func newStartMessage(episode agents.Episode, encoder *batch.Encoder) startMessage {
	model := episode.Model
	message := startMessage{
		Type: "start", Protocol: protocol, Seed: episode.Seed, Actor: int(episode.Actor),
		Rules: model.Rules().Name, Sight: model.Sight(episode.Actor).String(), Sharing: episode.Sharing,
	}
	for level := range model.Levels() {
		message.Mazes = append(message.Mazes, strings.Split(strings.TrimSuffix(model.Maze(level).String(), "\n"), "\n"))
	}
	if encoder != nil {
		message.Shape = encoder.Shape()
	}
	return message
}

type actMessage struct {
	Type             string         `json:"type,omitempty"`
	Step             int            `json:"step"`
	Level            int            `json:"level"`
	Score            int            `json:"score"`
	Lives            int            `json:"lives"`
	Power            int            `json:"power"`
	Legal            string         `json:"legal"`
	Pacman           *[2]int        `json:"pacman"`
	Heading          string         `json:"heading"`
	Ghosts           []*ghostReport `json:"ghosts"` // nil for those out of sight
	Readings         []int          `json:"readings,omitempty"`
	Fruit            *[2]int        `json:"fruit"`
	PelletsLeft      int            `json:"pellets_left"`
	PowerPelletsLeft int            `json:"power_pellets_left"`
	Pellets          [][2]int       `json:"pellets"`
	PowerPellets     [][2]int       `json:"power_pellets"`
	Observation      []float32      `json:"observation,omitempty"`
}

type ghostReport struct {
	At        [2]float64 `json:"at"`
	Heading   string     `json:"heading"`
	Scared    int        `json:"scared"`
	Dangerous bool       `json:"dangerous"`
}

func newActMessage(obs *pacman.Observation, encoder *batch.Encoder) (*actMessage, error) {
	m := describe("act", obs)
	if encoder == nil {
		return m, nil
	}
	m.Observation = make([]float32, encoder.Size())
	return m, encoder.Encode(m.Observation, obs)
}

func describe(kind string, obs *pacman.Observation) *actMessage {
	maze := obs.Maze()
	m := &actMessage{
		Type: kind, Step: obs.Steps(), Level: obs.Level(), Score: obs.Score(), Lives: obs.Lives(), Power: obs.PowerSteps(),
		Legal: obs.Legal().String(), Heading: obs.Heading().String(), Ghosts: make([]*ghostReport, obs.Ghosts()),
		PelletsLeft: obs.PelletsLeft(), PowerPelletsLeft: obs.PowerPelletsLeft(), Pellets: [][2]int{}, PowerPellets: [][2]int{},
	}
	if obs.Pacman() != mazes.NoCell {
		m.Pacman = new(position(maze, obs.Pacman()))
	}
	if obs.Fruit() > 0 {
		m.Fruit = new(position(maze, maze.FruitCell()))
	}
	for i := range m.Ghosts {
		if g := obs.Ghost(i); g.Status != pacman.Absent {
			x, y := g.Position(maze)
			m.Ghosts[i] = &ghostReport{At: [2]float64{x, y}, Heading: g.Heading.String(), Scared: obs.ScaredMoves(i), Dangerous: g.Dangerous()}
		}
		if distance, ok := obs.Reading(i); ok {
			m.Readings = append(m.Readings, distance)
		}
	}
	for cell, item := range obs.Items() {
		if item == mazes.Pellet {
			m.Pellets = append(m.Pellets, position(maze, cell))
		} else {
			m.PowerPellets = append(m.PowerPellets, position(maze, cell))
		}
	}
	return m
}

func position(maze *mazes.Maze, cell mazes.Cell) [2]int {
	at := maze.Point(cell)
	return [2]int{at.X, at.Y}
}
