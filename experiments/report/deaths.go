package report

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// heatMap shows where one agent died on one maze, a pixel a cell.
type heatMap struct {
	Maze          string // empty when the task has just one
	Width, Height int
	PNG           []byte
	Deaths, Most  int
	Block         int // the side of the squares in which deaths are counted
	Deadliest     mazes.Point
}

// killer is one ghost's part in an agent's deaths.
type killer struct {
	Ghost  string
	Deaths int
	Share  float64
}

// heatPalette holds the floor, the wall, then ever darker reds, which also read
// in grey. The style sheet draws the key with the same colours.
func heatPalette() color.Palette {
	return color.Palette{rgb(0xFFFFFF), rgb(0xC9D3E3), rgb(0xFEE391), rgb(0xFEC44F), rgb(0xFE9929), rgb(0xE8590C), rgb(0xB32406), rgb(0x5E0A04)}
}

const (
	wallShade = 1
	heatSteps = 6

	// One cell of a maze wider than maxHeatCells would be a speck, so its deaths
	// are counted in blocks, about heatBlocks across.
	maxHeatCells = 36
	heatBlocks   = 24
)

func (r *Row) heatMaps() ([]heatMap, error) {
	if r.task.Set != nil {
		return nil, nil
	}
	byMaze := make([]map[mazes.Cell]int, len(r.task.Mazes))
	for death, n := range r.deaths {
		// A maze that serves as several levels gets one map.
		i := slices.Index(r.task.Mazes, r.task.Mazes[death.Maze])
		if byMaze[i] == nil {
			byMaze[i] = map[mazes.Cell]int{}
		}
		byMaze[i][death.Cell] += n
	}
	var all []heatMap
	for i, deaths := range byMaze {
		if deaths == nil {
			continue
		}
		h, err := newHeatMap(r.task.Mazes[i], deaths)
		if err != nil {
			return nil, err
		}
		if len(byMaze) > 1 {
			h.Maze = r.task.Mazes[i].Name()
		}
		all = append(all, h)
	}
	return all, nil
}

func newHeatMap(maze *mazes.Maze, deaths map[mazes.Cell]int) (heatMap, error) {
	h := heatMap{Width: maze.Width(), Height: maze.Height()}
	h.Block = 1
	if side := max(h.Width, h.Height); side > maxHeatCells {
		h.Block = (side + heatBlocks - 1) / heatBlocks
	}
	byBlock := map[image.Point]int{}
	for _, cell := range slices.Sorted(maps.Keys(deaths)) {
		p := maze.Point(cell)
		byBlock[image.Pt(p.X-p.X%h.Block, p.Y-p.Y%h.Block)] += deaths[cell]
		h.Deaths += deaths[cell]
		if deaths[cell] > h.Most {
			h.Most, h.Deadliest = deaths[cell], maze.Point(cell)
		}
	}
	picture := image.NewPaletted(image.Rect(0, 0, h.Width, h.Height), heatPalette())
	for i := range picture.Pix {
		picture.Pix[i] = wallShade
	}
	for cell := range mazes.Cell(maze.Cells()) {
		p := maze.Point(cell)
		picture.SetColorIndex(p.X, p.Y, 0)
	}
	most := slices.Max(slices.Collect(maps.Values(byBlock)))
	for corner, n := range byBlock {
		// The square root keeps rare deaths visible beside one deadly corner.
		shade := wallShade + uint8(math.Ceil(heatSteps*math.Sqrt(float64(n)/float64(most))))
		for i := range h.Block * h.Block {
			picture.SetColorIndex(corner.X+i%h.Block, corner.Y+i/h.Block, shade)
		}
	}
	var out bytes.Buffer
	err := png.Encode(&out, picture)
	h.PNG = out.Bytes()
	return h, err
}

// killers lists the ghosts that caught the agent, the deadliest first.
func (r *Row) killers() []killer {
	var byGhost [mazes.MaxGhosts]int
	total := 0
	for death, n := range r.deaths {
		byGhost[death.Ghost] += n
		total += n
	}
	var all []killer
	for ghost, n := range byGhost {
		if n > 0 {
			all = append(all, killer{Ghost: r.task.ghostName(ghost), Deaths: n, Share: float64(n) / float64(total)})
		}
	}
	slices.SortStableFunc(all, func(a, b killer) int { return cmp.Compare(b.Deaths, a.Deaths) })
	return all
}

// ghostName gains the ghost's number where several share a name.
func (t *Task) ghostName(ghost int) string {
	if ghost >= len(t.Ghosts) || t.Ghosts[ghost] == "" {
		return fmt.Sprintf("ghost %d", ghost+1)
	}
	name := t.Ghosts[ghost]
	if slices.Contains(t.Ghosts[:ghost], name) || slices.Contains(t.Ghosts[ghost+1:], name) {
		return fmt.Sprintf("%s %d", name, ghost+1)
	}
	return name
}
