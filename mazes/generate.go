package mazes

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/internal/check"
)

// GenerateOptions describe a maze for [Generate].
type GenerateOptions struct {
	// Width and Height count the border walls, and run from 5 to [MaxSide].
	Width  int `yaml:"width" json:"width"`
	Height int `yaml:"height" json:"height"`
	// Seed picks one of the mazes that fit the other options.
	Seed         uint64 `yaml:"seed" json:"seed"`
	Ghosts       int    `yaml:"ghosts" json:"ghosts"`
	PowerPellets int    `yaml:"power_pellets" json:"power_pellets"`
	// Tunnels is the number of rows that wrap around, at most Height/3.
	Tunnels int `yaml:"tunnels" json:"tunnels"`
	// Style is how the walls are drawn. Empty means [Lattice].
	Style Style `yaml:"style,omitempty" json:"style,omitempty"`
}

// Style is a way to draw a maze's walls.
type Style string

const (
	// Lattice lines its corridors up, as the arcade does. At small sizes it has
	// few different mazes: 15 at 15x11.
	Lattice Style = "lattice"
	// Varied staggers its corridors. It has enough different mazes, from 15x11
	// up, to train on some and test on others.
	Varied Style = "varied"
)

// DefaultGenerateOptions describes a 21x21 maze with four ghosts, four power
// pellets and no tunnel.
func DefaultGenerateOptions() GenerateOptions {
	return GenerateOptions{Width: 21, Height: 21, Ghosts: 4, PowerPellets: 4}
}

// minGeneratedSide leaves room for one loop of corridor.
const minGeneratedSide = 5

// validate does not depend on the seed, so options that work once always work.
func (o GenerateOptions) validate() error {
	if o.Style != "" && o.Style != Lattice && o.Style != Varied {
		return fmt.Errorf("style is %q, but must be %s or %s", o.Style, Lattice, Varied)
	}
	aroundTheEdge := 2*(o.Width+o.Height) - 12 // no maze of this size has less corridor
	room := aroundTheEdge - 2                  // beside Pac-Man and one pellet
	if err := cmp.Or(
		check.Range("width", o.Width, minGeneratedSide, MaxSide),
		check.Range("height", o.Height, minGeneratedSide, MaxSide),
		check.Range("ghosts", o.Ghosts, 0, min(MaxGhosts, room)),
		check.Range("power_pellets", o.PowerPellets, 0, room-o.Ghosts),
		check.Range("tunnels", o.Tunnels, 0, o.Height/3),
	); err != nil {
		return fmt.Errorf("cannot generate a %dx%d maze: %w", o.Width, o.Height, err)
	}
	return nil
}

// Generate draws a maze in the arcade's style: its walls mirror left to right,
// and its corridors are connected, one cell wide and free of dead ends. It has a
// ghost house if there is room, which four ghosts have from 13x11 up, or 17x15
// if [Varied]. The same options give the same maze on every machine. Its name
// is like "generated-21x21-7" or "varied-21x21-7", where 7 is the seed.
func Generate(o GenerateOptions) (*Maze, error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	g := generator{
		grid:   newGrid(o.Width, o.Height, wall),
		random: rand.New(rand.NewPCG(o.Seed, uint64(o.Width)<<32|uint64(o.Height))),
		house:  fitHouse(o),
	}
	name := "generated"
	if o.Style == Varied {
		name = string(Varied)
		g.drawVaried(o.Tunnels)
	} else {
		corridors := newLattice(o.Width, o.Height, g.house, g.random)
		corridors.mergeBlocks(g.random)
		corridors.carve(&g.grid)
		g.openTunnels(corridors.ys, o.Tunnels)
	}
	if g.house.exists() {
		g.drawHouse(o.Ghosts)
	}
	starts := g.placeActors(o.Ghosts)
	g.placePowerPellets(o.PowerPellets)
	g.clearOpposite(starts)
	return build(fmt.Sprintf("%s-%dx%d-%d", name, o.Width, o.Height, o.Seed), g.grid), nil
}

// box is a rectangle, with its edges.
type box struct{ left, right, top, bottom int }

func (b box) exists() bool { return b != box{} }

func (b box) covers(p Point) bool {
	return b.left <= p.X && p.X <= b.right && b.top <= p.Y && p.Y <= b.bottom
}

