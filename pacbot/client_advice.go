package pacbot

import (
	"context"

	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Advice is what the agent would do next. A later one replaces it. Places are [x, y].
type Advice struct {
	// Tick is when the move is due, at the robot's pace.
	Tick int    `json:"tick"`
	At   [2]int `json:"at"`
	// Moves has a letter for each move: N, E, S, W, or "." to stand. Path has the place after each.
	Moves  string   `json:"moves"`
	Path   [][2]int `json:"path"`
	Paused bool     `json:"paused"`
}

// situation is what must be as foreseen for an earlier answer to stand.
type situation struct {
	tick, score int
	pacman      mazes.Cell
	ghosts      [len(Frame{}.Ghosts)]pacman.GhostState
}

func situationOf(w *pacman.World) situation {
	s := situation{tick: w.Tick(), score: w.Score(), pacman: w.Pacman()}
	for i := range s.ghosts {
		s.ghosts[i] = w.Ghost(i)
		s.ghosts[i].Memory = 0 // a frame fills in even a forced move, which the model leaves out
	}
	return s
}

// advise gives advice for each step, and again if the board is not as it was foreseen. The answers of the
// last advice stand while the game goes as foreseen. The agent is then asked about each step once and in
// order, so one that follows a plan keeps it, and the robot's path does not change under it.
func (c *client) advise(ctx context.Context) error {
	obs, err := c.Observe()
	if err != nil || c.asked && obs.Steps() == c.shown.Steps() && sameGhosts(&obs, &c.shown) && c.paused == c.frame.Paused {
		return err
	}
	if !c.asked || obs.Steps() != c.shown.Steps() {
		c.game.Moves++
	}
	earlier := c.advised
	c.turn = turn{asked: true, shown: obs, paused: c.frame.Paused, advised: map[situation]mazes.Move{}}
	place := func(cell mazes.Cell) [2]int { return [2]int{c.maze.Point(cell).X, c.maze.Point(cell).Y} }
	advice, model := Advice{Tick: c.due, At: place(obs.Pacman()), Paused: c.frame.Paused}, c.env.Model()
	for range c.Lookahead {
		now := situationOf(&obs.World)
		move, known := earlier[now]
		if !known {
			if move, err = c.ask(ctx, obs); err != nil {
				return err
			}
		}
		c.advised[now] = move
		to := obs.Pacman()
		if move != mazes.Stop && obs.Legal().Has(move) {
			to = c.maze.Next(to, move)
		} else {
			move = mazes.Stop
		}
		advice.Moves, advice.Path = advice.Moves+move.String(), append(advice.Path, place(to))
		if pacbotframe.Tick(model, &obs.World, move); obs.Events().Died || obs.Events().Cleared {
			break
		}
	}
	return c.Advise(advice)
}
