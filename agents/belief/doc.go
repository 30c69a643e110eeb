// Package belief infers what Pac-Man cannot see.
//
// A [Filter] follows his observations and keeps a probability for every state
// that the ghosts could be in. Each step it predicts, by playing the ghosts'
// moves through the game's own Model, and then weighs each prediction by the
// evidence: the ghosts in sight, the cells seen to be empty, who was eaten,
// that he is still alive, and the distance sensor if he has one. Pellets need
// no inference, since only he eats them.
//
// A [Forecast] carries the belief along a path that he might take, and tells how
// likely he is to die on it.
//
// An [Agent] uses a filter to let any full-sight planner play under limited
// sight, on worlds drawn from the belief.
//
// A [PacmanFilter] is for the other side: it infers where Pac-Man is from what ghosts see.
//
// The package is handed only a Model and observations, never a State, so it
// cannot reach the real ghosts or the game's seed.
package belief
