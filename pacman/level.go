package pacman

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unique"

	"github.com/pacrl/pacrl/mazes"
)

// game is what an Env and its Model share. It is immutable.
type game struct {
	rules  Rules
	levels []*level
	start  World
	// cycle is beatCycle, in lockstep.
	cycle int
	// identity memoises describe. It is needed only to check a state from another Env.
	identity func() unique.Handle[string]
}

func newGame(rules Rules, layouts []*mazes.Maze) (*game, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	if len(layouts) > MaxLevels {
		return nil, fmt.Errorf("%d mazes is more than the limit of %d levels", len(layouts), MaxLevels)
	}
	if rules.Levels != 0 && rules.Levels < len(layouts) {
		return nil, fmt.Errorf("rules %q: %d levels cannot show all %d mazes", rules.Name, rules.Levels, len(layouts))
	}
	g := &game{rules: rules.clone()}
	g.identity = sync.OnceValue(g.describe)
	boards := make([]*board, len(layouts))
	for i, maze := range layouts {
		if maze == nil || maze.Cells() == 0 {
			return nil, errors.New("a nil or zero Maze cannot be played: get one from mazes.Load, Parse or Generate")
		}
		var err error
		if boards[i], err = newBoard(&g.rules, maze); err != nil {
			return nil, err
		}
	}
	for number := range max(rules.Levels, len(boards)) {
		g.levels = append(g.levels, newLevel(g, boards[number%len(boards)], number))
		if number > 0 {
			g.levels[number-1].next = g.levels[number]
		}
	}
	g.start.lives = int16(rules.Lives)
	g.levels[0].startLevel(&g.start)
	if rules.Lockstep.Enabled {
		g.cycle = g.beatCycle()
		g.levels[0].resume(&g.start, 0)
	}
	return g, nil
}

// level is one board at one pace. It is immutable but for the answers that it remembers.
// Its methods, in the step_*.go files, are the rules of the game.
type level struct {
	number int
	board
	game  *game
	rules Rules  // a copy, which saves a load at each use
	next  *level // nil for the last

	pace    Pace // with defaults and the level's speed-up filled in
	periods [mazes.MaxGhosts]int
	// hurryAt is the number of pellets left from which a stage of the pace's Hurry may apply, or -1.
	hurryAt int
	// hasClocks means that a timer may run even when Pac-Man has no power.
	hasClocks bool
	// lockstep means that the step is that of step_lockstep.go. angerAt is then the greatest of its AngerAt.
	lockstep bool
	angerAt  int
	starts   []mazes.Cell
	kernel   kernelLevel
}

func newLevel(g *game, b *board, number int) *level {
	rules := &g.rules
	l := &level{board: *b, game: g, rules: g.rules, number: number, hurryAt: -1, starts: b.maze.GhostStarts()}
	p := rules.Pace(number)
	// period / (1 + level * LevelSpeedUp%), rounded, and at least 1 unless it is 0.
	speedUp := func(period int) int {
		percent := 100 + number*rules.Ghosts.LevelSpeedUp
		return max(min(period, 1), (100*period+percent/2)/percent)
	}
	for i := range l.periods {
		l.periods[i] = speedUp(p.Ghosts[i%len(p.Ghosts)])
		l.fast.ghost(i).period, l.fastHurried.ghost(i).period = int16(l.periods[i]), int16(l.periods[i])
	}
	p.Scared, p.Tunnel, p.Hurry = speedUp(p.Scared), speedUp(p.Tunnel), slices.Clone(p.Hurry)
	for i := range p.Hurry {
		p.Hurry[i].Period = speedUp(p.Hurry[i].Period)
		l.hurryAt = max(l.hurryAt, p.Hurry[i].ItemsLeft)
	}
	p.PacmanPowered = cmp.Or(p.PacmanPowered, p.Pacman)
	l.pace = p
	l.hasClocks = len(p.Schedule) > 0 || len(p.Release) > 0 || len(rules.Board.FruitAfter) > 0 || rules.Scores.ExtraLifeAt > 0
	if l.lockstep = rules.Lockstep.Enabled; l.lockstep {
		l.hasClocks, l.angerAt = true, slices.Max(append([]int{0}, rules.Lockstep.AngerAt...))
	}
	l.kernel = newKernelLevel(l)
	return l
}

// board is a maze as one rule set plays it, laid out for speed.
type board struct {
	maze      *mazes.Maze
	tiles     []tile
	itemCells []mazes.Cell // the item in itemCells[i] has slot i+1
	allItems  itemSet

	ghostCount int
	policies   [mazes.MaxGhosts]compiledPolicy
	// fastHurried replaces fast while a stage of the pace's Hurry may apply.
	fast, fastHurried fastPath
	// usualWay is the way that all ghosts go, if they are one group. Otherwise it is 0.
	usualWay way
	// headingMatters means that Pac-Man's heading can change what happens next.
	headingMatters bool

	pacmanSees, ghostsSee sightTable

	// Ghosts in lockstep leave the house by aiming at wayOut.
	wayOut mazes.Point
	ties   [4]mazes.Move
}

