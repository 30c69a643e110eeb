package learn_test

import (
	"context"
	"errors"
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// newEnv takes a built-in maze's name or a maze's text.
func newEnv(t *testing.T, r pacman.Rules, maze string) *pacman.Env {
	t.Helper()
	r.MaxSteps = 200
	return fixture.Env(t, r, fixture.Maze(t, maze))
}

// Going east wins these in two steps, with 518 points, and in three.
const (
	corridor       = "%%%%%\n%P..%\n%%%%%"
	longerCorridor = "%%%%%%\n%P...%\n%%%%%%"
)

// walker always makes one move, and notes the episodes that it is given.
type walker struct {
	move     mazes.Move
	episodes *[]agents.Episode
}

func (w walker) Start(_ context.Context, episode agents.Episode) error {
	*w.episodes = append(*w.episodes, episode)
	return nil
}

func (w walker) Act(context.Context, pacman.Observation) (mazes.Move, error) { return w.move, nil }

// pupil goes east in training. Frozen, it stands still until it has learnt from enough steps.
type pupil struct {
	walker
	steps, needs, failsAt int
	trained, evaluated    []agents.Episode
}

var errPupil = errors.New("the pupil has had enough")

func newPupil(needs int) *pupil {
	p := &pupil{needs: needs}
	p.walker = walker{mazes.East, &p.trained}
	return p
}

func (p *pupil) Learn(agents.Step) error {
	if p.steps++; p.steps == p.failsAt {
		return errPupil
	}
	return nil
}

func (p *pupil) Frozen() agents.Agent {
	if p.steps < p.needs {
		return walker{mazes.Stop, &p.evaluated}
	}
	return walker{mazes.East, &p.evaluated}
}

func (p *pupil) Weights() []learn.Weight {
	return []learn.Weight{{Name: "steps", Value: float64(p.steps)}}
}

func (p *pupil) Kind() string                      { return "pupil" }
func (p *pupil) MarshalKnowledge() ([]byte, error) { return []byte(strconv.Itoa(p.steps)), nil }

func (p *pupil) UnmarshalKnowledge(data []byte, _ learn.Game, _ pacman.Model) (err error) {
	p.steps, err = strconv.Atoi(string(data))
	return err
}

func seeds(episodes []agents.Episode) (seeds []uint64) {
	for _, episode := range episodes {
		seeds = append(seeds, episode.Seed)
	}
	return seeds
}

func TestTheCurveHasAPointBeforeTrainingAtEachIntervalAndAtTheEnd(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), corridor)
	progress, err := learn.Train(t.Context(), env, newPupil(6), learn.Options{Episodes: 5, EvalEvery: 2, EvalEpisodes: 3})
	require.NoError(t, err)
	point := func(episodes int, score, winRate float64) learn.Point {
		return learn.Point{
			Episodes: episodes, Steps: 2 * episodes, MeanScore: score, WinRate: winRate,
			Weights: []learn.Weight{{Name: "steps", Value: float64(2 * episodes)}},
		}
	}
	assert.Equal(t, learn.Progress{Episodes: 5, Steps: 10, Curve: []learn.Point{
		point(0, -200, 0), point(2, -200, 0), point(4, 518, 1), point(5, 518, 1),
	}}, progress)
}

func TestWhenEvaluationsHappen(t *testing.T) {
	for _, c := range []struct {
		options learn.Options
		want    []int
	}{
		{learn.Options{Episodes: 4, EvalEvery: 2}, nil},
		{learn.Options{Episodes: 4, EvalEpisodes: 1}, []int{0, 4}},
		{learn.Options{Episodes: 4, EvalEpisodes: 1, EvalEvery: 2}, []int{0, 2, 4}},
		{learn.Options{Episodes: 4, EvalEpisodes: 1, EvalEvery: 9}, []int{0, 4}},
		{learn.Options{EvalEpisodes: 1, EvalEvery: 1}, []int{0}},
		{learn.Options{Episodes: 99, EvalEpisodes: 1, EvalEvery: 2, TargetWinRate: 1}, []int{0, 2, 4}},
	} {
		progress, err := learn.Train(t.Context(), newEnv(t, rules.Berkeley(), corridor), newPupil(6), c.options)
		require.NoError(t, err)
		var got []int
		for _, point := range progress.Curve {
			got = append(got, point.Episodes)
		}
		assert.Equal(t, c.want, got, "%+v", c.options)
		assert.Equal(t, min(c.options.Episodes, 4), progress.Episodes)
	}
}

