package input_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// nearestPellet describes a move by one number: how near it takes Pac-Man to a pellet.
type nearestPellet struct{}

func (nearestPellet) Encode(view *input.View, in *nn.Input) {
	maze := view.World.Maze()
	for move := range view.Moves.All() {
		next, nearest := maze.Next(view.World.Pacman(), move), mazes.Unreachable
		for cell := range view.World.Items() {
			nearest = min(nearest, maze.Distance(next, cell))
		}
		in.NewRow()
		in.Add(0, 1/float32(1+nearest))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleEncoding() {
	noGhosts := rules.Berkeley()
	noGhosts.Ghosts.Team, noGhosts.MaxSteps = nil, 150
	env := must(pacman.New(noGhosts, must(mazes.Builtin("small"))))

	options := ppo.DefaultOptions()
	options.Custom = &input.Encoding{
		Name: "nearest-pellet",
		Size: func(*mazes.Maze) int { return 1 },
		New:  func() input.Encoder { return nearestPellet{} },
	}
	learner := must(ppo.New(options))
	must(learn.Train(context.Background(), env, learner, learn.Options{Steps: 20_000}))

	end := must(agents.Play(context.Background(), env, learner.Frozen(), 1))
	fmt.Println(end.Outcome())
	// Output: won
}
