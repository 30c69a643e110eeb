// Package catalogue describes agents as configs name them.
//
// A package that offers an agent describes it with [Define], and so links neither
// the runner nor any other agent. Package builtin has pacrl's own agents, and
// package experiments collects and runs them.
package catalogue
