// Package nn has small neural networks that train quickly on a CPU, and give
// the same bits on every processor.
//
// A [Network] is a multilayer perceptron with a sparse first layer. A [Pass]
// runs it forwards and backwards over a batch, and [Adam] follows the gradient.
// Weights are stored as safetensors files.
//
// The bits agree because every sum is taken in one fixed order, and every
// product is rounded before it is added. The AVX2 and NEON kernels work on
// many columns at once, which changes neither. Each has a plain Go twin, used
// on other processors and under the build tag purego.
//
// Code that feeds a network must keep to the same rules: write each product
// that feeds a sum as float32(a*b), so that the compiler cannot fuse the two,
// and call [Exp] and [Log] in place of those of package math.
package nn
