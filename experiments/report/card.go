package report

import (
	"math"
	"net/url"
	"path"
	"strings"
)

const scoreBars = 32

// A card shows how one agent's games on one task went.
type card struct {
	Standing
	Label       string
	Games       int
	Bars        []bar
	Low, High   int // the scores at the ends of the bars, the same on every card
	Best, Worst game
	HeatMaps    []heatMap
	Killers     []killer
}

// bar is a histogram's bar, in hundredths of the tallest.
type bar struct {
	X           int
	Height, Won float64
}

type game struct {
	Episode
	Link string
}

func cards(ranking []Standing) ([]card, error) {
	low, high := math.MaxInt, math.MinInt
	var all []card
	for _, s := range ranking {
		if best, worst, ok := s.row.Extremes(); ok {
			low, high = min(low, worst.Score), max(high, best.Score)
			all = append(all, card{
				Standing: s, Label: s.label(), Games: s.row.scores.games, Killers: s.row.killers(),
				Best: game{best, relativeLink(s.row.bestReplay)}, Worst: game{worst, relativeLink(s.row.worstReplay)},
			})
		}
	}
	for i := range all {
		c := &all[i]
		c.Low, c.High, c.Bars = low, high, bars(c.row.scores.rebin(low, high, scoreBars))
		var err error
		if c.HeatMaps, err = c.row.heatMaps(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func bars(bins []bin) []bar {
	var tallest int64
	for _, b := range bins {
		tallest = max(tallest, b.games)
	}
	var all []bar
	for x, b := range bins {
		if b.games > 0 {
			height := max(100*float64(b.games)/float64(tallest), 3) // one rare death stays visible
			all = append(all, bar{X: x, Height: height, Won: height * float64(b.wins) / float64(b.games)})
		}
	}
	return all
}

// relativeLink turns a file's path into a link that can lead nowhere but to a file.
func relativeLink(file string) string {
	if file == "" {
		return ""
	}
	return "./" + (&url.URL{Path: strings.TrimLeft(path.Clean(file), "/")}).EscapedPath()
}
