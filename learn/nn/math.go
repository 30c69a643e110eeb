package nn

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/internal/portable"
)

// Exp returns e^x, to within a few units in the last place, with the same bits
// on every processor. Its special cases are those of [math.Exp].
func Exp(x float64) float64 {
	if !(math.Abs(x) < 750) {
		return math.Exp(x) // NaN, 0 or infinity
	}
	// e^x = 2^k e^r with |r| < 0.35. ln 2 comes in two parts, so that k times the first is exact.
	const ln2High = 0x1.62e42fefp-1
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(k*ln2High) - float64(k*(math.Ln2-ln2High))
	series := 0.0
	for _, coefficient := range &expSeries {
		series = float64(series*r) + coefficient
	}
	return math.Ldexp(series, int(k))
}

// expSeries has the Taylor coefficients 1/n!, from n = 13 down to 0.
var expSeries = [...]float64{
	1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040,
	1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
}

// Log returns ln x, to within a few units in the last place, with the same bits
// on every processor. Its special cases are those of [math.Log].
func Log(x float64) float64 { return portable.Log(x) }

// Softmax fills p with exp(logit) / Σ exp(logit), and logP with ln p. All three
// must have one length, above 0.
func Softmax(p, logP, logits []float32) {
	largest, sum := slices.Max(logits), float32(0)
	for i, logit := range logits {
		p[i] = float32(Exp(float64(logit - largest)))
		sum += p[i]
	}
	logSum := float32(Log(float64(sum)))
	for i, logit := range logits {
		p[i], logP[i] = p[i]/sum, logit-largest-logSum
	}
}
