package replay

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/pacrl/pacrl/internal/palette"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
)

// windowSide is the most cells that pages and animations show across and down.
const windowSide = 48

// pageData is the game as the page's script reads it. The script knows no
// rules: who sees what is worked out here. A place is a cell's index, y*width + x.
type pageData struct {
	Colours map[string]palette.Colour `json:"colours"`
	Ghosts  []pageGhost               `json:"ghosts"`
	Limited bool                      `json:"limited"`
	Levels  int                       `json:"levels"`
	Boards  []pageBoard               `json:"boards"`
	Views   []pageView                `json:"views"`
	Frames  []pageFrame               `json:"frames"`
	Events  []pageEvent               `json:"events"`
	// Viewer is set if the ghosts have views. It is the one to start with: "pacman", "team" or a ghost's index.
	Viewer string `json:"viewer,omitempty"`
}

type pageGhost struct {
	Name   string         `json:"name"`
	Colour palette.Colour `json:"colour"`
}

// pageBoard is a level as it is first shown.
type pageBoard struct {
	Level  int `json:"level"`
	Width  int `json:"width"`
	Height int `json:"height"`
	// Cells has one of "%-.o " for each place.
	Cells string `json:"cells"`
	Fruit int    `json:"fruit"`
}

// pageView is what depends only on the board and on where a viewer is.
type pageView struct {
	Board int `json:"board"`
	// Window is x, y, width and height.
	Window [4]int `json:"window"`
	// Seen has the first place and the length of each run of cells in sight.
	Seen [][2]int `json:"seen"`
}

type pageFrame struct {
	View    int         `json:"view"`
	Step    int         `json:"step"`
	Score   int         `json:"score"`
	Lives   int         `json:"lives"`
	Pellets int         `json:"pellets"`
	Power   int         `json:"power"`
	Pacman  pageActor   `json:"pacman"`
	Ghosts  []pageActor `json:"ghosts"`
	Fruit   bool        `json:"fruit,omitempty"`
	// Ate says that Pac-Man's cell has just been emptied.
	Ate  bool          `json:"ate,omitempty"`
	Next *pageDecision `json:"next,omitempty"`
	// Last is the move that led here, in a frame that has no next one.
	Last *pageDecision `json:"last,omitempty"`
	// Pursuit is the team's belief about Pac-Man, written as one of a decision's.
	Pursuit []int `json:"pursuit,omitempty"`
}

type pageActor struct {
	X       float64    `json:"x"`
	Y       float64    `json:"y"`
	Heading mazes.Move `json:"heading"`
	// State is empty, "caught", "scared", "eyes" or "waiting".
	State  string `json:"state,omitempty"`
	Scared int    `json:"scared,omitempty"`
	Unseen bool   `json:"unseen,omitempty"`
	// If the ghosts have views, View is a ghost's own, and SeenBy has bit i set if ghost i sees the actor.
	View   int    `json:"view,omitempty"`
	SeenBy uint16 `json:"seenBy,omitempty"`
}

type pageDecision struct {
	Move mazes.Move `json:"move"`
	// Values has for each move a number, text if JSON has no such number, or null.
	Values []any `json:"values,omitempty"`
	// Beliefs has for each ghost pairs of numbers: how far a place is from the
	// one before, which compresses well, and its probability in thousandths.
	Beliefs [][]int `json:"beliefs,omitempty"`
}

type pageEvent struct {
	Frame int    `json:"frame"`
	Kind  string `json:"kind"`
	Text  string `json:"text"`
}

func (g *Game) pageData() pageData {
	data := pageData{
		Limited: g.sight() != pacman.FullSight, Levels: g.env.Model().Levels(),
		Ghosts: []pageGhost{}, Events: []pageEvent{},
		Colours: map[string]palette.Colour{
			"floor": palette.Floor, "lit": palette.Lit, "wall": palette.Wall, "wallDim": palette.WallDim, "wallFill": palette.WallFill,
			"door": palette.Door, "pellet": palette.Pellet, "fruit": palette.Fruit, "stalk": palette.Stalk,
			"pacman": palette.Pacman, "scared": palette.Scared, "white": palette.White,
		},
	}
	if g.hasTeamViews() {
		data.Viewer = cmp.Or(map[pacman.Actor]string{pacman.Pacman: "pacman", wholeTeam: "team"}[g.viewer], fmt.Sprint(g.viewer.Index()))
	}
	type standpoint struct {
		cell  mazes.Cell
		sight pacman.Sight
	}
	var views map[standpoint]int
	viewOf := func(obs *pacman.Observation) int {
		from := standpoint{obs.Cell(), obs.Sight()}
		if _, ok := views[from]; !ok {
			views[from] = len(data.Views)
			data.Views = append(data.Views, newPageView(obs, len(data.Boards)-1))
		}
		return views[from]
	}
	for i := range g.moments {
		m := &g.moments[i]
		s := m.board()
		obs := g.env.Observe(*s, pacman.Pacman)
		frame := newPageFrame(m, &obs)
		if len(data.Boards) == 0 || m.skipped || data.Boards[len(data.Boards)-1].Level != s.Level() {
			data.Boards, views = append(data.Boards, newPageBoard(s)), map[standpoint]int{}
		}
		frame.View = viewOf(&obs)
		if g.hasTeamViews() {
			frame.Pacman.SeenBy, frame.Pursuit = g.seenBy(s, s.Pacman()), pageBelief(m.pursuit, s.Maze())
			for n := range frame.Ghosts {
				g.env.ObserveInto(&obs, s, pacman.Ghost(n))
				frame.Ghosts[n].View, frame.Ghosts[n].SeenBy = viewOf(&obs), g.seenBy(s, obs.Cell())
			}
		}
		for n := len(data.Ghosts); n < s.Ghosts(); n++ {
			data.Ghosts = append(data.Ghosts, pageGhost{g.ghostName(n), palette.Ghost(n)})
		}
		data.Frames = append(data.Frames, frame)
		data.Events = append(data.Events, g.pageEvents(i)...)
	}
	return data
}

