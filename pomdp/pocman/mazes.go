package pocman

// layout is one of the published mazes. In its rows, from north to south, % is a wall,
// . has food half of the time, o is a power pill and - never has food.
type layout struct {
	name   string
	rows   []string
	ghosts int
	// ghostRange is the Manhattan distance below which a ghost chases or flees.
	ghostRange  int
	start, home point
	// wrapRow is the y at which the two side edges are joined, or -1.
	wrapRow int
}

// point counts x from the west and y from the south.
type point struct{ x, y int }

func layouts() []layout {
	return []layout{{
		name: "micro", ghosts: 1, ghostRange: 3, start: point{3, 0}, home: point{3, 4}, wrapRow: -1,
		rows: []string{
			".......",
			"..%.%..",
			".%...%.",
			"...%...",
			".%...%.",
			"..%.%..",
			".......",
		},
	}, {
		name: "mini", ghosts: 3, ghostRange: 4, start: point{4, 2}, home: point{4, 4}, wrapRow: 5,
		rows: []string{
			"....%%....",
			".%%.%%.%%.",
			".%......%.",
			"...%..%...",
			".%.%--%.%.",
			".%.%--%.%.",
			"...%%%%...",
			".%......%.",
			".%%.%%.%%.",
			"....%%....",
		},
	}, {
		name: "full", ghosts: 4, ghostRange: 6, start: point{8, 6}, home: point{8, 10}, wrapRow: 10,
		rows: []string{
			".................",
			".%%.%%%.%.%%%.%%.",
			"o...............o",
			".%%.%.%%%%%.%.%%.",
			"....%...%...%....",
			"%%%.%%%.%.%%%.%%%",
			"%%%.%-------%.%%%",
			"%%%.%-%---%-%.%%%",
			"---.%-%---%-%.---",
			"%%%.%-%%%%%-%.%%%",
			"%%%.%-------%.%%%",
			"%%%.%.%%%%%.%.%%%",
			".................",
			".%%.%%%.%.%%%.%%.",
			"o.%...........%.o",
			"%.%.%.%%%%%.%.%.%",
			"....%...%...%....",
			".%%%%%%.%.%%%%%%.",
			".................",
		},
	}}
}

func (l *layout) width() int  { return len(l.rows[0]) }
func (l *layout) height() int { return len(l.rows) }

// at returns the character at a point. All is wall outside the grid.
func (l *layout) at(p point) byte {
	if p.x < 0 || p.x >= l.width() || p.y < 0 || p.y >= l.height() {
		return '%'
	}
	return l.rows[l.height()-1-p.y][p.x]
}

// towards returns the next point in a direction, without wrapping.
func (p point) towards(direction int) point {
	step := [directions]point{North: {0, 1}, East: {1, 0}, South: {0, -1}, West: {-1, 0}}[direction]
	return point{p.x + step.x, p.y + step.y}
}

func (p point) manhattan(q point) int { return abs(p.x-q.x) + abs(p.y-q.y) }

func abs(n int) int { return max(n, -n) }
