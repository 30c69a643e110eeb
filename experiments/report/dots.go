package report

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	maxDots = 30

	dotRow      = vg.Length(17)
	maxDotLabel = 2 * vg.Inch
	// overDotWidth is the room for a name that stands over its marker.
	overDotWidth = innerWidth - 24
)

// dotChart shows a ranking from the top: a marker and an interval for each
// agent. Names stand to the left or, if one is long, each over its marker.
type dotChart struct {
	measure measure
	ranking []Standing
}

// labelMargin is the room for names to the left, or 0 if they stand over their markers.
func (ch dotChart) labelMargin() (width vg.Length) {
	for _, s := range ch.ranking {
		width = max(width, textWidth(s.labelWithSight())+8)
	}
	if width > maxDotLabel {
		return 0
	}
	return width
}

// rowHeights returns each agent's share of the height, from the top.
func (ch dotChart) rowHeights() []vg.Length {
	heights := slices.Repeat([]vg.Length{dotRow}, len(ch.ranking))
	if ch.labelMargin() == 0 {
		for i, s := range ch.ranking {
			heights[i] += textHeight(s.labelWithSight(), overDotWidth)
		}
	}
	return heights
}

func (ch dotChart) height() vg.Length {
	height := vg.Length(36) // for the axis
	for _, row := range ch.rowHeights() {
		height += row
	}
	return height
}

func (ch dotChart) optimum() *float64 { return ch.measure.optimum(ch.ranking[0].row.task) }

func (ch dotChart) draw(c draw.Canvas) {
	p := newPlot(ch.measure.label, "")
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range ch.ranking {
		e := ch.measure.ofStanding(s)
		low, high = min(low, e.Value), max(high, e.Value)
		if e.HasInterval() {
			low, high = min(low, e.Low), max(high, e.High)
		}
	}
	if optimum := ch.optimum(); optimum != nil {
		low, high = min(low, *optimum), max(high, *optimum)
		p.X.Label.Text += " (dotted: the exact optimum)"
	}
	p.X.Min, p.X.Max = padded(low, high)
	if ch.measure.percent {
		percentAxis(&p.X)
	}
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, 1, plot.ConstantTicks{}
	p.Add(grid(true), ch)
	p.Draw(draw.Crop(c, ch.labelMargin(), 0, 0, 0))
}

// Plot draws the names, the markers and their intervals.
func (ch dotChart) Plot(c draw.Canvas, p *plot.Plot) {
	toX, _ := p.Transforms(&c)
	if optimum := ch.optimum(); optimum != nil {
		c.StrokeLine2(line{kind: optimumLine}.stroke(), toX(*optimum), c.Min.Y, toX(*optimum), c.Max.Y)
	}
	top, beside := c.Max.Y, ch.labelMargin() > 0
	for i, height := range ch.rowHeights() {
		s := ch.ranking[i]
		e, y := ch.measure.ofStanding(s), top-height+dotRow/2
		corner := vg.Point{X: c.Min.X + 4, Y: top - 3}
		if beside {
			corner = vg.Point{X: c.Min.X - textWidth(s.labelWithSight()) - 6, Y: y + lineHeight/2}
		} else {
			c.StrokeLine2(gridLine(), c.Min.X, top, c.Max.X, top)
		}
		drawText(c, corner, s.labelWithSight(), overDotWidth)
		if e.HasInterval() {
			c.StrokeLine2(draw.LineStyle{Color: faded(hue(s.row.order), 150), Width: 3}, toX(e.Low), y, toX(e.High), y)
		}
		c.DrawGlyphNoClip(marker(s.row.order), vg.Point{X: toX(e.Value), Y: y})
		top -= height
	}
}
