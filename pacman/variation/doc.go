// Package variation has the usual ways to vary a game for a study of learning.
// Play, training, batches and configs all take them from here.
//
// [Games] gives each episode an Env of its own, with a maze drawn from a [Set]
// or a random start. [Stick] makes sticky actions, and [Shaping] shapes rewards.
// [GhostRewards] gives a ghost its own. The episode's seed decides every draw, on streams apart from the ghosts'.
package variation