// fitHouse centres the smallest house that holds every ghost but the first,
// which starts outside the door. It returns the corridor round the house, or
// zero if there is no room.
func fitHouse(o GenerateOptions) box {
	columns, rows := 4-o.Width%2, 1
	for columns*rows < o.Ghosts-1 {
		if columns < 7 {
			columns += 2
		} else {
			rows++
		}
	}
	left, top := (o.Width-columns)/2-2, (o.Height-rows)/2-2
	margin := 3
	if o.Style == Varied {
		margin = 5 // any nearer to the border, a house leaves little to vary
	}
	if left < margin || top < margin {
		return box{}
	}
	return box{left: left, right: left + columns + 3, top: top, bottom: top + rows + 3}
}

// generator adds the house, actors and power pellets to corridors that start out full of pellets.
type generator struct {
	grid
	random *rand.Rand
	house  box
}

func (g *generator) mirror(p Point) Point { return Point{g.width - 1 - p.X, p.Y} }

func ghostTile(n, ghosts int) tile {
	if ghosts > 4 {
		return ghost
	}
	return '1' + tile(n)
}

func (g *generator) drawHouse(ghosts int) {
	h, housed := g.house, 1
	for y := h.top; y <= h.bottom; y++ {
		for x := h.left; x <= h.right; x++ {
			t := wall
			switch depth := min(x-h.left, h.right-x, y-h.top, h.bottom-y); {
			case depth >= 2 && housed < ghosts:
				t = ghostTile(housed, ghosts)
				housed++
			case depth != 1:
				t = floor
			}
			g.set(Point{x, y}, t)
		}
	}
	entrance := Point{(g.width - 1) / 2, h.top + 1}
	g.set(entrance, door)
	g.set(g.mirror(entrance), door)
	if ghosts > 0 {
		g.set(entrance.step(North), ghostTile(0, ghosts))
	}
}

// placeActors starts Pac-Man low in the middle, and ghosts with no house at the top.
func (g *generator) placeActors(ghosts int) (starts []Point) {
	starts = append(starts, g.replaceNearest(Point{g.width / 2, g.height * 3 / 4}, pacman))
	for n := 0; n < ghosts && !g.house.exists(); n++ {
		starts = append(starts, g.replaceNearest(Point{g.width / 2, 0}, ghostTile(n, ghosts)))
	}
	return starts
}

// placePowerPellets puts them in mirrored pairs: near the corners, then anywhere.
func (g *generator) placePowerPellets(count int) {
	corners := []Point{{0, g.height - 2}, {0, 1}}
	var last Point
	for n := range count {
		target := g.mirror(last)
		switch {
		case n%2 == 1:
		case n/2 < len(corners):
			target = corners[n/2]
		default:
			target = Point{g.random.IntN(g.width / 2), g.random.IntN(g.height)}
		}
		last = g.replaceNearest(target, powerPellet)
	}
}

// replaceNearest puts a tile in place of the pellet nearest to the target.
// There is always one, because validate leaves a pellet to spare.
func (g *generator) replaceNearest(target Point, t tile) Point {
	for radius := 0; ; radius++ {
		for dy := radius; dy >= -radius; dy-- {
			dx := radius - max(dy, -dy)
			for _, p := range [...]Point{{target.X - dx, target.Y + dy}, {target.X + dx, target.Y + dy}} {
				if g.contains(p) && g.at(p) == pellet {
					g.set(p, t)
					return p
				}
			}
		}
	}
}

// clearOpposite mirrors the gap that a start leaves in the pellets, but never
// takes the last pellet.
func (g *generator) clearOpposite(starts []Point) {
	for _, start := range starts {
		if p := g.mirror(start); g.at(p) == pellet {
			if g.set(p, floor); !slices.Contains(g.tiles, pellet) {
				g.set(p, pellet)
			}
		}
	}
}

// openTunnels opens both borders on the corridor rows nearest the middle.
func (g *generator) openTunnels(rows []int, count int) {
	offCentre := func(y int) int { return max(y-g.height/2, g.height/2-y) }
	rows = slices.SortedStableFunc(slices.Values(rows), func(a, b int) int {
		return cmp.Compare(offCentre(a), offCentre(b))
	})
	for _, y := range rows[:count] {
		g.set(Point{0, y}, floor)
		g.set(Point{g.width - 1, y}, floor)
	}
}
