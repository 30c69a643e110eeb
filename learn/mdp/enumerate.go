package mdp

import (
	"context"
	"fmt"

	"github.com/pacrl/pacrl/mazes"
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
	// forks has a world for each ghost choice that is being followed.
	forks []*pacman.World
	// score, end and win sum up the outcomes of the action being written.
	score, end, win float64
}

func enumerateFrom(ctx context.Context, model pacman.Model, start pacman.World, options GameOptions) (*Game, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	game := &Game{table: newTable(), index: map[string]int32{}}
	game.winNeedsCare = options.Objective == Score && model.Rules().Scores.Clear <= 0
	e := enumerator{Game: game, GameOptions: options, model: model}
	if plainlyExceeds(ctx, model, &start, options.MaxStates) {
		return nil, e.errTooMany(options.MaxStates, "states")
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

func (e *enumerator) writeState(ctx context.Context, from *pacman.World) error {
	for move := range e.model.Legal(from).All() {
		e.score, e.end, e.win = 0, 0, 0
		if err := e.follow(ctx, from, move, 1, from.Score(), 0); err != nil {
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

// follow makes a move, and then every ghost move that can come before Pac-Man's next.
func (e *enumerator) follow(ctx context.Context, from *pacman.World, move mazes.Move, probability float64, oldScore, depth int) error {
	if depth == len(e.forks) {
		e.forks = append(e.forks, new(pacman.World))
	}
	w := e.forks[depth]
	*w = *from
	e.model.Apply(w, move)
	if e.model.Turn(w) == pacman.Pacman {
		e.writeOutcome(w, probability, w.Score()-oldScore)
		return e.checkLimits(ctx)
	}
	for move, odds := range e.model.Odds(w) {
		if odds > 0 {
			if err := e.follow(ctx, w, mazes.Move(move), float64(probability*odds), oldScore, depth+1); err != nil {
				return err
			}
		}
	}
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
	switch limit := min(transitionsPerState*e.MaxStates, mostTransitions); {
	case len(e.index) > e.MaxStates:
		return e.errTooMany(e.MaxStates, "states")
	case e.transitions > limit:
		return e.errTooMany(limit, "transitions")
	case e.transitions%1024 == 1:
		return ctx.Err()
	}
	return nil
}

func (e *enumerator) errTooMany(limit int, what string) error {
	return fmt.Errorf("%s on %s is %w: it has more than %d %s; use a smaller maze or fewer ghosts, or an agent that does not list the states, such as mcts, expectimax or linear-q",
		e.model.Rules().Name, e.model.Maze(0).Name(), ErrTooLarge, limit, what)
}
