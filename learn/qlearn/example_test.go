package qlearn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// The pellet is two moves east: -1 for the first, and 509, discounted, for the winning one.
func Example() {
	maze, _ := mazes.Parse("%%%%%\n%P .%\n%%%%%")
	env, _ := pacman.New(rules.Berkeley(), maze)

	learner, _ := qlearn.NewQLearning(qlearn.DefaultTabularOptions())
	if _, err := learn.Train(context.Background(), env, learner, learn.Options{Episodes: 100}); err != nil {
		log.Fatal(err)
	}
	start := env.Observe(env.Reset(0), pacman.Pacman)
	q := learner.Q(&start)
	fmt.Printf("%v is best, and worth %.1f\n", q.Best(), q.Of[mazes.East])
	// Output: E is best, and worth 406.2
}

func ExampleSchedule() {
	epsilon := qlearn.Schedule{From: 1, To: 0.5, Episodes: 100}
	fmt.Println(epsilon.At(0), epsilon.At(50), epsilon.At(100), epsilon.At(5000))
	// Output: 1 0.75 0.5 0.5
}

// hungry has one feature: whether the move eats a pellet.
type hungry struct{ obs *pacman.Observation }

func (h *hungry) Look(obs *pacman.Observation) { h.obs = obs }

func (h *hungry) Extract(move mazes.Move, features []float64) {
	if h.obs.Item(h.obs.Maze().Next(h.obs.Pacman(), move)) == mazes.Pellet {
		features[0] = 1
	}
}

func ExampleFeatureSet() {
	maze, _ := mazes.Parse("%%%%%%%\n%P....%\n%%%%%%%")
	env, _ := pacman.New(rules.PacBuzz(), maze)

	options := qlearn.LinearOptions{Alpha: qlearn.Constant(0.1), Custom: &qlearn.FeatureSet{
		Name:     "hungry",
		Features: []string{"eats"},
		New:      func(pacman.Model) qlearn.Extractor { return new(hungry) },
	}}
	learner, _ := qlearn.NewLinear(options)
	if _, err := learn.Train(context.Background(), env, learner, learn.Options{Episodes: 50}); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("with gamma 0, a pellet is worth %.1f\n", learner.Weights()[0].Value)
	// Output: with gamma 0, a pellet is worth 10.0
}
