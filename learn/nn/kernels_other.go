//go:build !(amd64 || arm64) || purego

package nn

func multiplyTile(c, a, b []float32, t *tile)          { multiplyTileGo(c, a, b, t) }
func gather(y, matrix []float32, features []Feature)   { gatherGo(y, matrix, features) }
func scatter(y, matrix []float32, features []Feature)  { scatterGo(y, matrix, features) }
func keepWherePositive(y, x []float32)                 { keepWherePositiveGo(y, x) }
func sumSquares(sums *[lanes]float32, x []float32)     { sumSquaresGo(sums, x) }
func adam(w, m, v, gradient []float32, f *adamFactors) { adamGo(w, m, v, gradient, f) }
