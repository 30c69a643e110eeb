package route_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func Example() {
	maze, err := mazes.Builtin("tiny")
	if err != nil {
		log.Fatal(err)
	}
	for _, method := range []route.Method{route.BFS, route.AStar, route.Deepening} {
		r, err := method.Solve(context.Background(), route.Pellets(maze), 0)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(method, r.Letters(), r.Optimal, r.Work, method.Unit())
	}
	// Output:
	// bfs NNEESSEE true 56 nodes expanded
	// astar NNEESSEE true 8 nodes expanded
	// deepening NNEESSEE true 110 nodes expanded
}

func ExampleProblem_Avoiding() {
	maze, err := mazes.Builtin("tiny")
	if err != nil {
		log.Fatal(err)
	}
	game := rules.Berkeley()
	game.Ghosts.Team = []pacman.Behaviour{ghosts.Blinky()}
	env, err := pacman.New(game, maze)
	if err != nil {
		log.Fatal(err)
	}
	world := env.Model().Start()
	r, err := route.SAT.Solve(context.Background(), route.Pellets(world.Maze()).Avoiding(env.Model(), world), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(r.Moves), "moves")
	// Output: 10 moves
}
