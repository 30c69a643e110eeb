// Package pacrl is a reinforcement-learning research library for Pac-Man. It
// has no code of its own. Each package below imports only those above it:
//
//   - mazes reads, checks and generates mazes.
//   - pacman is the environment, with rule sets, ghosts, recordings and batches.
//   - agents plays an episode, and has a package for each family of planners.
//   - learn trains, and has a package for each family of learners.
//   - replay shows a played game as a page or an animation.
//   - catalogue gives agents the names that configs use.
//   - experiments turns a config into trials, statistics and a report.
//   - cmd/pacrl is the command.
package pacrl