// tile is what a step needs to know about one cell.
type tile struct {
	next [5]mazes.Cell // by move; the cell itself where the move is blocked
	slot int32         // of its item in an itemSet; slot 0 is for empty cells, and never set
	cell mazes.Cell
	// corridors is set only if the ghosts have corridor sight.
	corridors corridors
	item      mazes.Item

	exits         mazes.Moves
	unscaredExits mazes.Moves // a ghost's exits when it is not scared
	scaredExits   mazes.Moves
	homeward      mazes.Move // for an eaten ghost; Stop at home and where there is no way
	inTunnel      bool
}

func newBoard(rules *Rules, maze *mazes.Maze) (*board, error) {
	if rules.Board.OpenDoors {
		maze = maze.WithoutDoors()
	}
	if rules.Board.PelletsEverywhere {
		maze = maze.WithPelletsEverywhere()
	}
	if len(maze.Pellets()) == 0 && !rules.Board.PowerPelletsCount {
		return nil, fmt.Errorf("maze %q has no ordinary pellet, so rules %q cannot be won on it", maze.Name(), rules.Name)
	}
	b := &board{maze: maze, headingMatters: rules.Pacman.KeepsGoing}
	ties := [4]mazes.Move{mazes.North, mazes.East, mazes.South, mazes.West}
	copy(ties[:], rules.Ghosts.Ties)
	b.buildTiles(rules)
	b.findHousePaths(ties)
	if b.ties = ties; rules.Lockstep.Enabled {
		b.openHouse()
	}
	b.pacmanSees = newSightTable(b, rules.Pacman.Sight)
	if b.ghostsSee = b.pacmanSees; rules.Ghosts.Sight != rules.Pacman.Sight {
		b.ghostsSee = newSightTable(b, rules.Ghosts.Sight)
	}

	if team := rules.Ghosts.Team; len(team) > 0 {
		b.ghostCount = len(maze.GhostStarts())
		for i := range b.ghostCount {
			behaviour := team[i%len(team)]
			b.policies[i] = compilePolicy(behaviour, Setting{Maze: maze, Ghost: i, Ties: ties, Avoids: rules.Fright.Avoids, PacBotTargets: rules.Ghosts.PacBotTargets})
			b.headingMatters = b.headingMatters || behaviour.New != nil && !behaviour.IgnoresPacmanHeading
		}
	}
	b.buildFastPath(rules)
	return b, nil
}

func (b *board) buildTiles(rules *Rules) {
	b.tiles = make([]tile, b.maze.Cells())
	for cell := range mazes.Cell(len(b.tiles)) {
		t := &b.tiles[cell]
		t.cell, t.exits, t.homeward = cell, b.maze.Exits(cell), mazes.Stop
		t.inTunnel = b.maze.InTunnel(cell)
		t.next = [5]mazes.Cell{cell, cell, cell, cell, cell}
		for move := range t.exits.All() {
			t.next[move] = b.maze.Next(cell, move)
		}
		t.unscaredExits, t.scaredExits = t.exits, t.exits
		if notUp := t.exits.Without(mazes.North); rules.Ghosts.NoUp && b.maze.NoUp(cell) && notUp != 0 {
			t.unscaredExits = notUp
			if !rules.Fright.IgnoresNoUp {
				t.scaredExits = notUp
			}
		}
		if t.item = b.maze.Item(cell); t.item != mazes.Empty {
			t.slot = int32(len(b.itemCells)) + 1
			b.itemCells = append(b.itemCells, cell)
			b.allItems.add(t.slot)
		}
	}
}

// findHousePaths limits ghosts in the house to the shortest path out, and gives
// each cell the first move of the shortest path home, for eaten ghosts.
func (b *board) findHousePaths(ties [4]mazes.Move) {
	if b.maze.Home() == mazes.NoCell {
		return
	}
	var outside []mazes.Cell
	for cell := range mazes.Cell(len(b.tiles)) {
		if !b.maze.InHouse(cell) {
			outside = append(outside, cell)
		}
	}
	out, home := b.firstMovesTo(outside, ties), b.firstMovesTo([]mazes.Cell{b.maze.Home()}, ties)
	for cell := range b.tiles {
		t := &b.tiles[cell]
		t.homeward = home[cell]
		if b.maze.InHouse(mazes.Cell(cell)) && t.exits.Has(out[cell]) {
			t.unscaredExits, t.scaredExits = mazes.Only(out[cell]), mazes.Only(out[cell])
		}
	}
}

// firstMovesTo returns each cell's first move on a shortest path to any goal,
// through doors, by a breadth-first search from all the goals at once.
func (b *board) firstMovesTo(goals []mazes.Cell, ties [4]mazes.Move) []mazes.Move {
	moves := make([]mazes.Move, len(b.tiles))
	depth := make([]int32, len(b.tiles)) // distance + 1, or 0 if not reached
	for cell := range moves {
		moves[cell] = mazes.Stop
	}
	for _, goal := range goals {
		depth[goal] = 1
	}
	for queue := goals; len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		for _, move := range ties {
			switch next := b.maze.Neighbour(cell, move); {
			case next == mazes.NoCell:
			case depth[next] == 0:
				depth[next] = depth[cell] + 1
				queue = append(queue, next)
			case depth[next] < depth[cell] && moves[cell] == mazes.Stop:
				moves[cell] = move
			}
		}
	}
	return moves
}
