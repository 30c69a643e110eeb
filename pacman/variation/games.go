package variation

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// safeDistance is the fewest moves from a ghost's start to a random start.
	safeDistance = 5
	// cacheBytes is about the most memory that one Games spends on the mazes and Envs that it has built.
	cacheBytes = 32 << 20
)

// Options say how the episodes of a game vary. With the zero Options they do not.
type Options struct {
	// Sticky is the probability that Pac-Man repeats his last move: see [Stick].
	Sticky float64 `json:"sticky"`
	// RandomStart has him change places with a random pellet of the first maze,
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

	mutex  sync.Mutex
	cache  map[int]*layout // by the maze's index
	filled int             // bytes
}

// layout is a maze with its possible starts, and the Envs that were built for them.
type layout struct {
	maze   *mazes.Maze
	starts []mazes.Cell
	envs   map[mazes.Cell]*pacman.Env
}

// New returns the environment's game, varied by the options.
func New(env *pacman.Env, options Options) (*Games, error) {
	if err := CheckSticky(options.Sticky); err != nil {
		return nil, err
	}
	model := env.Model()
	g := &Games{base: env, rules: model.Rules(), options: options, cache: map[int]*layout{}}
	if set := options.Mazes; set != nil {
		if set.Len() == 0 {
			return nil, errors.New("the set has no maze")
		}
		// Rules refuse a maze only if it has no pellet to win by.
		barest := slices.MinFunc(set.members, func(a, b member) int { return cmp.Compare(a.pellets, b.pellets) })
		_, err := pacman.New(g.rules, set.Maze(slices.Index(set.members, barest)))
		return g, err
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

// VariesMaze reports whether episodes differ in their maze or its start.
func (g *Games) VariesMaze() bool { return g.options.RandomStart || g.options.Mazes != nil }

// Env returns the game of the episode with that seed. Reset it with the same seed.
func (g *Games) Env(seed uint64) *pacman.Env {
	if g.options.Mazes == nil {
		return g.EnvOn(0, seed)
	}
	return g.EnvOn(g.options.Mazes.Draw(seed), seed)
}

// Draw returns the index of the maze that the episode with that seed plays.
func (s *Set) Draw(seed uint64) int { return int(dice.Derive(seed, "maze") % uint64(s.Len())) }

// EnvOn is [Games.Env] with the maze of that index in the set, in place of a drawn one.
func (g *Games) EnvOn(index int, seed uint64) *pacman.Env {
	if !g.VariesMaze() {
		return g.base
	}
	l := g.layout(index)
	start := l.starts[0]
	if len(l.starts) > 1 {
		start = l.starts[dice.Derive(seed, "start")%uint64(len(l.starts))]
	}
	g.mutex.Lock()
	env := l.envs[start]
	g.mutex.Unlock()
	if env == nil {
		env = must(pacman.New(g.rules, must(l.maze.WithStart(start)), g.later...))
		g.keep(envBytes(env), func() bool { return g.cache[index] == l }, func() { l.envs[start] = env })
	}
	return env
}

func (g *Games) layout(index int) *layout {
	g.mutex.Lock()
	l := g.cache[index]
	g.mutex.Unlock()
	if l != nil {
		return l
	}
	l = &layout{maze: g.base.Model().Maze(0), envs: map[mazes.Cell]*pacman.Env{}}
	if g.options.Mazes != nil {
		l.maze = g.options.Mazes.Maze(index)
	}
	if l.starts = []mazes.Cell{l.maze.PacmanStart()}; g.options.RandomStart {
		l.starts = append(l.starts, safePellets(l.maze)...)
	}
	g.keep(distanceBytes(l.maze), func() bool { return g.cache[index] == nil }, func() { g.cache[index] = l })
	return l
}

// keep stores something in the cache, if it is wanted and there is room. Draws
// are uniform, so replacing what is there would gain nothing.
func (g *Games) keep(bytes int, wanted func() bool, store func()) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.filled < cacheBytes && wanted() {
		g.filled += bytes
		store()
	}
}

// distanceBytes is the size of the table that a maze builds when an agent asks for a distance.
func distanceBytes(maze *mazes.Maze) int {
	return 2 * min(maze.Cells(), 4096) * min(maze.Cells(), 4096)
}

func envBytes(env *pacman.Env) (bytes int) {
	const perCell = 600
	for level := range env.Model().Levels() {
		bytes += perCell * env.Model().Maze(level).Cells()
	}
	return bytes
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
