// Package qlearn learns the value Q(s, a) of each move from the rewards that
// follow it. Train a learner with [learn.Train].
//
// [Tabular] keeps a value for every observation and move. It learns by
// Q-learning ([NewQLearning]) or by SARSA ([NewSARSA]), and suits mazes so
// small that the same positions come up again and again.
//
// [Linear] estimates Q as a weighted sum of features, so it learns only a few
// numbers, and they serve in any maze. The features are [Rich],
// [Berkeley] or a [FeatureSet] of your own.
//
// All of them learn from observations alone, under any rules and sight. They are
// built on [EpsilonGreedy] and [FeatureTable], and a learner of your own can be too.
package qlearn
