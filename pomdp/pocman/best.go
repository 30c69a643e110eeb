package pocman

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pomdp"
)

// DefaultScenarios is the usual budget of [NewBest].
const DefaultScenarios = 384

const maxScenarios = 100_000

// NewBest returns the strongest player here. It plans for the undiscounted return of
// an episode that is cut off after maxSteps steps, or never if that is 0. Its budget
// for a move is the number of scenarios, which are samples of the ghosts and their dice.
func NewBest(g *Game, scenarios, maxSteps int) (pomdp.Player, error) {
	if err := cmp.Or(check.Range("the number of scenarios", scenarios, 1, maxScenarios), check.AtLeast("maxSteps", maxSteps, 0)); err != nil {
		return nil, err
	}
	return &best{game: g, maxSteps: cmp.Or(maxSteps, math.MaxInt), search: newSearch(g, scenarios)}, nil
}

// best holds the rules and its beliefs. No State ever reaches it.
type best struct {
	game     *Game
	maxSteps int
	search   search

	random *rand.Rand
	steps  int
	known  known
	food   foodBelief
	ghosts ghostBelief
}

func (p *best) Start(seed uint64) {
	g := p.game
	p.random, p.steps, p.known, p.food = dice.New(seed), 0, g.knownAtStart(), newFoodBelief(&g.board)
	p.ghosts.particles = append(p.ghosts.particles[:0], g.startTeam)
}

func (p *best) Act(ctx context.Context) (int, error) {
	if p.random == nil {
		return 0, check.ErrNotStarted
	}
	p.search.prepare(p.known, &p.food, max(1, p.maxSteps-p.steps))
	return p.search.plan(p.ghosts.particles, p.random), ctx.Err()
}

func (p *best) Observe(action int, observation uint64, reward float64) {
	if p.random == nil {
		return // Act reports it
	}
	g, k := p.game, &p.known
	powered := k.power > 1 // it runs down before the ghosts move, and a new pill works only after
	ateFood, ateGhost := g.follow(k, action, observation, reward)
	p.food.update(k.pocman, g.cells[k.pocman].block, observation&SmellsFood != 0, ateFood)
	p.ghosts.update(g, k.pocman, powered, observation, ateGhost, p.random)
	p.steps++
}
