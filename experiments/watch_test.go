package experiments

import (
	"context"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/qlearn"
)

// monitored is a learner with a scalar, which calls a function at the start of each training episode.
type monitored struct{ interrupted }

func (monitored) Scalars() []learn.Weight { return []learn.Weight{{Name: "loss", Value: 1}} }

func (l *lab) addStudent(onEpisode func(number int64)) {
	require.NoError(l, l.catalogue.Add(Define("student", "", qlearn.DefaultTabularOptions, func(o qlearn.TabularOptions) (monitored, error) {
		learner, err := qlearn.NewQLearning(o)
		return monitored{interrupted{learner, func() { onEpisode(l.episodes.Add(1)) }}}, err
	})))
}

const studentConfig = "{rules: berkeley, mazes: [tiny], runs: 1, episodes: 2, max_steps: 60, agents: [{agent: student, train: {episodes: 200, eval_every: 50, eval_episodes: 1}}]}"

// events returns the one event file in a folder of TensorBoard's.
func (l *lab) events(folder string) string {
	files := l.glob(folder + "/*")
	require.Len(l, files, 1, folder)
	return l.read(files[0])
}

func TestEventsAreThoseOfAnUnbrokenTraining(t *testing.T) {
	for _, checkpoints := range []time.Duration{time.Hour, 120 * time.Second, time.Second} {
		var events []string
		for _, stopAt := range []int64{0, 170} {
			synctest.Test(t, func(t *testing.T) {
				l := newLab(t)
				ctx, interrupt := context.WithCancel(t.Context())
				defer interrupt()
				l.addStudent(func(episode int64) {
					if time.Sleep(time.Second); episode == stopAt {
						assert.Equal(t, 4, strings.Count(l.events("out/tensorboard/student_tiny_0"), "eval/win_rate"), "while it trains")
						interrupt()
					}
				})
				_, err := l.load(studentConfig).Run(ctx, l.path("out"), RunOptions{NoReport: true, CheckpointEvery: checkpoints})
				require.Equal(t, stopAt > 0, err != nil)
				l.run(studentConfig, "out")
				events = append(events, l.events("out/tensorboard/student_tiny_0"))
			})
		}
		assert.Len(t, events[1], len(events[0]))
		assert.Equal(t, 5, strings.Count(events[1], "eval/win_rate"))
		assert.Greater(t, strings.Count(events[1], "train/loss"), 4)
		assert.Less(t, strings.Count(events[1], "train/loss"), 4+200*60/1000)
	}
}

func TestEventsFollowTheirTrials(t *testing.T) {
	l := newLab(t)
	l.addStudent(func(int64) {})
	l.run(studentConfig, "out")
	first := l.events("out/tensorboard/student_tiny_0")

	renamed := strings.Replace(studentConfig, "agent: student", "agent: student, name: pupil", 1)
	assert.Zero(t, l.run(renamed, "out"))
	assert.Equal(t, []string{"out/tensorboard/pupil_tiny_0"}, l.glob("out/tensorboard/*"))
	assert.Equal(t, first, l.events("out/tensorboard/pupil_tiny_0"))
	assert.Equal(t, first, l.events("out/earlier/1/tensorboard/student_tiny_0"))

	l.run(strings.Replace(renamed, "runs: 1", "runs: 1, seed: 2", 1), "out")
	assert.NotEqual(t, first, l.events("out/tensorboard/pupil_tiny_0"))
	assert.Equal(t, first, l.events("out/earlier/2/tensorboard/pupil_tiny_0"))

	for i, out := range []string{"a", "b"} {
		f, err := l.load(strings.Replace(studentConfig, "runs: 1", "runs: 2", 1)).Prepare(t.Context(), l.path(out), l.options())
		require.NoError(t, err)
		require.NoError(t, f.RunShard(t.Context(), Shard{i + 1, 2}, l.options()))
	}
	_, err := l.open("a").Import(t.Context(), l.path("b"), l.options())
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(l.path("a/tensorboard")))
	_, err = l.open("a").Report(t.Context(), l.options())
	require.NoError(t, err)
	assert.Len(t, l.events("a/tensorboard/student_tiny_0"), len(first))
	assert.Equal(t, l.events("b/tensorboard/student_tiny_1"), l.events("a/tensorboard/student_tiny_1"))
}

func TestWatchShowsATrainingsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t)
		l.addStudent(func(int64) { time.Sleep(14 * time.Millisecond) })
		var seen []TrialStatus
		_, err := l.load(studentConfig).Run(t.Context(), l.path("out"), RunOptions{NoReport: true, Watch: func(running []TrialStatus) {
			seen = append(seen, running...)
		}})
		require.NoError(t, err)
		require.Len(t, seen, 2)
		assert.Equal(t, "student on tiny, run 0", seen[0].Trial)
		assert.Equal(t, []float64{71. / 200, 142. / 200}, []float64{seen[0].Share, seen[1].Share})
		assert.Equal(t, []int{50, 100}, []int{seen[0].Evaluation.Episodes, seen[1].Evaluation.Episodes})
		assert.Greater(t, seen[1].Steps, seen[1].Evaluation.Steps)
	})
}

func TestAChangedConfigLeavesTheUsersOwnEvents(t *testing.T) {
	l := newLab(t)
	const game, own = "mazes: [tiny]\nruns: 1\nepisodes: 1\nmax_steps: 9\n", "out/tensorboard/baseline/events.out.tfevents.1.host"
	l.write(own, "theirs")
	l.run(game+"agents: [{agent: linear-q, train: {episodes: 1, eval_episodes: 1}}]", "out")
	l.run(game+"agents: [random]", "out")
	assert.Equal(t, []string{own}, l.glob("out/tensorboard/*/*"))
	assert.Len(t, l.glob("out/earlier/1/tensorboard/*/*"), 1)
}
