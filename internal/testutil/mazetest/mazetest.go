// Package mazetest draws small random mazes for property tests. They are valid
// but awkward: open rooms, dead ends, tunnels, gaps in the border, doors in odd
// places, sealed pockets, and ghosts that are walled in.
package mazetest

import (
	"bytes"
	"math/rand/v2"

	"github.com/pacrl/pacrl/mazes"
)

// Random returns a maze of at most 14x14 with 0 to 16 ghosts, most often 1 to 4.
// The same seed gives the same maze.
func Random(seed uint64) *mazes.Maze {
	random := rand.New(rand.NewPCG(seed, 0))
	ghosts := 1 + random.IntN(4)
	if random.IntN(3) == 0 {
		ghosts = random.IntN(mazes.MaxGhosts + 1)
	}
	return Sized(seed, 14, ghosts)
}

// Sized returns a maze of at most maxSide by maxSide with exactly that many
// ghosts. It panics unless the ghosts, Pac-Man and a pellet fit within the border.
func Sized(seed uint64, maxSide, ghosts int) *mazes.Maze {
	if inner := maxSide - 2; inner < 2 || inner*inner < ghosts+2 || ghosts > mazes.MaxGhosts {
		panic("mazetest: the ghosts do not fit in a maze of that size")
	}
	random := rand.New(rand.NewPCG(seed, 1))
	for {
		s := sketch{random: random, width: 3 + random.IntN(maxSide-2), height: 3 + random.IntN(maxSide-2)}
		s.drawWalls()
		s.drawDoors()
		if m := s.populate(ghosts); m != nil {
			return m
		}
	}
}

type sketch struct {
	random        *rand.Rand
	width, height int
	rows          [][]byte
}

func (s *sketch) percent(chance int) bool { return s.random.IntN(100) < chance }

func (s *sketch) oneOf(values ...int) int { return values[s.random.IntN(len(values))] }

func (s *sketch) innerPoint() (x, y int) {
	return 1 + s.random.IntN(s.width-2), 1 + s.random.IntN(s.height-2)
}

func (s *sketch) drawWalls() {
	clutter, pillars := s.oneOf(0, 10, 20, 35), s.percent(50)
	for y := range s.height {
		row := bytes.Repeat([]byte{'%'}, s.width)
		for x := 1; x < s.width-1 && y > 0 && y < s.height-1; x++ {
			if pillar := pillars && x%2 == 0 && y%2 == 0; !pillar && !s.percent(clutter) {
				row[x] = '_'
			}
		}
		s.rows = append(s.rows, row)
	}
	for range s.oneOf(0, 0, 1, 3) {
		x, y := s.innerPoint()
		switch s.random.IntN(5) {
		case 0:
			s.rows[y][0] = '_' // a gap that leads nowhere
		case 1, 2:
			s.rows[0][x], s.rows[s.height-1][x] = '_', '_'
		default:
			s.rows[y][0], s.rows[y][s.width-1] = '_', '_'
		}
	}
}

// drawDoors may add a house with a door in its roof, and may add a stray door.
func (s *sketch) drawDoors() {
	if s.width >= 5 && s.height >= 5 && s.percent(50) {
		width := 3 + s.random.IntN(min(s.width-4, 4))
		left, top := s.random.IntN(s.width-width+1), 2+s.random.IntN(s.height-4)
		for y := top; y < top+3; y++ {
			copy(s.rows[y][left:], bytes.Repeat([]byte{'%'}, width))
		}
		copy(s.rows[top+1][left+1:], bytes.Repeat([]byte{'_'}, width-2))
		s.rows[top][left+1], s.rows[top-1][left+1] = '-', '_'
	}
	if s.percent(15) {
		x, y := s.innerPoint()
		s.rows[y][x] = '-'
	}
}

// populate adds the actors and pellets, or returns nil if there is no room.
func (s *sketch) populate(ghosts int) *mazes.Maze {
	var free []*byte
	for _, row := range s.rows {
		for x := range row {
			if row[x] == '_' {
				free = append(free, &row[x])
			}
		}
	}
	if len(free) < ghosts+2 {
		return nil
	}
	s.random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	*free[0], *free[1] = 'P', '.'
	for _, spot := range free[2 : 2+ghosts] {
		*spot = "GG1234"[s.random.IntN(6)]
	}
	bare := s.parse()
	if bare == nil {
		return nil
	}
	pellets, powerPellets := s.oneOf(5, 40, 100), s.oneOf(0, 5, 20)
	for _, c := range bare.WithPelletsEverywhere().Pellets() {
		switch p := bare.Point(c); {
		case bare.Item(c) != mazes.Empty:
		case s.percent(powerPellets):
			s.rows[p.Y][p.X] = 'o'
		case s.percent(pellets):
			s.rows[p.Y][p.X] = '.'
		}
	}
	return s.parse()
}

// parse returns nil if Pac-Man cannot reach a pellet.
func (s *sketch) parse() *mazes.Maze {
	m, _ := mazes.Parse(string(bytes.Join(s.rows, []byte{'\n'})))
	return m
}
