// Package benchmarks times the library through its public API. It has no code
// of its own; docs/performance.md has the commands and the figures.
package benchmarks