func place(maze *mazes.Maze, cell mazes.Cell) int {
	at := maze.Point(cell)
	return at.Y*maze.Width() + at.X
}

func newPageBoard(s *pacman.State) pageBoard {
	maze := s.Maze()
	cells := []byte(strings.Repeat("%", maze.Width()*maze.Height()))
	for cell := range mazes.Cell(maze.Cells()) {
		symbol := [...]byte{mazes.Empty: ' ', mazes.Pellet: '.', mazes.PowerPellet: 'o'}[s.Item(cell)]
		if maze.IsDoor(cell) {
			symbol = '-'
		}
		cells[place(maze, cell)] = symbol
	}
	return pageBoard{s.Level(), maze.Width(), maze.Height(), string(cells), place(maze, maze.FruitCell())}
}

func newPageView(obs *pacman.Observation, board int) pageView {
	maze := obs.Maze()
	window := render.View(obs).Around(obs.Cell(), windowSide, windowSide).Window
	view := pageView{board, [4]int{window.Min.X, window.Min.Y, window.Dx(), window.Dy()}, [][2]int{}}
	if obs.Sight() != pacman.FullSight && obs.Cell() != mazes.NoCell {
		view.Seen = seenRuns(maze, window, obs.Sees)
	}
	return view
}

func seenRuns(maze *mazes.Maze, window image.Rectangle, sees func(mazes.Cell) bool) (runs [][2]int) {
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			cell := maze.At(mazes.Point{X: x, Y: y})
			if cell == mazes.NoCell || !sees(cell) {
				continue
			}
			if at, n := place(maze, cell), len(runs); n > 0 && runs[n-1][0]+runs[n-1][1] == at {
				runs[n-1][1]++
			} else {
				runs = append(runs, [2]int{at, 1})
			}
		}
	}
	return runs
}

func newPageFrame(m *moment, obs *pacman.Observation) pageFrame {
	s, events := m.board(), m.state.Events()
	at := s.Maze().Point(s.Pacman())
	frame := pageFrame{
		Step: m.state.Steps(), Score: m.state.Score(), Lives: m.state.Lives(), Pellets: m.state.PelletsLeft(),
		Power: s.PowerSteps(), Fruit: s.Fruit() > 0, Ate: events.Ate != mazes.Empty && !m.restart,
		Pacman: pageActor{X: float64(at.X), Y: float64(at.Y), Heading: s.Heading()},
		Ghosts: make([]pageActor, s.Ghosts()),
	}
	if m.deathFrame != nil {
		frame.Pacman.State = "caught"
	}
	if s.Level() != m.state.Level() {
		frame.Pellets = 0
	}
	for i := range frame.Ghosts {
		ghost := s.Ghost(i)
		actor := pageActor{Heading: ghost.Heading, Scared: s.ScaredMoves(i), Unseen: obs.Ghost(i).Status == pacman.Absent}
		actor.X, actor.Y = ghost.Position(s.Maze())
		switch {
		case ghost.Status == pacman.Returning:
			actor.State = "eyes"
		case ghost.Scared > 0:
			actor.State = "scared"
		case ghost.Status == pacman.Waiting:
			actor.State = "waiting"
		}
		frame.Ghosts[i] = actor
	}
	if m.next != nil {
		frame.Next = newPageDecision(m.next, s.Maze())
	} else if m.previous != nil {
		frame.Last = newPageDecision(m.previous, s.Maze())
	}
	return frame
}

func newPageDecision(d *decision, maze *mazes.Maze) *pageDecision {
	next := &pageDecision{Move: d.move}
	if d.values.Moves != 0 {
		next.Values = make([]any, len(d.values.Of))
	}
	for move := range d.values.Moves.All() {
		value := d.values.Of[move]
		next.Values[move] = value
		if math.IsNaN(value) || math.IsInf(value, 0) {
			next.Values[move] = fmt.Sprint(value)
		}
	}
	for _, belief := range d.beliefs {
		next.Beliefs = append(next.Beliefs, pageBelief(belief, maze))
	}
	return next
}

func pageBelief(belief []cellProbability, maze *mazes.Maze) []int {
	pairs, previous := make([]int, 0, 2*len(belief)), 0
	for _, c := range belief {
		at := place(maze, c.cell)
		pairs, previous = append(pairs, at-previous, int(c.perMille)), at
	}
	return pairs
}

// pageEvents lists what is worth jumping to at moment i.
func (g *Game) pageEvents(i int) (list []pageEvent) {
	m := &g.moments[i]
	if m.restart {
		return nil
	}
	events := m.state.Events()
	add := func(happened bool, kind, text string) {
		if happened {
			list = append(list, pageEvent{i, kind, text})
		}
	}
	add(events.Ate == mazes.PowerPellet, "power", "Ate a power pellet.")
	add(events.AteFruit, "meal", "Ate the fruit.")
	for ghost := range mazes.MaxGhosts {
		if events.GhostsEaten>>ghost&1 == 1 {
			add(true, "meal", fmt.Sprintf("Ate %s.", g.ghostName(ghost)))
		}
	}
	add(events.Cleared, "clear", "Cleared the board.")
	if m.deathFrame != nil {
		add(true, "death", g.describeDeath(i))
	}
	add(m.state.Outcome() == pacman.TimedOut, "timeout", "Ran out of steps.")
	return list
}
