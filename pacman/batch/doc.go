// Package batch feeds neural networks: it turns observations into tensors, and
// steps many games at once.
//
// An [Encoder] writes one observation into the caller's buffer, as a flat
// [Vector], [Planes] or a [Window]. It reads nothing but the observation, so what is out
// of Pac-Man's sight cannot reach a network.
//
// A [Batch] plays many episodes of one game side by side, across cores, and
// starts a new episode wherever one ends. Its output depends on the seeds and
// the moves alone, never on the number of workers. The files fast*.go and
// kernels*.go only write the encoder's numbers more quickly.
package batch
