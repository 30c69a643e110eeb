package report

import (
	"bytes"
	"fmt"
	"image/png"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/stats"
)

const plotDPI = 144

// A figure is a plot that goes into the page and into files of its own.
type figure struct {
	File    string // without folder and extension
	Title   string
	Caption string
	chart   chart
	SVG     []byte // once drawn
}

type chart interface {
	height() vg.Length
	draw(draw.Canvas)
}

// titleGap lies between the title and the chart.
const titleGap = 8

func (f *figure) height() vg.Length {
	return 2*plotMargin + textHeight(f.Title, innerWidth) + titleGap + f.chart.height()
}

func (f *figure) drawOn(canvas vg.CanvasSizer) {
	c := draw.Crop(draw.New(canvas), plotMargin, -plotMargin, plotMargin, -plotMargin)
	title := drawText(c, vg.Point{X: c.Min.X, Y: c.Max.Y}, f.Title, innerWidth)
	f.chart.draw(draw.Crop(c, 0, 0, 0, -title-titleGap))
}

func (f *figure) svg() ([]byte, error) {
	canvas := vgsvg.New(plotWidth, f.height())
	canvas.SetColor(rgb(0xFFFFFF))
	canvas.Fill(draw.New(canvas).Path())
	f.drawOn(canvas)
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	return fitText(out.Bytes()), err
}

func (f *figure) png() ([]byte, error) {
	canvas := vgimg.NewWith(vgimg.UseWH(plotWidth, f.height()), vgimg.UseDPI(plotDPI))
	f.drawOn(bitmapLetters{canvas})
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas.Image())
	return out.Bytes(), err
}

// A measure is one of the two things that plots show of an agent.
type measure struct {
	file, label string
	percent     bool
	ofStanding  func(Standing) stats.Estimate
	ofCurve     func(CurvePoint) float64
}

func measures() []measure {
	return []measure{
		{"score", "mean score", false, func(s Standing) stats.Estimate { return s.Score }, func(p CurvePoint) float64 { return p.MeanScore }},
		{"wins", "win rate", true, func(s Standing) stats.Estimate { return s.WinRate }, func(p CurvePoint) float64 { return p.WinRate }},
	}
}

func (m measure) optimum(task *Task) *float64 {
	if m.percent {
		return nil
	}
	return task.Optimum
}

func (m measure) fileName(plot string, task *Task) string {
	return plot + "_" + m.file + "_" + escape.FileName(task.Name)
}

// withOptimum adds the task's optimum to the lines, where it is known.
func (m measure) withOptimum(lines []line, task *Task) []line {
	if optimum := m.optimum(task); optimum != nil {
		return append([]line{{label: "exact optimum", kind: optimumLine, points: []point{{Estimate: stats.Point(*optimum)}}}}, lines...)
	}
	return lines
}

// firstOf keeps the first few, and returns a sentence for the caption if that
// is not all.
func firstOf[T any](all []T, few int, noun string) ([]T, string) {
	if len(all) <= few {
		return all, ""
	}
	return all[:few], fmt.Sprintf(" Only %d of the %d %s are drawn.", few, len(all), noun)
}

func rankingFigures(ranking []Standing) []*figure {
	shown, cut := firstOf(withRuns(ranking), maxDots, "agents")
	if len(shown) == 0 {
		return nil
	}
	var figures []*figure
	for _, m := range measures() {
		figures = append(figures, &figure{
			File: m.fileName("ranking", shown[0].row.task), Title: "Ranking on " + shown[0].row.task.Name + ": " + m.label,
			Caption: "The " + m.label + " with its 95% interval, as in the table." + cut,
			chart:   dotChart{measure: m, ranking: shown},
		})
	}
	return figures
}

// profileFigure draws the performance profiles of agents that have scaled scores.
func profileFigure(agents []scaledAgent) *figure {
	const steps = 50
	agents, cut := firstOf(agents, maxLines, "agents")
	ch := lineChart{x: "scaled score", y: "share of runs above it", percent: true, listed: true}
	for _, s := range agents {
		l := line{label: s.agent.Name, style: s.order}
		for i := range steps + 1 {
			threshold := float64(i) / steps
			l.points = append(l.points, point{threshold, shareAbove(s.scores, threshold)})
		}
		ch.lines = append(ch.lines, l)
	}
	return &figure{
		File: "profiles", Title: "Performance profiles", chart: ch,
		Caption: scaleNote + " A line that stays above another is better at every threshold. Bands, from 5 runs: pointwise 95% Wilson intervals over runs." + cut,
	}
}
