// Package mcts plans by Monte Carlo tree search. [Agent] needs full sight, and
// [POMCP] plays under any sight, on worlds drawn from a belief.
//
// Before each move the search plays many short games against the game's Model,
// with dice of its own. Each of these simulations has four stages:
//
//  1. Select: go down the tree by UCB1, which favours the moves that have done
//     well and the moves that have seldom been tried.
//  2. Expand: add a node for the first situation that the tree lacks.
//  3. Roll out: play on from there by a quick rule of thumb.
//  4. Back up: revise the value of each move that was selected.
//
// An edge of the tree is a whole corridor, and leads to a node for each thing
// that Pac-Man may see at its end.
//
// To learn the algorithm, read tree.go. What is particular to Pac-Man is in
// simulation.go (the edges), rewards.go and rollout.go.
package mcts
