package external

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// watchMessage is what a ghost sees after a move of Pac-Man. Its shared sightings have the same form.
type watchMessage struct {
	*actMessage
	InSight [][2]int       `json:"in_sight,omitempty"`
	Shared  []watchMessage `json:"shared,omitempty"`
}

func newWatchMessage(kind string, obs *pacman.Observation) watchMessage {
	m := watchMessage{actMessage: describe(kind, obs)}
	if obs.Sight() != pacman.FullSight && obs.Cell() != mazes.NoCell {
		for _, cell := range slices.Compact(slices.Sorted(obs.Sight().Cells(obs.Maze(), obs.Cell()))) {
			m.InSight = append(m.InSight, position(obs.Maze(), cell))
		}
	}
	return m
}

// Watch passes on what a ghost of an [agents.Team] sees and is told, if the program asked for it when the episode began.
func (a *Agent) Watch(ctx context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	if !a.watching {
		return nil
	}
	message := newWatchMessage("watch", own)
	for i := range shared {
		message.Shared = append(message.Shared, newWatchMessage("", &shared[i]))
	}
	return a.ask(ctx, message, a.options.moveLimit(), func(reply []byte) (err error) {
		a.belief, err = parseBelief(reply, own.Maze())
		return err
	})
}

// PacmanBelief returns the belief that came with the reply to the last watch message, if one did.
func (a *Agent) PacmanBelief() []float64 { return a.belief }

// parseBelief reads the word ready, or an object with weighted cells.
func parseBelief(reply []byte, maze *mazes.Maze) ([]float64, error) {
	if strings.EqualFold(unquote(reply), "ready") {
		return nil, nil
	}
	var answer struct {
		Belief [][]float64 `json:"belief"`
	}
	if err := json.Unmarshal(reply, &answer); err != nil {
		return nil, errors.New(`the reply to a watch message is the word ready, or an object such as {"belief": [[1, 3, 0.5], [2, 3, 0.5]]}; ` + notesHint)
	}
	belief, total := make([]float64, maze.Cells()), 0.0
	for _, entry := range answer.Belief {
		cell := mazes.NoCell
		if len(entry) == 3 && isCoordinate(entry[0]) && isCoordinate(entry[1]) {
			cell = maze.At(mazes.Point{X: int(entry[0]), Y: int(entry[1])})
		}
		if cell == mazes.NoCell || entry[2] < 0 || math.IsInf(total+entry[2], 0) {
			return nil, fmt.Errorf("the belief has %.6v, but each entry is x and y of an open cell, and a weight from 0 up", entry[:min(len(entry), 4)])
		}
		belief[cell] += entry[2]
		total += entry[2]
	}
	if total == 0 {
		return nil, nil
	}
	for cell := range belief {
		belief[cell] /= total
	}
	return belief, nil
}

func isCoordinate(n float64) bool { return n == math.Trunc(n) && math.Abs(n) < math.MaxInt32 }
