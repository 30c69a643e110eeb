package learn_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func drivenGame(t testing.TB) *pacman.Env {
	r := rules.PacBuzz()
	r.MaxSteps, r.Ghosts.Team = 40, []pacman.Behaviour{ghosts.RandomWalk()}
	return fixture.Env(t, r, fixture.Maze(t, "small"))
}

func smallTeam() (learn.Learner, error) {
	o := ppo.DefaultTeamOptions()
	o.Hidden, o.Games, o.Horizon = []int{1}, 4, 16
	return ppo.NewTeam(o)
}

func smallPPO() (learn.Learner, error) {
	o := ppo.DefaultOptions()
	o.Hidden, o.Games, o.Horizon = []int{4}, 4, 16
	return ppo.New(o)
}

func linearQ() (learn.Learner, error) { return qlearn.NewLinear(qlearn.DefaultLinearOptions()) }

// newSelfPlay has three turns, of two rounds for the team.
func newSelfPlay(t testing.TB, pac func() (learn.Learner, error), after func(side string) error) *learn.SelfPlay {
	options := func(side string) learn.Options {
		return learn.Options{
			Steps: 384, Seed: 1, EvalEpisodes: 2, Sharing: agents.Sharing{Share: true},
			AfterEpisode: func(learn.Progress) error { return after(side) },
		}
	}
	s, err := learn.NewSelfPlay(drivenGame(t), learn.Side{New: pac, Options: options("P")}, learn.Side{New: smallTeam, Options: options("G")}, 3)
	require.NoError(t, err)
	return s
}

func goOn(string) error { return nil }

// outcome returns both sides' knowledge and progress.
func outcome(t testing.TB, s *learn.SelfPlay) (all []any) {
	for _, side := range []func() (learn.Learner, learn.Progress){s.Pacman, s.Team} {
		learner, progress := side()
		knowledge, err := learner.MarshalKnowledge()
		require.NoError(t, err)
		all = append(all, string(knowledge), progress)
	}
	return all
}

func TestSelfPlayTakesTurns(t *testing.T) {
	order := ""
	s := newSelfPlay(t, smallPPO, func(side string) error {
		order += side
		return nil
	})
	require.NoError(t, s.Train(t.Context()))
	assert.Equal(t, "PPGGPPGGPPGG", order)
}

// .ci/determinism runs this on other processors.
func TestPinnedTeams(t *testing.T) {
	for want, pac := range map[string]func() (learn.Learner, error){"6b6e5d0935f230b8": smallPPO, "91a94177c3910c6d": linearQ} {
		s := newSelfPlay(t, pac, goOn)
		require.NoError(t, s.Train(t.Context()))
		text, err := json.Marshal(outcome(t, s))
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprintf("%.8x", sha256.Sum256(text)))
	}
}

func TestSelfPlayResumesExactlyFromEveryCheckpoint(t *testing.T) {
	stop := errors.New("stop")
	for _, pac := range []func() (learn.Learner, error){smallPPO, linearQ} {
		unbroken := newSelfPlay(t, pac, goOn)
		require.NoError(t, unbroken.Train(t.Context()))
		var s *learn.SelfPlay
		var checkpoint bytes.Buffer
		for err := stop; err != nil; {
			require.ErrorIs(t, err, stop)
			if s = newSelfPlay(t, pac, func(string) error { return errors.Join(s.WriteCheckpoint(&checkpoint), stop) }); checkpoint.Len() > 0 {
				require.NoError(t, s.ReadCheckpoint(&checkpoint))
			}
			err = s.Train(t.Context())
		}
		assert.Equal(t, outcome(t, unbroken), outcome(t, s))
	}
}

// stamped is a Pac-Man whose knowledge is the number of steps that it has learnt from. Its frozen agents share that memory.
type stamped struct {
	learn.Learner
	steps *int
	met   chan<- int
}

type stampedAgent struct {
	agents.Random
	of stamped
}

func (s stamped) Learn(agents.Step) error { *s.steps++; return nil }
func (s stamped) Frozen() agents.Agent    { return &stampedAgent{of: s} }

func (s stamped) MarshalKnowledge() ([]byte, error) { return json.Marshal(s.steps) }
func (s stamped) UnmarshalKnowledge(data []byte, _ learn.Game, _ pacman.Model) error {
	return json.Unmarshal(data, s.steps)
}

func (a *stampedAgent) Start(ctx context.Context, episode agents.Episode) error {
	a.of.met <- *a.of.steps
	return a.Random.Start(ctx, episode)
}

func TestThePoolKeepsEarlierCopies(t *testing.T) {
	met, rounds, inLastTurn := make(chan int, 1000), 0, map[int]int{}
	pac := learn.Side{Options: learn.Options{Episodes: 3}, New: func() (learn.Learner, error) {
		l, err := linearQ()
		return stamped{l, new(int), met}, err
	}}
	team := learn.Side{New: smallTeam, Options: learn.Options{Steps: 3 * 640, AfterEpisode: func(learn.Progress) error {
		for rounds++; len(met) > 0; {
			if steps := <-met; rounds > 20 {
				inLastTurn[steps]++
			}
		}
		return nil
	}}}
	s, err := learn.NewSelfPlay(drivenGame(t), pac, team, 3)
	require.NoError(t, err)
	require.NoError(t, s.Train(t.Context()))
	_, progress := s.Pacman()
	assert.Len(t, inLastTurn, 3)
	for _, episodes := range inLastTurn {
		assert.LessOrEqual(t, episodes, inLastTurn[progress.Steps], "the latest copy is met most")
	}
}

