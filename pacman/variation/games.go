package variation

import (
	"errors"
	"slices"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// safeDistance is the fewest moves from a ghost's start to a random start.
const safeDistance = 5

// Options say how the episodes of a game vary. With the zero Options they do not.
type Options struct {
	// Sticky is the probability that Pac-Man repeats his last move: see [Stick].
	Sticky float64 `json:"sticky"`
	// RandomStart has Pac-Man change places with a random pellet of the first maze,
	// at least 5 moves from every ghost. His usual start is as likely as any other.
	RandomStart bool `json:"random_start"`
	// Mazes, if set, are played in place of the game's own: each episode draws one.
	Mazes *Set `json:"-"`
}

// Games gives each episode of a varied game its Env. So the agent's model, a
// belief filter and a recording all know the maze and the start. It is safe to share.
type Games struct {
	base    *pacman.Env
	rules   pacman.Rules
	options Options
	later   []*mazes.Maze // the levels after the first, up to where they repeat

	layouts *cache[layoutKey, layout]
	envs    cache[envKey, *pacman.Env]
}

// layout is a maze as the rules play it, with its possible starts.
type layout struct {
	maze   *mazes.Maze
	starts []mazes.Cell
}

type layoutKey struct {
	index                                     int
	openDoors, pelletsEverywhere, randomStart bool
}

type envKey struct {
	index int
	start mazes.Cell
}

// New returns the environment's game, varied by the options.
func New(env *pacman.Env, options Options) (*Games, error) {
	if err := check.Sticky(options.Sticky); err != nil {
		return nil, err
	}
	model := env.Model()
	g := &Games{base: env, rules: model.Rules(), options: options, layouts: new(cache[layoutKey, layout])}
	if set := options.Mazes; set != nil {
		if set.Len() == 0 {
			return nil, errors.New("the set has no maze")
		}
		g.layouts = set.layouts.get()
		return g, nil
	}
	for level := 1; level < model.Levels(); level++ {
		g.later = append(g.later, model.Maze(level))
	}
	if g.rules.Levels > 0 && !slices.ContainsFunc(g.later, func(m *mazes.Maze) bool { return m != model.Maze(0) }) {
		g.later = nil // the rules repeat the one maze
	}
	return g, nil
}

// Options returns those that it was made with.
func (g *Games) Options() Options { return g.options }

// Env returns the game of the episode with that seed. Reset it with the same seed.
func (g *Games) Env(seed uint64) *pacman.Env {
	if g.options.Mazes == nil {
		return g.EnvOn(0, seed)
	}
	return g.EnvOn(g.options.Mazes.Draw(seed), seed)
}

// EnvOn is [Games.Env] with the maze of that index in the set, in place of a drawn one.
func (g *Games) EnvOn(index int, seed uint64) *pacman.Env {
	if !g.options.RandomStart && g.options.Mazes == nil {
		return g.base
	}
	l := g.layout(index)
	start := l.starts[0]
	if len(l.starts) > 1 {
		start = l.starts[dice.Derive(seed, "start")%uint64(len(l.starts))]
	}
	return g.envs.get(envKey{index, start}, envCacheBytes, func() (*pacman.Env, int) {
		const perCell = 500
		return must(pacman.New(g.rules, must(l.maze.WithStart(start)), g.later...)), perCell * l.maze.Cells() * (1 + len(g.later))
	})
}

func (g *Games) layout(index int) layout {
	key := layoutKey{index, g.rules.Board.OpenDoors, g.rules.Board.PelletsEverywhere, g.options.RandomStart}
	return g.layouts.get(key, layoutCacheBytes, func() (layout, int) {
		maze := g.base.Model().Maze(0)
		if g.options.Mazes != nil {
			// Apply the rules' changes to the maze here, so that all Envs share one maze and its table of distances.
			if maze = g.options.Mazes.Maze(index); key.openDoors {
				maze = maze.WithoutDoors()
			}
			if key.pelletsEverywhere {
				maze = maze.WithPelletsEverywhere()
			}
		}
		l := layout{maze, []mazes.Cell{maze.PacmanStart()}}
		if key.randomStart {
			l.starts = append(l.starts, safePellets(maze)...)
		}
		const perCell, maxTableCells = 80, 4096
		side := min(maze.Cells(), maxTableCells)
		return l, perCell*maze.Cells() + 2*side*side
	})
}

// safePellets returns the cells of the pellets that no ghost starts near.
func safePellets(maze *mazes.Maze) []mazes.Cell {
	cells := maze.Pellets()
	for _, ghost := range maze.GhostStarts() {
		distance := maze.DistancesFrom(ghost)
		cells = slices.DeleteFunc(cells, func(c mazes.Cell) bool { return distance[c] < safeDistance })
	}
	return cells
}
