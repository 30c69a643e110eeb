package nn

import "math"

// These are the plain Go twins of the kernels. They define the bits that the
// assembly must give. Every slice of columns has a length that is a positive
// multiple of lanes, and callers check the bounds, since the assembly does not.

const tileRows = 4

// tile picks the rows of a matrix product that are computed together.
type tile struct {
	a, c         [tileRows]int // where each row starts
	depth, width int           // the rows and columns of b
	aStep        int           // from one column of a to the next
}

// multiplyTileGo adds a·b to the tile's rows of c.
func multiplyTileGo(c, a, b []float32, t *tile) {
	for r := range tileRows {
		if r > 0 && t.c[r] == t.c[r-1] {
			break
		}
		for k := range t.depth {
			addScaled(c[t.c[r]:][:t.width], a[t.a[r]+k*t.aStep], b[k*t.width:])
		}
	}
}

// gatherGo adds to y each feature's row of the matrix, times its value.
func gatherGo(y, matrix []float32, features []Feature) {
	for _, f := range features {
		addScaled(y, f.Value, matrix[int(f.Index)*len(y):])
	}
}

// scatterGo adds y, times each feature's value, to that feature's row of the matrix.
func scatterGo(y, matrix []float32, features []Feature) {
	for _, f := range features {
		addScaled(matrix[int(f.Index)*len(y):][:len(y)], f.Value, y)
	}
}

func addScaled(y []float32, scale float32, x []float32) {
	for j, xj := range x[:len(y)] {
		y[j] += float32(scale * xj)
	}
}

// keepWherePositiveGo zeroes y wherever x is not positive. With y = x it is
// ReLU, and with a gradient for y it is ReLU's backward pass.
func keepWherePositiveGo(y, x []float32) {
	for j := range y {
		if !(x[j] > 0) {
			y[j] = 0
		}
	}
}

// sumSquaresGo adds the square of each x[j] to sums[j%lanes].
func sumSquaresGo(sums *[lanes]float32, x []float32) {
	for j, xj := range x {
		sums[j%lanes] += float32(xj * xj)
	}
}

// adamFactors are the constants of one Adam step.
type adamFactors struct {
	clip                 float32 // scales the gradient
	beta1, oneMinusBeta1 float32
	beta2, oneMinusBeta2 float32
	rate, epsilon        float32
	// tiny is added and taken away again, which rounds a fading moment to 0
	// before it becomes denormal. Some processors are very slow on those.
	tiny float32
}

// adamGo updates the weights w and the moments m and v from the gradient.
func adamGo(w, m, v, gradient []float32, f *adamFactors) {
	for j := range w {
		g := float32(gradient[j] * f.clip)
		m[j] = float32(f.beta1*m[j]) + float32(f.oneMinusBeta1*g) + f.tiny - f.tiny
		v[j] = float32(f.beta2*v[j]) + float32(f.oneMinusBeta2*float32(g*g)) + f.tiny - f.tiny
		w[j] -= float32(f.rate*m[j]) / (float32(math.Sqrt(float64(v[j]))) + f.epsilon)
	}
}
