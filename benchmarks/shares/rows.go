package main

import (
	"strings"

	"github.com/pacrl/pacrl/benchmarks/internal/workload"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
)

// row is a line of the table: the speed of one loop over that of another.
type row struct {
	name, title string
	subject     setup
	base        setup // nil for the yardstick
}

type setup func(*bench, pacman.Rules) (timer, error)

var rows = []row{
	{"in-place", "one game, `StepInPlace`", inPlace, nil},
	{"vectors", "1,024 games", inBatch(batch.Options{Layout: batch.Vector}), nil},
	{"vectors-patched", "the same, `Incremental`", inBatch(batch.Options{Layout: batch.Vector, Incremental: true}), nil},
	{"planes", "1,024 games", inBatch(batch.Options{Layout: batch.Planes}), nil},
	{"planes-patched", "the same, `Incremental` and `IncrementalFinals`", inBatch(batch.Options{Layout: batch.Planes, Incremental: true, IncrementalFinals: true}), nil},
	{"python", "256 games with vectors", inPython(`{}`), nil},
	{"python-view", "the same, `copy=False`", inPython(`{"copy": false}`), nil},
	{"cores", "speed of `vectors` on two cores over one", onCores(2), onCores(1)},
	{"ghosts", "cost of ten ghosts over four", withGhosts(4), withGhosts(10)},
}

func (r row) needsPython() bool { return strings.HasPrefix(r.name, "python") }

func inPlace(b *bench, r pacman.Rules) (timer, error) {
	env, err := pacman.New(r, b.classic)
	return timed(workload.InPlace(env), b.wall), err
}

func inBatch(options batch.Options) setup {
	options.Workers = 1
	return func(b *bench, r pacman.Rules) (timer, error) { return b.timeBatch(r, options, b.wall) }
}

func onCores(workers int) setup {
	return func(b *bench, r pacman.Rules) (timer, error) {
		return b.timeBatch(r, batch.Options{Layout: batch.Vector, Workers: workers}, true)
	}
}

func (b *bench) timeBatch(r pacman.Rules, options batch.Options, wall bool) (timer, error) {
	env, err := pacman.New(r, b.classic)
	if err != nil {
		return nil, err
	}
	steps, err := workload.Batch(env, options)
	return timed(steps, wall), err
}

// withGhosts steps in place on a generated maze of classic's size.
func withGhosts(ghosts int) setup {
	return func(b *bench, r pacman.Rules) (timer, error) {
		options := mazes.DefaultGenerateOptions()
		options.Width, options.Height, options.Ghosts = 29, 31, ghosts
		maze, err := mazes.Generate(options)
		if err != nil {
			return nil, err
		}
		env, err := pacman.New(r, maze)
		return timed(workload.InPlace(env), b.wall), err
	}
}

// inPython takes the vector environment's keyword arguments as JSON.
func inPython(options string) setup {
	return func(b *bench, r pacman.Rules) (timer, error) { return b.python.timer(r.Name, options, b.wall), nil }
}
