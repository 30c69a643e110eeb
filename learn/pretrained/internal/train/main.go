// Command train trains the pretrained network by PPO, and writes it to the file that its argument names.
package main

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"os"

	"github.com/pacrl/pacrl/internal/atomicfile"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

const (
	trainingSteps = 14_000_000
	trainingGames = 1024
	seed          = 1
)

// options are spelt out, so that a change to ppo's defaults leaves the network as it is.
var options = ppo.Options{
	Options: deep.Options{
		Input: "moves", Training: deep.Training{Hidden: []int{96, 48}, Games: 64, LearningRate: 0.002, MaxGradNorm: 3, Gamma: 0.9995},
		DeathCost: 1000, ClearBonus: 50, StepWeight: 4, Patience: 150,
	},
	Update: ppo.Update{Horizon: 64, Epochs: 1, Minibatch: 256, Lambda: 0.85, Clip: 0.2, ValueCoef: 0.5, EntropyCoef: 0.01},
}

// game returns training game i. Of every eight, four are pacbuzz, three berkeley, and one pacbot or
// arcade. Two of the pacbuzz games and that last one are on the classic maze, and the rest on generated ones.
func game(i int, classic *mazes.Maze) (env *pacman.Env, err error) {
	kind, turn := i%8, i/8
	generate := mazes.GenerateOptions{
		Style: mazes.Varied, Seed: uint64(i), Width: 19 + 2*(turn%5), Height: 15 + 2*(turn%7), Ghosts: 4, PowerPellets: 4, Tunnels: turn % 3 / 2,
	}
	r, maze := rules.PacBuzz(), classic
	switch kind {
	case 3:
		r.Pacman.Sight = []pacman.Sight{pacman.FullSight, pacman.Radius(3), pacman.Radius(8), pacman.CorridorSight}[turn%4]
	case 4, 5, 6:
		r = rules.Berkeley()
		generate.Width, generate.Height, generate.Ghosts, generate.PowerPellets = 15+turn%9, 9+2*(turn%5), 2+turn%7/3, 2+turn%3/2*2
		if turn%4 == 3 && kind == 6 {
			r.Ghosts.Team = []pacman.Behaviour{ghosts.Directional()}
		}
	case 7:
		r = []pacman.Rules{rules.PacBot(), rules.Arcade()}[turn%2]
	}
	if kind >= 2 && kind != 7 {
		if maze, err = mazes.Generate(generate); err != nil {
			return nil, err
		}
	}
	r.MaxSteps = 3000
	return pacman.New(r, maze)
}

func train(ctx context.Context, w io.Writer, steps int) error {
	classic, err := mazes.Builtin("classic")
	if err != nil {
		return err
	}
	games := make([]*pacman.Env, trainingGames)
	for i := range games {
		if games[i], err = game(i, classic); err != nil {
			return err
		}
	}
	learner, err := ppo.New(options)
	if err != nil {
		return err
	}
	progress, err := learn.Train(ctx, games[0], learner, learn.Options{Steps: steps, Seed: seed, TrainOn: games})
	if err != nil {
		return err
	}
	file, err := learn.NewFile(learner, games[0].Model())
	if err != nil {
		return err
	}
	file.Progress, file.TrainedOn = progress, learn.Game{Rules: "pacbuzz, berkeley, pacbot and arcade", Mazes: []string{"classic", "generated"}}
	if file.Options, err = json.Marshal(options); err != nil {
		return err
	}
	return file.Write(w)
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: train FILE.safetensors")
	}
	if err := (atomicfile.Disk{}).Write(os.Args[1], func(w io.Writer) error { return train(context.Background(), w, trainingSteps) }); err != nil {
		log.Fatal(err)
	}
}
