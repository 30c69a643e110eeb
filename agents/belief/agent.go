package belief

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const maxWorlds = 10_000

// Options configure an [Agent].
type Options struct {
	// Worlds is how many worlds the planner is asked about for each move.
	Worlds int           `yaml:"worlds" json:"worlds"`
	Filter FilterOptions `yaml:"filter" json:"filter"`
}

// DefaultOptions returns options that draw 16 worlds from the exact filter.
func DefaultOptions() Options { return Options{Worlds: 16, Filter: DefaultFilterOptions()} }

// Agent lets a full-sight planner play under limited sight. It asks the planner
// about several worlds drawn from the belief. If the planner is an
// [agents.Valuer], the move with the best mean value is played, as in QMDP;
// otherwise the move that it chose most often.
//
// The planner's Act is called once for each world, so it must not assume that
// the moves it returns are played. It takes each world to be certain, so it never
// moves just to gather information.
type Agent struct {
	planner agents.Agent
	worlds  int
	filter  *Filter
	model   pacman.Model // the game with full sight
	random  *rand.Rand
	values  agents.Values
}

// New wraps a planner, or returns an error that names the option at fault.
func New(planner agents.Agent, options Options) (*Agent, error) {
	if planner == nil {
		return nil, errors.New("the planner is nil")
	}
	if err := check.Range("worlds", options.Worlds, 1, maxWorlds); err != nil {
		return nil, err
	}
	filter, err := NewFilter(options.Filter)
	if err != nil {
		return nil, fmt.Errorf("filter: %w", err)
	}
	return &Agent{planner: planner, worlds: options.Worlds, filter: filter}, nil
}

// Start begins an episode, and tells the planner that it sees everything.
func (a *Agent) Start(ctx context.Context, episode agents.Episode) error {
	if err := a.filter.Start(episode); err != nil {
		return err
	}
	a.model = episode.Model.WithFullSight()
	a.random, a.values = dice.New(dice.Derive(episode.Seed, "worlds")), agents.Values{}
	episode.Model = a.model
	return a.planner.Start(ctx, episode)
}

// Act updates the belief and returns the move that does best over worlds drawn from it.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if err := a.filter.Update(&obs); err != nil {
		return mazes.Stop, err
	}
	worlds := a.worlds
	if a.filter.certain() {
		worlds = 1
	}
	var (
		vote  = qmdpVote{values: agents.Values{Moves: obs.Legal()}}
		world pacman.World
	)
	for range worlds {
		if err := ctx.Err(); err != nil {
			return mazes.Stop, err
		}
		a.filter.Sample(&world, a.random)
		move, err := a.planner.Act(ctx, a.model.Observe(&world, pacman.Pacman))
		if err != nil || move > mazes.Stop {
			return move, err
		}
		vote.add(a.planner, move, 1/float64(worlds))
	}
	move, values := vote.result()
	if a.values = values; worlds == 1 {
		return vote.votes.Best().First(), nil
	}
	return move, nil
}

// Values returns each move's mean value over the worlds, or its share of the
// votes if the planner gives no values.
func (a *Agent) Values() agents.Values { return a.values }

// Belief returns the probability that a ghost is in each cell.
func (a *Agent) Belief(ghost int) []float64 { return a.filter.Belief(ghost) }

// Close closes the planner, if it holds anything.
func (a *Agent) Close() error {
	if closer, ok := a.planner.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
