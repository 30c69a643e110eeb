// Package stats compares agents from few runs: aggregates with stratified
// bootstrap intervals, intervals for win rates, tests on common seeds,
// probability of improvement, performance profiles and Bradley-Terry ratings.
//
// The unit is the run. The games that one trained agent plays share its luck
// in training, so average them into one score a run before calling anything
// here. A single run gives an [Estimate] without an interval.
//
// The aggregates and the bootstrap follow Agarwal, Schwarzer, Castro, Courville
// and Bellemare, "Deep Reinforcement Learning at the Edge of the Statistical
// Precipice" (2021), and their library rliable.
package stats
