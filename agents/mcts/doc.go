// Package mcts plans by Monte Carlo tree search. [Agent] needs full sight, and
// [POMCP] plays under any sight, on worlds drawn from a belief.
//
// Before each move the search plays many short games against the game's Model,
// with random numbers of its own. Each of these simulations has four stages:
//
//  1. Selection: go down the tree by UCB1, which favours the moves that have done
//     well and the moves that have seldom been tried.
//  2. Expansion: add a node for the first history that the tree lacks.
//  3. Rollout: play on from there by a quick heuristic policy.
//  4. Backup: update the value of each move that was selected.
//
// An edge of the tree is a macro-action that follows a whole corridor. It leads
// to a node for each observation that Pac-Man may make at its end.
//
// The search is in tree.go, and is tuned for strength rather than plain UCT. What is
// particular to Pac-Man is in simulation.go (the edges), rewards.go and rollout.go.
//
// While the ghosts leave nothing to chance, [Options.Beam] replaces sampling with a
// deeper beam search. That is in line.go, beam.go and beam_goals.go.
package mcts
