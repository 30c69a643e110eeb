package mdp

import (
	"context"
	"fmt"

	"github.com/pacrl/pacrl/internal/replies"
	"github.com/pacrl/pacrl/pacman"
)

const (
	transitionsPerState = 25
	// blockWorlds is the size of the queue's blocks, which are freed as the search passes them.
	blockWorlds = 1024
)

// enumerator is a breadth-first search that writes a Game as it goes.
type enumerator struct {
	*Game
	GameOptions
	model pacman.Model

	queue       [][]pacman.World
	key         []byte
	transitions int
	replies     replies.Enumerator
	world       pacman.World // what the replies are played on
	// score, end and win sum up the outcomes of the action being written.
	score, end, win float64
}

func enumerateFrom(ctx context.Context, model pacman.Model, start pacman.World, options GameOptions) (*Game, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	game := &Game{table: newTable(), index: map[string]int32{}}
	game.breakTiesByWins = options.Objective == Score && model.Rules().Scores.Clear <= 0
	e := enumerator{Game: game, GameOptions: options, model: model, replies: replies.Enumerator{Model: model}}
	if err := checkSize(ctx, model, start, options.MaxStates); err != nil {
		return nil, err
	}
	e.number(&start)
	for state := 0; state < len(e.index); state++ {
		if err := e.writeState(ctx, &e.queue[0][state%blockWorlds]); err != nil {
			return nil, err
		}
		if state%blockWorlds == blockWorlds-1 {
			e.queue[0], e.queue = nil, e.queue[1:]
		}
	}
	return game, nil
}

// writeState writes an action for each legal move, with an outcome for each reply of the ghosts.
func (e *enumerator) writeState(ctx context.Context, from *pacman.World) (err error) {
	write := func(w *pacman.World, probability float64) bool {
		e.writeOutcome(w, probability, w.Score()-from.Score())
		err = e.checkLimits(ctx)
		return err == nil
	}
	for move := range e.model.Legal(from).All() {
		e.score, e.end, e.win = 0, 0, 0
		if e.world = *from; !e.replies.Each(&e.world, move, 1, replies.All, write) {
			return err
		}
		if e.Objective == Win {
			e.score = e.win
		}
		e.closeAction(e.score, e.end)
		e.moves, e.wins = append(e.moves, move), append(e.wins, e.win)
	}
	e.closeState()
	return nil
}

func (e *enumerator) writeOutcome(w *pacman.World, probability float64, points int) {
	e.transitions++
	e.score += float64(probability * float64(points))
	switch w.Outcome() {
	case pacman.Running:
		e.addOutcome(e.number(w), probability)
	case pacman.Won:
		e.win += probability
		e.end += probability
	default:
		e.end += probability
	}
}

// number returns a world's state, and queues the world if it is new.
func (e *enumerator) number(w *pacman.World) int32 {
	e.key = w.AppendKey(e.key[:0])
	state, known := e.index[string(e.key)]
	if !known {
		state = int32(len(e.index))
		e.index[string(e.key)] = state
		if state%blockWorlds == 0 {
			e.queue = append(e.queue, make([]pacman.World, blockWorlds))
		}
		e.queue[len(e.queue)-1][state%blockWorlds] = *w
	}
	return state
}

func (e *enumerator) checkLimits(ctx context.Context) error {
	switch limit := min(transitionsPerState*e.MaxStates, transitionLimit); {
	case len(e.index) > e.MaxStates:
		return errTooMany(e.model, e.MaxStates, "states")
	case e.transitions > limit:
		return errTooMany(e.model, limit, "transitions")
	case e.transitions%1024 == 1:
		return ctx.Err()
	}
	return nil
}

func errTooMany(model pacman.Model, limit int, what string) error {
	return fmt.Errorf("%s on %s is %w: it has more than %d %s; use a smaller maze or fewer ghosts, or an agent that does not list the states, such as mcts, expectimax or linear-q",
		model.Rules().Name, model.Maze(0).Name(), ErrTooLarge, limit, what)
}