func TestEveryEvaluationPlaysTheSameEpisodesAndTrainingNoneOfThem(t *testing.T) {
	p := newPupil(0)
	_, err := learn.Train(t.Context(), newEnv(t, rules.Berkeley(), corridor), p, learn.Options{Episodes: 20, EvalEvery: 10, EvalEpisodes: 5})
	require.NoError(t, err)
	evaluated := seeds(p.evaluated)
	require.Len(t, evaluated, 15)
	assert.Equal(t, evaluated[:5], evaluated[5:10])
	assert.Equal(t, evaluated[:5], evaluated[10:])

	distinct := map[uint64]bool{}
	for _, seed := range append(seeds(p.trained), evaluated...) {
		distinct[seed] = true
	}
	assert.Len(t, distinct, 20+5)
}

func TestTrainingGoesRoundOtherGamesWhileEvaluationStays(t *testing.T) {
	main, short, long := newEnv(t, rules.Berkeley(), corridor), newEnv(t, rules.Berkeley(), corridor), newEnv(t, rules.Berkeley(), longerCorridor)
	p := newPupil(0)
	progress, err := learn.Train(t.Context(), main, p, learn.Options{Episodes: 3, EvalEpisodes: 1, TrainOn: []*pacman.Env{long, short}})
	require.NoError(t, err)
	assert.Equal(t, 3+2+3, progress.Steps)
	require.Len(t, p.evaluated, 2)
	for _, episode := range p.evaluated {
		assert.True(t, episode.Model == main.Model())
	}
}

func TestAnErrorEndsTrainingAtTheLastWholeEpisode(t *testing.T) {
	env, options := newEnv(t, rules.Berkeley(), corridor), learn.Options{Episodes: 9}
	twoEpisodes := learn.Progress{Episodes: 2, Steps: 4}
	afterTwo := func(do func() error) learn.Options {
		return learn.Options{Episodes: 9, AfterEpisode: func(progress learn.Progress) error {
			if progress.Episodes == 2 {
				return do()
			}
			return nil
		}}
	}

	failing := newPupil(0)
	failing.failsAt = 5
	progress, err := learn.Train(t.Context(), env, failing, options)
	require.ErrorIs(t, err, errPupil)
	assert.ErrorContains(t, err, "training episode 3")
	assert.Equal(t, twoEpisodes, progress)

	progress, err = learn.Train(t.Context(), env, newPupil(0), afterTwo(func() error { return errPupil }))
	require.ErrorIs(t, err, errPupil)
	assert.Equal(t, twoEpisodes, progress)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	progress, err = learn.Train(ctx, env, newPupil(0), afterTwo(func() error { cancel(); return nil }))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, twoEpisodes, progress)
}

func TestTrainRefusesBadOptions(t *testing.T) {
	for _, c := range []struct {
		options learn.Options
		message string
	}{
		{learn.Options{TrainOn: []*pacman.Env{nil}}, "is nil"},
		{learn.Options{Episodes: -1}, "must be at least 0"},
		{learn.Options{EvalEvery: -1}, "must be at least 0"},
		{learn.Options{EvalEpisodes: -1}, "must be at least 0"},
		{learn.Options{Resume: learn.Progress{Episodes: -1}}, "must be at least 0"},
		{learn.Options{TargetWinRate: 95}, "from 0 to 1"},
		{learn.Options{TargetWinRate: math.NaN()}, "from 0 to 1"},
		{learn.Options{TargetWinRate: 0.5, EvalEpisodes: 5}, "needs evaluations"},
	} {
		_, err := learn.Train(t.Context(), newEnv(t, rules.Berkeley(), corridor), newPupil(0), c.options)
		assert.ErrorContains(t, err, c.message, "%+v", c.options)
	}
}

func TestTrainRefusesANilLearner(t *testing.T) {
	_, err := learn.Train(t.Context(), nil, nil, learn.Options{})
	assert.ErrorContains(t, err, "the agent is nil")
}
