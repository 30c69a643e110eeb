//go:build !amd64 || purego

package batch

func writeVectors(job *vectorJob) (harmless uint64)  { return writeVectorsGo(job) }
func expandBits(dst []float32, words, mask []uint64) { expandBitsGo(dst, words, mask) }

// Go has no way to prefetch, and it is only a hint.
func prefetch([]float32, []int32) {}
