package record

import (
	"cmp"
	"fmt"
	"unicode"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Env builds the game that was recorded.
func (r Recording) Env() (*pacman.Env, error) {
	rules, err := r.Rules.Rules()
	if err != nil {
		return nil, err
	}
	rules.MaxSteps = r.MaxSteps
	if len(r.LaterMazes) >= pacman.MaxLevels {
		return nil, fmt.Errorf("a game has at most %d mazes", pacman.MaxLevels)
	}
	var layouts []*mazes.Maze
	for i, text := range append([]string{r.Maze}, r.LaterMazes...) {
		maze, err := mazes.ReadOptions{Literal: true, PelletsEverywhere: rules.Board.PelletsEverywhere}.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("maze %d of the recording: %w", i+1, err)
		}
		layouts = append(layouts, maze)
	}
	return pacman.New(rules, layouts[0], layouts[1:]...)
}

// Replay plays the recording in the game that [Recording.Env] built, until the
// moves or the game end. After each of Pac-Man's moves and the ghost moves that
// follow, it calls visit, unless that is nil. It returns the last state.
//
// A ghost script that runs out or has an illegal move is an error.
func (r Recording) Replay(env *pacman.Env, visit func(mazes.Move, pacman.State) error) (pacman.State, error) {
	s := env.Reset(r.Seed)
	moves, err := parseMoves(pacman.Pacman, r.Pacman)
	if err != nil {
		return s, err
	}
	ghostMove := func(int) (mazes.Move, error) { return env.GhostMove(&s), nil }
	if len(r.Ghosts) > 0 {
		if ghostMove, err = r.followScripts(mostGhosts(env.Model())); err != nil {
			return s, err
		}
	}
	for i := 0; i < len(moves) && !s.Done(); i++ {
		if err := playStep(env, &s, moves[i], ghostMove); err != nil {
			return s, fmt.Errorf("step %d: %w", i+1, err)
		}
		if visit != nil {
			if err := visit(moves[i], s); err != nil {
				return s, err
			}
		}
	}
	return s, nil
}

// playStep makes Pac-Man's move, and then asks for each ghost move that is due.
func playStep(env *pacman.Env, s *pacman.State, move mazes.Move, ghostMove func(ghost int) (mazes.Move, error)) error {
	for {
		_, err := env.TakeTurn(s, move)
		actor := env.Model().Turn(&s.World)
		if err != nil || actor == pacman.Pacman {
			return err
		}
		if move, err = ghostMove(actor.Index()); err != nil {
			return err
		}
	}
}

// followScripts returns a function that hands out each ghost's next scripted move.
func (r Recording) followScripts(ghosts int) (func(int) (mazes.Move, error), error) {
	if len(r.Ghosts) != ghosts {
		return nil, fmt.Errorf("the recording has scripts for %d ghosts, but the game has %d", len(r.Ghosts), ghosts)
	}
	scripts := make([][]mazes.Move, ghosts)
	var firstErr error
	for i, text := range r.Ghosts {
		script, err := parseMoves(pacman.Ghost(i), text)
		scripts[i], firstErr = script, cmp.Or(firstErr, err)
	}
	return func(i int) (mazes.Move, error) {
		if len(scripts[i]) == 0 {
			return mazes.Stop, fmt.Errorf("the script of %v has run out", pacman.Ghost(i))
		}
		move := scripts[i][0]
		scripts[i] = scripts[i][1:]
		return move, nil
	}, firstErr
}

// parseMoves reads letters of either case, and skips white space.
func parseMoves(actor pacman.Actor, text string) ([]mazes.Move, error) {
	moves := make([]mazes.Move, 0, len(text))
	for _, letter := range text {
		if unicode.IsSpace(letter) {
			continue
		}
		move, err := mazes.ParseMove(unicode.ToUpper(letter))
		if err != nil {
			return nil, fmt.Errorf("move %d of %v: %w", len(moves)+1, actor, err)
		}
		moves = append(moves, move)
	}
	return moves, nil
}

func mostGhosts(model pacman.Model) (most int) {
	if len(model.Rules().Ghosts.Team) == 0 {
		return 0
	}
	for level := range model.Levels() {
		most = max(most, len(model.Maze(level).GhostStarts()))
	}
	return most
}
