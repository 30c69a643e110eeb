// Command trace plays a win, a death and a time-out under each rule set with
// the plain Go API, and prints them as JSON for the Python tests to follow.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/rules"
)

const maxSteps = 25

// The second maze walls the ghost in, for rules under which nobody outlasts it.
var layouts = []string{
	"%%%%%%%%%\n%.P.o   %\n% %%% % %\n%     %G%\n%%%%%%%%%",
	"%%%%%%%%%\n%.P.o % %\n% %%% % %\n%.    %G%\n%%%%%%%%%",
}

type episode struct {
	Maze, Rules, Outcome string
	MaxSteps             int
	Seed                 uint64
	Moments              []moment
}

// moment is the start, or a move and what came of it.
type moment struct {
	Action, Reward, Score int
	Terminated, Truncated bool
	Mask                  [batch.Actions]bool
	Tensors               map[batch.Layout][]float32
}

func main() {
	var episodes []episode
	for _, r := range rules.All() {
		r.MaxSteps, r.Levels = maxSteps, 1
		for _, outcome := range []pacman.Outcome{pacman.Won, pacman.Lost, pacman.TimedOut} {
			episodes = append(episodes, find(r, outcome))
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(episodes); err != nil {
		log.Fatal(err)
	}
}

// find tries seeds until random play has the outcome.
func find(r pacman.Rules, outcome pacman.Outcome) episode {
	for _, maze := range layouts {
		env := must(pacman.New(r, must(mazes.Parse(maze))))
		for seed := range uint64(10_000) {
			if end := must(agents.Play(context.Background(), env, &agents.Random{}, seed)); end.Outcome() == outcome {
				return play(env, maze, seed)
			}
		}
	}
	log.Fatalf("random play under %s rules never ends as %v", r.Name, outcome)
	return episode{}
}

func play(env *pacman.Env, maze string, seed uint64) episode {
	e := episode{Maze: maze, Rules: env.Model().Rules().Name, MaxSteps: maxSteps, Seed: seed}
	note := func(step agents.Step) error {
		m := moment{
			Action: int(step.Move), Reward: step.Reward, Score: step.After.Score(), Terminated: step.Terminated,
			Truncated: step.Truncated, Mask: batch.Mask(step.After), Tensors: map[batch.Layout][]float32{},
		}
		for _, layout := range []batch.Layout{batch.Vector, batch.Planes} {
			encoder := must(batch.NewEncoder(env.Model(), layout))
			m.Tensors[layout] = make([]float32, encoder.Size())
			if err := encoder.Encode(m.Tensors[layout], step.After); err != nil {
				return err
			}
		}
		e.Moments = append(e.Moments, m)
		return nil
	}
	if err := note(agents.Step{After: new(env.Observe(env.Reset(seed), pacman.Pacman))}); err != nil {
		log.Fatal(err)
	}
	end := must(agents.Play(context.Background(), env, &agents.Random{}, seed, agents.OnStep(note)))
	e.Outcome = end.Outcome().String()
	return e
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
