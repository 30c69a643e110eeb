package learn

import (
	"context"
	"io"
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
	// Begin starts a training episode of this stage or an earlier one. The same stage and number
	// give the same episode. Different episodes may be begun and played on different goroutines.
	Begin func(ctx context.Context, stage, number int) (*Episode, error)
	// Heartbeat shows that the learner has not hung. Call it during long updates.
	Heartbeat func()
}
