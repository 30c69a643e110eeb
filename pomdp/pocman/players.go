package pocman

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pomdp"
)

// follow brings what PocMan knows up to date after a step. Each sum of rewards
// comes about in only one way, so the reward tells what he ate.
func (g *Game) follow(k *known, action int, observation uint64, reward float64) (ateFood, ateGhost bool) {
	reward -= stepReward
	if !g.walk(k, action) {
		reward -= wallReward
	}
	ateGhost = reward >= ghostReward
	if ateFood = reward == foodReward || reward == foodReward+ghostReward; ateFood {
		g.digest(k)
	}
	k.seen = seenIn(observation)
	return ateFood, ateGhost
}

// NewRandom returns a player that follows a rollout policy.
func NewRandom(g *Game, policy pomdp.Rollout) pomdp.Player {
	return &randomPlayer{game: g, policy: policy}
}

type randomPlayer struct {
	game   *Game
	policy pomdp.Rollout
	random *rand.Rand
	state  State // only its known part is filled in
}

func (p *randomPlayer) Start(seed uint64) {
	p.random, p.state.known = dice.New(seed), p.game.knownAtStart()
}

func (p *randomPlayer) Act(context.Context) (int, error) {
	if p.random == nil {
		return 0, check.ErrNotStarted
	}
	actions := p.game.Preferred(&p.state)
	if p.policy != pomdp.Preferred || len(actions) == 0 {
		actions = p.game.Legal(&p.state)
	}
	return actions[p.random.IntN(len(actions))], nil
}

func (p *randomPlayer) Observe(action int, observation uint64, reward float64) {
	p.game.follow(&p.state.known, action, observation, reward)
}

// NewPOMCP returns [pomdp.POMCP] as the published experiment runs it: if the
// particles run out, the rollout policy finishes the episode.
func NewPOMCP(g *Game, options pomdp.Options) (pomdp.Player, error) {
	planner, err := pomdp.NewPOMCP(g, options)
	if err != nil {
		return nil, err
	}
	return &pomcpPlayer{planner, NewRandom(g, options.Rollout)}, nil
}

type pomcpPlayer struct{ planner, fallback pomdp.Player }

func (p *pomcpPlayer) Start(seed uint64) {
	p.planner.Start(seed)
	p.fallback.Start(dice.Derive(seed, "fallback"))
}

func (p *pomcpPlayer) Act(ctx context.Context) (int, error) {
	action, err := p.planner.Act(ctx)
	if errors.Is(err, pomdp.ErrNoParticles) {
		return p.fallback.Act(ctx)
	}
	return action, err
}

func (p *pomcpPlayer) Observe(action int, observation uint64, reward float64) {
	p.planner.Observe(action, observation, reward)
	p.fallback.Observe(action, observation, reward)
}
