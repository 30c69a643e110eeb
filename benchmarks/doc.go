// Package benchmarks times the library through its public API. The command
// in shares prints the headline table, and docs/performance.md has the figures.
package benchmarks
