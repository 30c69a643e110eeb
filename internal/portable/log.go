// Package portable has arithmetic that gives the same bits on every processor,
// which the functions of package math do not promise.
package portable

import "math"

// Log returns the natural logarithm of x, to within a few units in the last
// place. Its special cases are those of [math.Log].
func Log(x float64) float64 {
	if !(x > 0 && x <= math.MaxFloat64) {
		return math.Log(x) // NaN or an infinity
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	// ln f = 2 (z + z³/3 + z⁵/5 + ...), and |z| < 0.18, so eleven terms are enough.
	// Each product is rounded by a conversion, so that none is fused with a sum.
	z := (fraction - 1) / (fraction + 1)
	series := 0.0
	for odd := 21.0; odd > 0; odd -= 2 {
		series = float64(series*z*z) + 1/odd
	}
	return float64(float64(exponent)*math.Ln2) + float64(2*z*series)
}
