package report

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/pacrl/pacrl/experiments/stats"
)

// maxLines is the most agents or weights that one plot shows.
const maxLines = 12

// A line is a curve with its band, or a level across the whole plot.
type line struct {
	label  string
	style  int // picks the hue and the marker
	points []point
	kind   lineKind
	dashed bool
}

// point is an estimate at a place on a plot's horizontal axis.
type point struct {
	x float64
	stats.Estimate
}

type lineKind int

const (
	curveLine lineKind = iota
	levelLine
	optimumLine
)

// lineChart shows curves and levels against one horizontal axis.
type lineChart struct {
	x, y           string
	lines          []line
	xTicks, yTicks []plot.Tick // nil for round numbers
	percent        bool        // the values are shares, shown from 0 to 100
	errorBars      bool        // intervals as bars at each point, not bands
	listed         bool        // labels in the margin go in order from the top, not where the lines end
}

func (ch lineChart) height() vg.Length {
	_, legend := ch.labelRoom()
	return plotHeight + legend
}

func (ch lineChart) draw(c draw.Canvas) {
	p := newPlot(ch.x, ch.y)
	ch.setAxes(p)
	p.Add(grid(false), ch)
	margin, legend := ch.labelRoom()
	p.Draw(draw.Crop(c, 0, -margin, legend, 0))
	if legend > 0 {
		ch.drawLegend(c, legend)
	}
}

func (ch lineChart) setAxes(p *plot.Plot) {
	left, right, low, high := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, l := range ch.lines {
		for _, pt := range l.points {
			if l.kind == curveLine {
				left, right = min(left, pt.x), max(right, pt.x)
			}
			low, high = min(low, pt.Value), max(high, pt.Value)
		}
	}
	// One wide band from few runs must not flatten every line.
	floor, ceiling := low-(high-low)/4, high+(high-low)/4
	for _, l := range ch.lines {
		for _, pt := range l.points {
			if pt.HasInterval() {
				low, high = min(low, max(pt.Low, floor)), max(high, min(pt.High, ceiling))
			}
		}
	}
	for _, tick := range ch.xTicks {
		left, right = min(left, tick.Value), max(right, tick.Value)
	}
	p.X.Min, p.X.Max = left, right
	if ch.errorBars || left == right {
		p.X.Min, p.X.Max = padded(left, right)
	}
	if ch.xTicks != nil {
		p.X.Tick.Marker = plot.ConstantTicks(ch.xTicks)
	}
	p.Y.Min, p.Y.Max = padded(low, high)
	switch {
	case ch.percent:
		percentAxis(&p.Y)
	case ch.yTicks != nil:
		p.Y.Tick.Marker = plot.ConstantTicks(ch.yTicks)
	}
}

func percentAxis(axis *plot.Axis) {
	axis.Min, axis.Max = padded(0, 1)
	axis.Tick.Marker = plot.ConstantTicks{
		{Value: 0, Label: "0%"}, {Value: 0.25, Label: "25%"}, {Value: 0.5, Label: "50%"}, {Value: 0.75, Label: "75%"}, {Value: 1, Label: "100%"},
	}
}

func gridLine() draw.LineStyle { return draw.LineStyle{Color: rgb(0xE6E6E6), Width: 0.5} }

func grid(vertical bool) *plotter.Grid {
	if vertical {
		return &plotter.Grid{Vertical: gridLine()}
	}
	return &plotter.Grid{Horizontal: gridLine()}
}

// Plot draws the bands, the lines over them, and the labels.
func (ch lineChart) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	at := func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(min(max(y, p.Y.Min), p.Y.Max))} }
	for _, l := range ch.lines {
		if l.kind == curveLine {
			ch.drawIntervals(c, l, at)
		}
	}
	margin, _ := ch.labelRoom()
	ends := make([]vg.Point, len(ch.lines))
	for i, l := range ch.lines {
		var path []vg.Point
		for _, pt := range l.points {
			path = append(path, at(pt.x, pt.Value))
		}
		if l.kind != curveLine {
			path = []vg.Point{{X: c.Min.X, Y: path[0].Y}, {X: c.Max.X, Y: path[0].Y}}
		}
		c.StrokeLines(l.stroke(), path)
		ends[i] = path[len(path)-1]
		if l.kind == levelLine && margin == 0 {
			// With its name in the legend, a level would have only its colour to go by.
			x := c.Min.X + c.Size().X*vg.Length(i+1)/vg.Length(len(ch.lines)+1)
			c.DrawGlyphNoClip(marker(l.style), vg.Point{X: x, Y: path[0].Y})
		}
		if l.kind == curveLine {
			// Markers are staggered, so that lines on top of each other all show.
			every := 1
			if !ch.errorBars {
				every = (len(path) + 5) / 6
			}
			for k := (3 * i) % every; k < len(path); k += every {
				c.DrawGlyphNoClip(marker(l.style), path[k])
			}
		}
	}
	if margin > 0 {
		ch.drawMarginLabels(c, ends)
	}
}

func (ch lineChart) drawIntervals(c draw.Canvas, l line, at func(x, y float64) vg.Point) {
	var lower, upper []vg.Point
	for _, pt := range l.points {
		if pt.HasInterval() {
			lower, upper = append(lower, at(pt.x, pt.Low)), append(upper, at(pt.x, pt.High))
		}
	}
	if ch.errorBars {
		for i := range lower {
			c.StrokeLines(draw.LineStyle{Color: hue(l.style), Width: 0.9}, []vg.Point{lower[i], upper[i]})
		}
		return
	}
	slices.Reverse(upper)
	c.FillPolygon(faded(hue(l.style), 36), append(lower, upper...))
}

func (l line) last() float64 { return l.points[len(l.points)-1].Value }

func (l line) stroke() draw.LineStyle {
	switch l.kind {
	case levelLine:
		return draw.LineStyle{Color: hue(l.style), Width: 1, Dashes: []vg.Length{5, 3}}
	case optimumLine:
		return draw.LineStyle{Color: rgb(0), Width: 1.2, Dashes: []vg.Length{1.2, 2}}
	}
	if l.dashed {
		return draw.LineStyle{Color: hue(l.style), Width: 1.2, Dashes: []vg.Length{4, 3}}
	}
	return draw.LineStyle{Color: hue(l.style), Width: 1.6}
}
