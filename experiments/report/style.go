package report

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	plotWidth  = 5.5 * vg.Inch
	plotHeight = 3.1 * vg.Inch // of a line chart, without its title and legend
	plotMargin = 6
	innerWidth = plotWidth - 2*plotMargin
)

// hue returns colours of the Okabe-Ito and Tol schemes, which colour-blind
// readers can tell apart. No plot relies on them alone.
func hue(i int) color.NRGBA {
	hues := [...]uint32{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x332288, 0x56B4E9, 0x882255, 0x999933, 0x666666}
	return rgb(hues[i%len(hues)])
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// marker has seven shapes against ten hues, so that pairs rarely repeat.
func marker(i int) draw.GlyphStyle {
	shapes := [...]polygon{{16, 0, 1, false}, {4, 45, 1.25, false}, {3, 90, 1.4, false}, {4, 0, 1.3, false}, {3, 270, 1.4, false}, {16, 0, 1, true}, {4, 45, 1.2, true}}
	return draw.GlyphStyle{Color: hue(i), Radius: 3, Shape: shapes[i%len(shapes)]}
}

// polygon is a regular marker, filled or hollow.
type polygon struct {
	corners       int
	degrees, size float64
	hollow        bool
}

func (p polygon) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	fill := func(paint color.Color, radius vg.Length) {
		corners := make([]vg.Point, p.corners)
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * (p.degrees/360 + float64(i)/float64(p.corners)))
			corners[i] = at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius * vg.Length(p.size)))
		}
		c.FillPolygon(paint, corners)
	}
	fill(style.Color, style.Radius)
	if p.hollow {
		fill(color.White, 0.55*style.Radius)
	}
}

func newPlot(x, y string) *plot.Plot {
	p := plot.New()
	sans := textStyle().Font
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans, sans
		axis.Label.Padding, axis.Padding, axis.Tick.Length = 4, 0, 4
		axis.Color, axis.Tick.Color = rgb(0x888888), rgb(0x888888)
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
	}
	return p
}

// roundTicks marks multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) []plot.Tick {
	const most = 6
	step := math.Pow10(int(math.Floor(math.Log10((high - low) / most))))
	for _, times := range []float64{1, 2, 5, 10} {
		if (high-low)/(step*times) <= most {
			step *= times
			break
		}
	}
	var ticks []plot.Tick
	for i := range most + 1 {
		if value := (math.Ceil(low/step) + float64(i)) * step; value <= high {
			ticks = append(ticks, tick(value, high))
		}
	}
	return ticks
}

// tick labels a value on an axis that ends at high.
func tick(value, high float64) plot.Tick {
	if value != 0 && high >= 1e6 && high < 1e12 { // training steps, which would run into each other
		return plot.Tick{Value: value, Label: strconv.FormatFloat(value/1e6, 'g', 7, 64) + "M"}
	}
	return plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', 7, 64)}
}

// padded widens the range of an axis by a margin, so that it is never empty.
func padded(low, high float64) (float64, float64) {
	margin := 0.04 * (high - low)
	if size := max(math.Abs(low), math.Abs(high)); margin <= 1e-7*size {
		margin = max(0.1*size, 1)
	}
	return low - margin, high + margin
}
