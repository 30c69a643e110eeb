package learn

import (
	"context"
	"io"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// RoundLearner is a learner that plays many episodes side by side and learns
// from them in batches. [Train] calls Round in place of playing episodes.
type RoundLearner interface {
	Learner
	// Round plays at least one step, and learns. It returns the number of
	// episodes that ended and of steps played. Other episodes stay in flight.
	Round(ctx context.Context, r Round) (episodes, steps int, err error)
}

// Checkpointer is a learner with state that only training needs, such as an
// optimiser, a replay buffer or episodes in flight. To resume exactly, give a
// new learner first its knowledge and then its checkpoint.
type Checkpointer interface {
	WriteCheckpoint(w io.Writer) error
	ReadCheckpoint(r io.Reader) error
}

// Monitored is a learner with figures to watch as it trains, such as losses.
type Monitored interface {
	// Scalars returns those of the latest update.
	Scalars() []Weight
}

// Round is what a [RoundLearner] is told for one round.
type Round struct {
	// Steps counts those of earlier rounds. At 0, training begins on new episodes.
	Steps int
	// StepsLeft is what remains of a budget in steps. Without one it is huge.
	StepsLeft int
	// Spent is the share of the budget that is used, from 0 to 1, for schedules.
	Spent float64
	// Seed is for the learner's own draws. It is the same in every round.
	Seed uint64
	// Stage is the index of the curriculum's stage in which new episodes belong, or 0.
	Stage int
	// Begin starts a training episode of a stage. The same stage and number give the same
	// episode. Different episodes may be begun and played on different goroutines.
	Begin func(stage, number int) (*Episode, error)
	// Heartbeat shows that the learner has not hung. Call it during long updates.
	Heartbeat func()
}

// Episode is a training episode in flight. It shows only what Pac-Man sees.
type Episode struct {
	agents.Episode
	// Shaping, unless nil, gives the rewards to learn from.
	Shaping *variation.Shaping

	sticky float64
	made   mazes.Move
	env    *pacman.Env
	state  pacman.State
	obs    pacman.Observation
}

func newEpisode(env *pacman.Env, seed uint64, stage *Stage) *Episode {
	e := &Episode{Episode: agents.NewEpisode(env, pacman.Pacman, seed), Shaping: stage.Shaping, sticky: sticky(stage.Games), env: env, state: env.Reset(seed)}
	env.ObserveInto(&e.obs, &e.state, pacman.Pacman)
	return e
}

// Observation returns what Pac-Man sees now. The next step overwrites it.
func (e *Episode) Observation() *pacman.Observation { return &e.obs }

// Step makes Pac-Man's move, as [pacman.Env.Step] does. Under sticky actions the
// episode's seed decides which moves stick, so the same calls give the same episode.
func (e *Episode) Step(move mazes.Move) pacman.Result {
	e.made = variation.Stick(e.sticky, &e.state, move, e.made)
	result := e.env.StepInPlace(&e.state, e.made)
	e.env.ObserveInto(&e.obs, &e.state, pacman.Pacman)
	return result
}
