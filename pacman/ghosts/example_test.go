package ghosts_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newGame(team ...pacman.Behaviour) *pacman.Env {
	maze, err := mazes.Builtin("classic")
	if err != nil {
		log.Fatal(err)
	}
	r := rules.Berkeley()
	r.Ghosts.Team, r.MaxSteps = team, 100
	env, err := pacman.New(r, maze)
	if err != nil {
		log.Fatal(err)
	}
	return env
}

// Any team plays under any rule set. Here Pac-Man stands still.
func Example() {
	env := newGame(ghosts.Behind(), ghosts.Ahead(), ghosts.Direct(), ghosts.Roamer())
	s := env.Reset(1)
	for !s.Done() {
		s, _ = env.Step(s, mazes.Stop)
	}
	fmt.Println(s.Outcome(), "after", s.Steps(), "steps")
	// Output: lost after 21 steps
}

// A ghost of your own is a function from a view to moves.
func Example_ownGhost() {
	sentry := pacman.Behaviour{Name: "sentry", New: func(setting pacman.Setting) pacman.Policy {
		maze := setting.Maze
		toPost := maze.DistancesTo(maze.PacmanStart()) // tables are built once, here
		return pacman.Policy{Choose: func(view pacman.View) (nearer mazes.Moves) {
			for move := range view.Legal.All() {
				if toPost[maze.Next(view.Cell, move)] < toPost[view.Cell] {
					nearer = nearer.With(move)
				}
			}
			return nearer // none means any legal move
		}}
	}}
	env := newGame(sentry)
	s := env.Reset(1)
	for !s.Done() {
		s, _ = env.Step(s, mazes.Stop)
	}
	fmt.Println(s.Outcome(), "after", s.Steps(), "steps")
	// Output: lost after 21 steps
}

// An agent drives a ghost on that ghost's own observations.
func ExampleFree() {
	env := newGame(ghosts.Free(), ghosts.Pinky(), ghosts.Inky(), ghosts.Clyde())
	end, err := agents.Play(context.Background(), env, &agents.Random{}, 1, agents.DriveGhost(0, &agents.Random{}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(end.Outcome())
	// Output: timeout
}