const selfPlayFixture = "testdata/selfplay1.checkpoint.gz"

func readFixture(t testing.TB) []byte {
	file, err := os.ReadFile(selfPlayFixture)
	require.NoError(t, err)
	r, err := gzip.NewReader(bytes.NewReader(file))
	require.NoError(t, err)
	data, err := io.ReadAll(r)
	require.NoError(t, err)
	return data
}

func TestASelfPlayCheckpointOfFormat1GoesOn(t *testing.T) {
	unbroken, resumed := newSelfPlay(t, linearQ, goOn), newSelfPlay(t, linearQ, goOn)
	require.NoError(t, resumed.ReadCheckpoint(bytes.NewReader(readFixture(t))))
	_, progress := resumed.Team()
	assert.Equal(t, 192, progress.Steps)
	require.NoError(t, errors.Join(unbroken.Train(t.Context()), resumed.Train(t.Context())))
	assert.Equal(t, outcome(t, unbroken), outcome(t, resumed))
}

func FuzzSelfPlayCheckpoint(f *testing.F) {
	data := readFixture(f)
	f.Add(data)
	f.Add(data[:len(data)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		if s := newSelfPlay(t, linearQ, goOn); s.ReadCheckpoint(bytes.NewReader(data)) == nil {
			_ = s.Train(t.Context())
		}
	})
}

// closer closes an episode, and then plays a step of it.
type closer struct {
	learn.Learner
	ghosts bool
}

func (c closer) PlaysGhosts() bool { return c.ghosts }

func (c closer) Round(ctx context.Context, r learn.Round) (episodes, steps int, err error) {
	episode, err := r.Begin(ctx, 0, 0)
	if err != nil {
		return 0, 0, err
	}
	if episode.Close(); !c.ghosts {
		_, err = episode.Step(ctx, mazes.Stop)
		return 0, 1, err
	}
	team, err := learn.FrozenTeam(c.Learner, agents.Sharing{})
	if err = cmp.Or(err, episode.Drive(ctx, team)); err == nil {
		_, err = episode.StepTeam(ctx)
	}
	return 0, 1, err
}

func TestAClosedEpisodeTakesNoStep(t *testing.T) {
	l, err := smallTeam()
	require.NoError(t, err)
	pac := []learn.Opponent{{Pacman: func() (agents.Agent, error) { return &agents.Random{}, nil }}}
	for asGhosts, against := range map[bool][]learn.Opponent{false: nil, true: pac} {
		_, err = learn.Train(t.Context(), drivenGame(t), closer{l, asGhosts}, learn.Options{Steps: 1, Against: against})
		assert.ErrorContains(t, err, "the episode is closed")
	}
}

// closing counts the agents that are open.
type closing struct {
	agents.Random
	open *atomic.Int32
}

func (c *closing) Close() error { c.open.Add(-1); return nil }

func TestOpponentsTakeTurnsAndAreClosed(t *testing.T) {
	var open atomic.Int32
	var met []string
	team := func(name string) learn.Opponent {
		return learn.Opponent{Name: name, Team: func() (*agents.Team, error) {
			met = append(met, name)
			return agents.NewTeam(func(int) (agents.Agent, error) { open.Add(1); return &closing{open: &open}, nil }, agents.Sharing{})
		}}
	}
	broken := learn.Opponent{Name: "broken", Team: func() (*agents.Team, error) { return nil, errors.New("no ghosts") }}
	l, err := linearQ()
	require.NoError(t, err)
	progress, err := learn.Train(t.Context(), drivenGame(t), l, learn.Options{Episodes: 7, Stages: []learn.Stage{
		{Length: 4, Against: []learn.Opponent{team("a"), team("b")}}, {Against: []learn.Opponent{team("c"), broken}},
	}})
	require.ErrorContains(t, err, "against broken: no ghosts")
	assert.Equal(t, 5, progress.Episodes)
	assert.Equal(t, []string{"a", "b", "c"}, met, "each is built once")
	assert.Zero(t, open.Load())
}

func TestSidesThatDoNotFitAreRefused(t *testing.T) {
	env, pac := drivenGame(t), []learn.Opponent{{Name: "p", Pacman: func() (agents.Agent, error) { return &agents.Random{}, nil }}}
	train := func(build func() (learn.Learner, error), against []learn.Opponent) error {
		l, err := build()
		require.NoError(t, err)
		_, err = learn.Train(t.Context(), env, l, learn.Options{Steps: 1, Against: against})
		return err
	}
	assert.ErrorContains(t, train(smallTeam, nil), "must have a Pac-Man")
	assert.ErrorContains(t, train(smallTeam, []learn.Opponent{{Name: "t"}}), `"t" needs a Pacman`)
	assert.ErrorContains(t, train(linearQ, pac), "plays Pac-Man")
	side := learn.Side{New: linearQ, Options: learn.Options{Steps: 10}}
	_, err := learn.NewSelfPlay(env, side, side, 2)
	assert.ErrorContains(t, err, "the team: this linear-q learner plays the other side")
	_, err = learn.NewSelfPlay(env, side, side, 11)
	assert.ErrorContains(t, err, "cannot be divided into 11 turns")
}
