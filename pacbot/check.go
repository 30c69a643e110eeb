package pacbot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Agreement says how much of a log the model has predicted.
type Agreement struct {
	// Predicted counts the frames that followed from the one before and the command applied.
	Predicted int `json:"predicted"`
	// Skipped counts those that cannot be judged: the first, one after lost frames, and one in which the camera
	// made Pac-Man jump. It also counts the beat after a lost one, which is judged but for the ghosts' next moves.
	Skipped int `json:"skipped"`
	// RandomMoves counts the moves of frightened ghosts that were one of several with odds above 0.
	RandomMoves int `json:"random_moves"`
	// Level is the highest that was reached, counted from 1.
	Level int `json:"level"`
}

// Check predicts each frame of the log from the one before, and returns an error at
// the first that the rule set pacbot2 gets wrong. Pac-Man may stand or make the last
// move that was sent. Until one is sent, as in a game that was only advised, any move is allowed.
func (l *Log) Check() (a Agreement, err error) {
	t, err := NewTracker(l.TicksPerMove)
	if err != nil {
		return a, err
	}
	c := checker{Tracker: t, moves: mazes.Directions.With(mazes.Stop)}
	for _, entry := range l.Entries {
		f := entry.Frame
		if !t.started || f.Tick != t.frame.Tick { // a pause has nothing to predict
			if err := c.judge(&f); err != nil {
				return c.Agreement, err
			}
		}
		if _, err := t.Update(f); err != nil {
			return c.Agreement, err
		}
		c.Level = max(c.Level, f.Level)
		for _, command := range entry.Sent {
			if move := strings.IndexRune(pacbotframe.Commands, command); move >= 0 {
				c.moves = mazes.Only(mazes.Stop).With(mazes.Move(move))
			}
		}
	}
	return c.Agreement, nil
}

type checker struct {
	*Tracker
	Agreement
	// moves are those that Pac-Man may make.
	moves mazes.Moves
	// restarts has the worlds in which the next life may begin, while Pac-Man is off the board.
	restarts []pacman.World
}

func (c *checker) judge(f *Frame) error {
	var predictions []pacman.World
	switch change := c.compare(f); {
	case !c.started || f.Tick != c.frame.Tick+1:
	case c.frame.Pacman.Absent:
		predictions = c.restarts
	case change.moved <= 1:
		for move := range c.moves.All() {
			w := c.world
			pacbotframe.Tick(c.byTick, &w, move)
			predictions = append(predictions, w)
		}
	}
	if c.restarts = nil; len(predictions) == 0 {
		c.Skipped++
		return nil
	}
	var want Frame
	var random int
	for _, w := range predictions {
		var drawn int
		if want, drawn = c.frameOf(&w, f); want == *f {
			c.restarts, random = append(c.restarts, w), drawn
		}
	}
	if len(c.restarts) == 0 {
		return fmt.Errorf("no move among %q leads to the frame of tick %d:\n it is     %+v\n predicted %+v", c.moves, f.Tick, *f, want)
	}
	if c.guesses(f) {
		c.Skipped++
	} else if c.Predicted++; f.PenaltyIn != c.frame.PenaltyIn { // a move is shown until the next beat, and counted once
		c.RandomMoves += random
	}
	return nil
}

// guesses reports whether the frame shows moves that the ghosts chose on a lost one.
func (c *checker) guesses(f *Frame) bool { return !c.exact && f.PenaltyIn != c.frame.PenaltyIn }

// frameOf returns the frame that shows a predicted world, and how many ghosts draw their next move.
// It copies from the real frame those draws, if they are possible, and what no world holds: the pause,
// the timers while the board is empty, and the fields of ghosts that are off it.
func (c *checker) frameOf(w *pacman.World, actual *Frame) (f Frame, drawn int) {
	var next [4]mazes.Move
	for i, g := range actual.Ghosts {
		moves := pacbotframe.NextMoves(c.byTick, *w, i)
		if next[i] = moves.First(); c.guesses(actual) {
			next[i] = g.Heading
		} else if moves.Len() > 1 {
			if drawn++; moves.Has(g.Heading) && g.Fright > 0 {
				next[i] = g.Heading
			} else {
				next[i] = mazes.Stop // which no ghost's heading is
			}
		}
	}
	message := pacbotframe.Of(w, next)
	f, _ = ParseFrame(message.Bytes()) // cannot fail: the size is right
	if w.Tick() > actual.Tick || w.Over() {
		// The model goes straight to the next life, while the server shows an empty board.
		empty := *actual
		empty.Score, empty.Level, empty.Lives, empty.Pellets, empty.Pacman = f.Score, f.Level, f.Lives, f.Pellets, placeOf(pacbotframe.Absent())
		if !slices.ContainsFunc(empty.Ghosts[:], func(g Ghost) bool { return !g.Absent }) || w.Over() {
			return empty, 0
		}
	}
	f.Paused = actual.Paused
	if last := len(c.rules.Scores.Ghosts) - 1; f.Chain == last && actual.Chain == last+1 {
		f.Chain++ // no fifth ghost can follow the fourth
	}
	for i, g := range actual.Ghosts {
		if f.Ghosts[i].Eaten {
			f.Ghosts[i].Fright = g.Fright // which the next beat ends
		} else if f.Ghosts[i].Absent && g.Absent {
			f.Ghosts[i] = g // the server's config has left it out
		}
	}
	return f, drawn
}
