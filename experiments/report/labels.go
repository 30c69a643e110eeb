package report

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A line chart names its lines in the right margin or, if a name is too long
// for that, in a legend below.

const (
	maxLabel    = 1.6 * vg.Inch
	labelIndent = vg.Length(30) // holds a sample of the line
	legendWidth = innerWidth - labelIndent
)

// labelRoom returns the width of the margin or the height of the legend; the other is 0.
func (ch lineChart) labelRoom() (margin, legend vg.Length) {
	for _, l := range ch.lines {
		margin = max(margin, textWidth(l.label))
		legend += textHeight(l.label, legendWidth)
	}
	if margin > maxLabel {
		return 0, legend + lineHeight/2
	}
	return margin + labelIndent, 0
}

// drawLabel draws a sample of the line and its name, with the middle of the first row at a point.
func (l line) drawLabel(c draw.Canvas, at vg.Point, marked bool) (height vg.Length) {
	c.StrokeLine2(l.stroke(), at.X+14, at.Y, at.X+labelIndent-3, at.Y)
	if marked {
		c.DrawGlyphNoClip(marker(l.style), vg.Point{X: at.X + 20.5, Y: at.Y})
	}
	return drawText(c, vg.Point{X: at.X + labelIndent, Y: at.Y + lineHeight/2}, l.label, legendWidth)
}

func (ch lineChart) drawLegend(c draw.Canvas, height vg.Length) {
	at := vg.Point{X: c.Min.X, Y: c.Min.Y + height - lineHeight}
	for _, l := range ch.lines {
		at.Y -= l.drawLabel(c, at, l.kind != optimumLine)
	}
}

func (ch lineChart) drawMarginLabels(c draw.Canvas, ends []vg.Point) {
	heights := make([]vg.Length, len(ends))
	for i, end := range ends {
		heights[i] = end.Y
		if ch.listed {
			heights[i] = c.Max.Y
		}
	}
	for i, y := range spreadOut(heights, c.Min.Y, c.Max.Y) {
		l, x := ch.lines[i], c.Max.X
		l.drawLabel(c, vg.Point{X: x, Y: y}, l.kind == curveLine)
		if ends[i].X > x-1 && !ch.listed {
			// The leader line stays in the margin: inside the plot it would look like data.
			c.StrokeLine2(draw.LineStyle{Color: l.stroke().Color, Width: 0.4}, x+1, ends[i].Y, x+14, y)
		}
	}
}

// spreadOut moves labels apart until none overlaps, keeping their order.
func spreadOut(heights []vg.Length, bottom, top vg.Length) []vg.Length {
	order := make([]int, len(heights))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(heights[b], heights[a]) })
	for _, i := range order {
		heights[i] = min(heights[i], top)
		top = heights[i] - lineHeight
	}
	for _, i := range slices.Backward(order) {
		heights[i] = max(heights[i], bottom)
		bottom = heights[i] + lineHeight
	}
	return heights
}
