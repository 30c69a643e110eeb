// Package route finds provably shortest routes through a maze: to a pellet,
// round the corners, or through every pellet.
//
// A [Problem] names a start and some targets. A [Method] solves it and returns
// a [Route] with its moves, a lower bound and the work done, so the textbook
// methods can be compared on one maze: search, satisfiability, GraphPlan,
// integer programming, branch and bound, and dynamic programming. [Auto] picks
// the one that suits the problem.
//
// Ghosts are ignored, unless the problem is made with [Problem.Avoiding].
// The [Agent] plays a route.
package route
