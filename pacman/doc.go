// Package pacman is the game: a pure, deterministic environment for any rule
// set on any maze.
//
// An [Env] plays episodes. [Env.Reset] makes a [State], [Env.Step] makes the
// next one, and [Env.Observe] shows an actor what it can see. States are
// values: assignment copies one, and nothing is shared that can change.
//
// A State is a [World], which is everything on the board, plus the seed of the
// ghosts' random numbers, or dice. Agents never get the seed. They plan with
// the [Model], the transition model, which applies one actor's move to a World
// and gives the probabilities of a ghost's moves. Step is built on the same
// code, so the two cannot disagree.
//
// Time is counted in whole ticks. After a move an actor waits for its period.
// Whoever is due first moves next: Pac-Man on a tie, then the ghosts in order.
// Contact is tested after every single move, so nobody swaps through.
//
// [Rules] are data; package rules has the built-in sets. A ghost's [Behaviour]
// is a pure function; package ghosts has the built-in ones.
//
// In the source, level.go builds a game, the step*.go files are its rules, the
// fast_*.go files only make it faster, and the rest are the API.
//
// A new rule is a field of [Rules], with its effect in a step*.go file. If it changes how a ghost
// walks, see excluded in fast_path.go. If it changes a step in which little happens, turn
// the kernel off for it in kernelWay. Configs can set it once rules.Spec has a key for it.
package pacman
