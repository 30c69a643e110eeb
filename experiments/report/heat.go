package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	maxHeatColumns = 8
	maxHeatLabel   = 1.5 * vg.Inch
	heatPadding    = 4
)

// heatChart is a table whose cells are coloured from the lowest value to the highest.
type heatChart struct {
	rows, columns []string
	// values and texts go row by row. A NaN leaves its cell blank.
	values []float64
	texts  []string
}

// widths returns the room for the rows' names, and for a cell.
func (ch heatChart) widths() (label, cell vg.Length) {
	for _, name := range ch.rows {
		label = max(label, min(textWidth(name)+1, maxHeatLabel))
	}
	return label, (innerWidth - label - 2*heatPadding) / vg.Length(len(ch.columns))
}

// heights returns that of the heading, and then of each row.
func (ch heatChart) heights() []vg.Length {
	label, cell := ch.widths()
	heights := []vg.Length{0}
	for _, name := range ch.columns {
		heights[0] = max(heights[0], textHeight(name, cell-heatPadding)+heatPadding)
	}
	for _, name := range ch.rows {
		heights = append(heights, textHeight(name, label)+2*heatPadding)
	}
	return heights
}

func (ch heatChart) height() (total vg.Length) {
	for _, height := range ch.heights() {
		total += height
	}
	return total
}

func (ch heatChart) draw(c draw.Canvas) {
	label, cell := ch.widths()
	heights, left := ch.heights(), c.Min.X+label+2*heatPadding
	centred := textStyle()
	centred.XAlign = draw.XCenter
	for j, name := range ch.columns {
		for k, line := range textLines(name, cell-heatPadding) {
			c.FillText(centred, vg.Point{X: left + (vg.Length(j)+0.5)*cell, Y: c.Max.Y - (vg.Length(k)+0.5)*lineHeight}, line)
		}
	}
	top := c.Max.Y - heights[0]
	for i, height := range heights[1:] {
		drawText(c, vg.Point{X: c.Min.X, Y: top - heatPadding}, ch.rows[i], label)
		for j := range ch.columns {
			at, x := i*len(ch.columns)+j, left+vg.Length(j)*cell
			c.SetColor(ch.colour(ch.values[at]))
			c.Fill(vg.Rectangle{Min: vg.Point{X: x + 0.5, Y: top - height + 0.5}, Max: vg.Point{X: x + cell - 0.5, Y: top - 0.5}}.Path())
			c.FillText(centred, vg.Point{X: x + cell/2, Y: top - height/2 + 1}, ch.texts[at])
		}
		top -= height
	}
}

// colour goes from cream to an orange on which dark text can still be read.
func (ch heatChart) colour(value float64) color.Color {
	if math.IsNaN(value) {
		return color.White
	}
	low, high := value, value
	for _, other := range ch.values {
		if !math.IsNaN(other) {
			low, high = min(low, other), max(high, other)
		}
	}
	share := 0.0
	if high > low {
		share = (value - low) / (high - low)
	}
	from, to := rgb(0xFFF6E0), rgb(0xF0742A)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}
