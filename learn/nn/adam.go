package nn

import (
	"errors"
	"math"
)

// ErrDiverged is the error of a step whose gradient is not finite.
var ErrDiverged = errors.New("training diverged: the gradient is not finite")

// Adam is the optimiser of Kingma and Ba (2015), with β1 = 0.9, β2 = 0.999 and
// ε = 1e-5. The zero value is ready, and serves one network. Its fields are
// all its state, for checkpoints.
type Adam struct {
	// M and V are running means of the gradient and of its square.
	M, V []float32
	// Beta1Power and Beta2Power are β^t after t steps.
	Beta1Power, Beta2Power float64
}

// Step moves the weights against the sum of the passes' gradients:
//
//	w ← w - rate · m̂ / (√v̂ + ε)
//
// A gradient longer than maxNorm is first scaled down to it, unless maxNorm is 0.
// Step returns the norm before that, and leaves the sum in the first pass's gradient.
func (a *Adam) Step(n *Network, rate, maxNorm float64, pass *Pass, more ...*Pass) (norm float64, err error) {
	const beta1, beta2, epsilon = 0.9, 0.999, 1e-5
	n.mustMatch(pass.net)
	gradient := pass.Gradient().all
	for _, other := range more {
		n.mustMatch(other.net)
		add(gradient, other.Gradient().all)
	}
	if norm = length(gradient); !(norm <= math.MaxFloat32) {
		return norm, ErrDiverged
	}
	if a.M == nil {
		*a = Adam{make([]float32, len(n.all)), make([]float32, len(n.all)), 1, 1}
	}
	if len(a.M) != len(n.all) || len(a.V) != len(n.all) {
		return norm, errors.New("the optimiser's state is that of another network")
	}
	a.Beta1Power, a.Beta2Power = float64(a.Beta1Power*beta1), float64(a.Beta2Power*beta2)
	// The corrections for the moments' bias are folded into the rate and ε.
	correction := math.Sqrt(1 - a.Beta2Power)
	f := adamFactors{
		clip: 1, beta1: beta1, oneMinusBeta1: 1 - beta1, beta2: beta2, oneMinusBeta2: 1 - beta2,
		rate: float32(rate * correction / (1 - a.Beta1Power)), epsilon: float32(epsilon * correction), tiny: 1e-24,
	}
	if maxNorm > 0 && norm > maxNorm {
		f.clip = float32(maxNorm / norm)
	}
	adam(n.all, a.M, a.V, gradient, &f)
	return norm, nil
}

func length(x []float32) float64 {
	var sums [lanes]float32
	sumSquares(&sums, x)
	total := 0.0
	for _, sum := range sums {
		total += float64(sum)
	}
	return math.Sqrt(total)
}
