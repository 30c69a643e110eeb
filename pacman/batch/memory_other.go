//go:build !linux

package batch

func newNumbers(count int) []float32 { return make([]float32, count) }
