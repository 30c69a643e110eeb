package agents

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Scripted drives a ghost by a behaviour, which Pac-Man's model then does not know.
// It chooses as it moves, never a move ahead, and knows where Pac-Man and the
// first ghost are only if it sees them or the team's latest sightings have them.
type Scripted struct {
	Behaviour pacman.Behaviour

	random   *rand.Rand
	model    pacman.Model
	policies map[*mazes.Maze]pacman.Policy
	// view keeps the memory, and what the team last told.
	view  pacman.View
	lives int
}

// Start begins a ghost's episode.
func (a *Scripted) Start(_ context.Context, episode Episode) error {
	if err := episode.NeedGhost(a.Behaviour.Name); err != nil {
		return err
	}
	a.random, a.lives = dice.New(episode.Seed), 0
	a.view = pacman.View{Pacman: mazes.NoCell, PacmanHeading: mazes.Stop, Leader: mazes.NoCell}
	if a.model != episode.Model && a.Behaviour.New != nil { // a policy's tables are slow to build
		a.model, a.policies = episode.Model, map[*mazes.Maze]pacman.Policy{}
		rules := a.model.Rules()
		ties := [4]mazes.Move{mazes.North, mazes.East, mazes.South, mazes.West}
		copy(ties[:], rules.Ghosts.Ties)
		for level := range a.model.Levels() {
			setting := pacman.Setting{Maze: a.model.Maze(level), Ghost: episode.Actor.Index(), Ties: ties, Avoids: rules.Fright.Avoids}
			a.policies[setting.Maze] = a.Behaviour.New(setting)
		}
	}
	return nil
}

// Watch notes what the team has seen.
func (a *Scripted) Watch(_ context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	a.view.Pacman, a.view.PacmanHeading, a.view.Leader = mazes.NoCell, mazes.Stop, mazes.NoCell
	for i := range shared {
		if shared[i].Level() == own.Level() {
			a.note(&shared[i])
		}
	}
	return nil
}

func (a *Scripted) note(obs *pacman.Observation) {
	if obs.Pacman() != mazes.NoCell {
		a.view.Pacman, a.view.PacmanHeading = obs.Pacman(), obs.Heading()
	}
	if leader := obs.Ghost(0).Cell; leader != mazes.NoCell && a.Behaviour.ReadsLeader {
		a.view.Leader = leader
	}
}

// Act returns a legal move, with the behaviour's odds.
func (a *Scripted) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if a.random == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	ghost, policy := obs.Ghost(obs.Viewer().Index()), a.policies[obs.Maze()]
	a.note(&obs)
	view := &a.view
	view.Cell, view.Heading, view.Legal, view.Mode = ghost.Cell, ghost.Heading, obs.Legal(), pacman.Chase
	if ghost.Scared > 0 {
		view.Mode = pacman.Flee
	} else if obs.Scattering() {
		view.Mode = pacman.Scatter
	}
	if ahead := view.Legal.Without(ghost.Heading.Reverse()); ahead != 0 && !a.Behaviour.Reverses {
		view.Legal = ahead
	}
	if ghost.Heading == mazes.Stop || obs.Lives() != a.lives { // it has just spawned
		view.Memory, a.lives = 0, obs.Lives()
	} else if policy.Remember != nil && !policy.ChoosesOnArrival {
		view.Memory = policy.Remember(*view)
	}
	return a.draw(policy, *view), nil
}

// draw asks the policy's functions in the order that [pacman.Policy] gives.
func (a *Scripted) draw(policy pacman.Policy, view pacman.View) mazes.Move {
	var moves mazes.Moves
	switch {
	case view.Legal.Len() == 1:
	case policy.Wander != nil && view.Pacman == mazes.NoCell:
		moves = policy.Wander(view.Legal, view.Heading) & view.Legal
	default:
		if policy.Choose != nil {
			moves = policy.Choose(view) & view.Legal
		}
		if moves == 0 && policy.Weigh != nil {
			moves = a.weighted(policy.Weigh(view), view.Legal)
		}
	}
	return cmp.Or(moves, view.Legal).Pick(a.random.Uint32())
}

// weighted draws one legal move by its weight, or none if none has any. It is reservoir sampling.
func (a *Scripted) weighted(weights pacman.Odds, legal mazes.Moves) (drawn mazes.Moves) {
	total := 0.0
	for move := range (weights.Possible() & legal).All() {
		if total += weights[move]; float64(a.random.Float64()*total) < weights[move] {
			drawn = mazes.Only(move)
		}
	}
	return drawn
}
