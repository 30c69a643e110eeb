// Package deep has what the neural learners share, so that each of them is
// only its algorithm. Build on it to write another, as the example of [Trainer] does.
//
// Every learner has the same network. It reads a row of features for each legal
// move (package input), and gives that move two numbers: a logit and a value.
// A [Learner] holds the network, and plays and stores it. A [Trainer] keeps
// many games in flight and takes gradient steps, on two cores if they are free.
// What is learnt never depends on the number of cores.
package deep
