//go:build (amd64 || arm64) && !purego

package nn

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Every arm64 processor has NEON.
var hasVectors = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2

//go:noescape
func multiplyTileVector(c, a, b []float32, t *tile)

//go:noescape
func gatherVector(y, matrix []float32, features []Feature)

//go:noescape
func scatterVector(y, matrix []float32, features []Feature)

//go:noescape
func keepWherePositiveVector(y, x []float32)

//go:noescape
func sumSquaresVector(sums *[lanes]float32, x []float32)

//go:noescape
func adamVector(w, m, v, gradient []float32, f *adamFactors)

func multiplyTile(c, a, b []float32, t *tile) {
	if hasVectors {
		multiplyTileVector(c, a, b, t)
	} else {
		multiplyTileGo(c, a, b, t)
	}
}

func gather(y, matrix []float32, features []Feature) {
	if hasVectors && len(features) > 0 {
		gatherVector(y, matrix, features)
	} else {
		gatherGo(y, matrix, features)
	}
}

func scatter(y, matrix []float32, features []Feature) {
	if hasVectors && len(features) > 0 {
		scatterVector(y, matrix, features)
	} else {
		scatterGo(y, matrix, features)
	}
}

func keepWherePositive(y, x []float32) {
	if hasVectors && len(y) > 0 {
		keepWherePositiveVector(y, x)
	} else {
		keepWherePositiveGo(y, x)
	}
}

func sumSquares(sums *[lanes]float32, x []float32) {
	if hasVectors {
		sumSquaresVector(sums, x)
	} else {
		sumSquaresGo(sums, x)
	}
}

func adam(w, m, v, gradient []float32, f *adamFactors) {
	if hasVectors {
		adamVector(w, m, v, gradient, f)
	} else {
		adamGo(w, m, v, gradient, f)
	}
}
