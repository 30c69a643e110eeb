package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/pacrl/pacrl/experiments/stats"
)

// unknown stands for a figure that the data do not give.
const unknown = "n/a"

func decimals(x float64, places int) string {
	if math.IsNaN(x) {
		return unknown
	}
	text := strconv.FormatFloat(x, 'f', places, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func tenths(x float64) string     { return decimals(x, 1) }
func hundredths(x float64) string { return decimals(x, 2) }

// percent never rounds to 0% or 100%, which would hide a rare win or loss.
func percent(share float64) string {
	switch {
	case math.IsNaN(share):
		return unknown
	case share > 0 && share < 0.001:
		share = 0.001
	case share > 0.999 && share < 1:
		share = 0.999
	}
	return tenths(100*share) + "%"
}

func interval(e stats.Estimate, format func(float64) string) string {
	if !e.HasInterval() {
		return unknown
	}
	return fmt.Sprintf("[%s, %s]", format(e.Low), format(e.High))
}

func withInterval(e stats.Estimate, format func(float64) string) string {
	if !e.HasInterval() {
		return format(e.Value)
	}
	return format(e.Value) + " " + interval(e, format)
}

func pValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return decimals(p, 3)
}

// milliseconds gives the time of a move with two significant digits or more, and no exponent.
func milliseconds(spent time.Duration, moves int64) string {
	if moves <= 0 || spent <= 0 {
		return unknown
	}
	ms := spent.Seconds() * 1000 / float64(moves)
	return decimals(ms, min(max(1-int(math.Floor(math.Log10(ms))), 0), 6))
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
