package variation

import (
	"cmp"
	"fmt"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/mazes"
)

// The parts of a [Split].
const (
	Train    = "train"
	Validate = "validate"
	Test     = "test"
)

// Parts returns the names of a split's parts.
func Parts() []string { return []string{Train, Validate, Test} }

// Split has a set for each of the [Parts]. No two of them share any [Walls].
type Split map[string]*Set

// Counts say how many mazes each part of a split gets. Mazes go first to the
// test part, then to validation, so more training mazes change neither.
type Counts struct {
	Train    int `json:"train" yaml:"train"`
	Validate int `json:"validate" yaml:"validate"`
	Test     int `json:"test" yaml:"test"`
}

// Total returns the number of mazes in all the parts.
func (c Counts) Total() int { return c.Train + c.Validate + c.Test }

func (c Counts) validate() error {
	return cmp.Or(
		check.Range(Train, c.Train, 1, MaxMazes), check.Range(Validate, c.Validate, 1, MaxMazes), check.Range(Test, c.Test, 1, MaxMazes),
		checkSize(c.Total(), 0),
	)
}

func (c Counts) partOf(i int) string {
	switch {
	case i < c.Test:
		return Test
	case i < c.Test+c.Validate:
		return Validate
	}
	return Train
}

// Divide deals out the mazes that load returns for 0, 1 and so on. It refuses
// two in different parts that have the same walls.
func (c Counts) Divide(load func(i int) (*mazes.Maze, error)) (Split, error) {
	if err := c.validate(); err != nil {
		return nil, err
	}
	type place struct{ part, name string }
	split, first := Split{Train: {}, Validate: {}, Test: {}}, map[string]place{}
	var bounds Bounds
	for i := range c.Total() {
		maze, err := load(i)
		if err != nil {
			return nil, err
		}
		part, walls := c.partOf(i), Walls(maze)
		if other, seen := first[walls]; !seen {
			first[walls] = place{part, maze.Name()}
		} else if other.part != part {
			return nil, fmt.Errorf("%q of the part %s has the walls of %q of the part %s, but parts must share none", maze.Name(), part, other.name, other.part)
		}
		if err := split[part].add(maze, walls); err != nil {
			return nil, err
		}
		bounds = bounds.with(split[part].bounds)
	}
	for _, set := range split {
		set.bounds = bounds
	}
	return split, nil
}

// DefaultGenerateOptions returns those of package mazes, in the varied style.
func DefaultGenerateOptions() mazes.GenerateOptions {
	options := mazes.DefaultGenerateOptions()
	options.Style = mazes.Varied
	return options
}

// Generate divides mazes from the options' seed and those after it. It skips a
// seed whose walls came before, and gives up when few are new. Counts that are 0
// become 500, 50 and 100.
func (c Counts) Generate(options mazes.GenerateOptions) (Split, error) {
	const maxRepeats = 100 // in a row
	c = Counts{cmp.Or(c.Train, 500), cmp.Or(c.Validate, 50), cmp.Or(c.Test, 100)}
	if err := c.validate(); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	return c.Divide(func(i int) (*mazes.Maze, error) {
		for range maxRepeats {
			maze, err := mazes.Generate(options)
			if err != nil {
				return nil, err
			}
			if err := checkSize(c.Total(), c.Total()*min(options.Width*options.Height, maxArea/c.Total()+1)); err != nil {
				return nil, err
			}
			options.Seed++
			if walls := Walls(maze); !seen[walls] {
				seen[walls] = true
				return maze, nil
			}
		}
		return nil, fmt.Errorf("train, validate and test need %d different mazes, but at %dx%d the generator gave only %d: ask for fewer or larger ones",
			c.Total(), options.Width, options.Height, i)
	})
}
