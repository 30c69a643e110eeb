package report

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const maxDots = 30

// dotChart shows a ranking from the top: a marker and an interval for each agent.
type dotChart struct {
	title   string
	measure measure
	ranking []Standing
}

func (ch dotChart) height() vg.Length { return 68 + 17*vg.Length(len(ch.ranking)) }

func (ch dotChart) optimum() *float64 { return ch.measure.optimum(ch.ranking[0].row.task) }

func (ch dotChart) draw(c draw.Canvas) {
	p := newPlot(ch.title, ch.measure.label, "")
	var names plot.ConstantTicks
	low, high := math.Inf(1), math.Inf(-1)
	for i, s := range ch.ranking {
		names = append(names, plot.Tick{Value: float64(-i), Label: shorten(withSight(s.row.agent), 1.25*maxLabel)})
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
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0.4-float64(len(names)), 0.6, names
	p.Add(grid(true), ch)
	p.Draw(c)
}

// Plot draws the markers and their intervals.
func (ch dotChart) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	if optimum := ch.optimum(); optimum != nil {
		c.StrokeLine2(line{kind: optimumLine}.stroke(), toX(*optimum), c.Min.Y, toX(*optimum), c.Max.Y)
	}
	for i, s := range ch.ranking {
		e, y := ch.measure.ofStanding(s), toY(float64(-i))
		if e.HasInterval() {
			c.StrokeLine2(draw.LineStyle{Color: faded(hue(s.row.order), 150), Width: 3}, toX(e.Low), y, toX(e.High), y)
		}
		c.DrawGlyphNoClip(marker(s.row.order), vg.Point{X: toX(e.Value), Y: y})
	}
}
