package terminal

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// ring hides its ghost from Pac-Man's corridors. PacBuzz's pace is five steps a second.
const (
	ring = "%%%%%%%\n%P....%\n%.%%%.%\n%....G%\n%%%%%%%\n"
	beat = 200 * time.Millisecond
)

var noGhosts = rules.Spec{Ghosts: rules.Names{}}

func newEnv(t *testing.T, spec rules.Spec, text string) *pacman.Env {
	t.Helper()
	r, err := spec.Rules()
	require.NoError(t, err)
	maze, err := mazes.Parse(text)
	require.NoError(t, err)
	env, err := pacman.New(r, maze)
	require.NoError(t, err)
	return env
}

// user sits at a simulated terminal. Under synctest its clock is simulated too.
type user struct {
	tcell.SimulationScreen
	columns, rows int
	restored      bool
	shown         atomic.Pointer[string]

	ended  chan struct{}
	played *Played
	err    error
}

func (u *user) Init() error {
	err := u.SimulationScreen.Init()
	u.SetSize(u.columns, u.rows)
	return err
}

func (u *user) Fini() {
	u.restored = true
	u.SimulationScreen.Fini()
}

func sit(ctx context.Context, columns, rows int, game Game) *user {
	u := &user{SimulationScreen: tcell.NewSimulationScreen("UTF-8"), columns: columns, rows: rows, ended: make(chan struct{})}
	go func() {
		defer close(u.ended)
		u.played, u.err = Play(ctx, u, game)
	}()
	synctest.Wait()
	return u
}

// press takes arrows as ^ > V <.
func (u *user) press(keys string) {
	for _, key := range keys {
		if arrow, ok := map[rune]tcell.Key{'^': tcell.KeyUp, '>': tcell.KeyRight, 'V': tcell.KeyDown, '<': tcell.KeyLeft}[key]; ok {
			u.InjectKey(arrow, 0, tcell.ModNone)
		} else {
			u.InjectKey(tcell.KeyRune, key, tcell.ModNone)
		}
		synctest.Wait()
	}
}

func (*user) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (u *user) resize(columns, rows int) {
	u.SetSize(columns, rows)
	_ = u.PostEvent(tcell.NewEventResize(columns, rows))
	synctest.Wait()
}

func (u *user) sees() string { return *u.shown.Load() }

// Show keeps a copy, because the simulation's contents are not safe to share.
func (u *user) Show() {
	u.SimulationScreen.Show()
	cells, columns, _ := u.GetContents()
	var text strings.Builder
	for i, cell := range cells {
		if text.Write(cell.Bytes); i%columns == columns-1 {
			text.WriteByte('\n')
		}
	}
	u.shown.Store(new(text.String()))
}

// quit returns the moves that were made.
func (u *user) quit(t *testing.T) (moves string) {
	t.Helper()
	u.press("q")
	<-u.ended
	require.NoError(t, u.err)
	assert.True(t, u.restored)
	for _, move := range u.played.Moves {
		moves += move.String()
	}
	return moves
}

// scripted is an agent that a function plays. It is sure that the ghost is in the last cell.
type scripted struct {
	act   func(context.Context, int) (mazes.Move, error)
	step  int
	cells int
}

func (*scripted) Start(context.Context, agents.Episode) error { return nil }

func (a *scripted) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	a.step, a.cells = obs.Steps(), obs.Maze().Cells()
	return a.act(ctx, a.step)
}

func (a *scripted) Values() (values agents.Values) {
	values.Set(mazes.East, float64(a.step)+0.5)
	values.Set(mazes.South, -1)
	return values
}

func (a *scripted) Belief(int) []float64 { return append(make([]float64, a.cells-1), 1) }

func goEast(context.Context, int) (mazes.Move, error) { return mazes.East, nil }

func TestAKeyTowardsAWallIsIgnored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := sit(t.Context(), 80, 24, Game{Env: newEnv(t, noGhosts, ring)})
		u.press("^")
		u.wait(time.Minute)
		assert.Contains(t, u.sees(), "Press an arrow key to start.")
		u.press(">V")
		u.wait(4 * beat)
		u.press("V")
		u.wait(beat)
		assert.Equal(t, "EEEE.S", u.quit(t), "he keeps going, and waits at the wall")
	})
}

func TestInAPauseEachKeyIsOneMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := sit(t.Context(), 80, 24, Game{Env: newEnv(t, noGhosts, ring), Paused: true})
		u.press(">^>n>Dssaaaaw")
		assert.Contains(t, u.sees(), "Pac-Man wins!")
		u.press("^n ")
		u.wait(time.Minute)
		assert.Equal(t, "EE.EESSWWWWN", u.quit(t))
		assert.Equal(t, pacman.Won, u.played.Last.Outcome())
	})
}

func TestAWatchedGameIsTheOneThatPlayPlays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		env := newEnv(t, rules.Spec{Lives: new(3)}, ring)
		want, err := agents.Play(t.Context(), env, &agents.Random{}, 5)
		require.NoError(t, err)
		u := sit(t.Context(), 56, 12, Game{Env: env, Agent: &agents.Random{}, Seed: 5})
		u.press("<V")
		u.wait(time.Hour)
		assert.Len(t, u.quit(t), want.Steps())
		assert.Equal(t, want, u.played.Last)
	})
}

func TestPauseStepAndSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := sit(t.Context(), 80, 24, Game{Env: newEnv(t, noGhosts, ring), Agent: &scripted{act: goEast}, Speed: 4})
		u.wait(time.Second)
		assert.Contains(t, u.sees(), "step 4 ")
		u.press(" ")
		u.wait(time.Minute)
		u.press("nn")
		assert.Contains(t, u.sees(), "step 6 ")
		assert.Contains(t, u.sees(), "[E 6.5]  S -1")
		u.press("+ ")
		u.wait(time.Second)
		assert.Contains(t, u.sees(), "step 11 ")
		u.press("--------")
		assert.Contains(t, u.sees(), " 1 steps/s")
		u.press("++++++++++++")
		assert.Contains(t, u.sees(), "200 steps/s")
		u.quit(t)
	})
}

func TestTheViewSwitchHidesWhatHeCannotSee(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := sit(t.Context(), 80, 24, Game{Env: newEnv(t, rules.Spec{}, ring), Agent: &scripted{act: goEast}, Paused: true})
		whole := u.sees()
		assert.Contains(t, whole, "██· · · · oo██")
		u.press("v")
		assert.Contains(t, u.sees(), "██· ░░░░░░▓▓██")
		assert.Contains(t, u.sees(), "what Pac-Man sees")
		u.press("v")
		assert.Equal(t, whole, u.sees())
		u.quit(t)
	})
}

func TestADeathIsShownAndTheNextLifeWaitsForAKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := sit(t.Context(), 80, 24, Game{Env: newEnv(t, rules.Spec{Base: "berkeley", Lives: new(2)}, "%%%%%%\n%.P.G%\n%%%%%%\n")})
		u.press(">")
		u.wait(beat)
		assert.Contains(t, u.sees(), "██·   XX  ██")
		assert.Contains(t, u.sees(), "Caught by ghost 1.")
		u.wait(time.Minute)
		assert.Contains(t, u.sees(), "██· :<  oo██")
		u.press(">")
		assert.Contains(t, u.sees(), "Game over.")
		assert.Equal(t, "EE", u.quit(t))
	})
}

func TestALargeMazeScrolls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wall := strings.Repeat("%", 103) + "\n"
		env := newEnv(t, noGhosts, wall+"%P"+strings.Repeat(".", 100)+"%\n"+wall)
		u := sit(t.Context(), 56, 12, Game{Env: env, Agent: &scripted{act: goEast}, Speed: 10})
		u.wait(8 * time.Second)
		assert.Contains(t, u.sees(), "  :<· · ")
		assert.Contains(t, u.sees(), "needs 206x12 to fit")
		u.quit(t)
	})
}

func TestASmallTerminalIsRefusedOrHoldsTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := Game{Env: newEnv(t, noGhosts, ring), Agent: &scripted{act: goEast}}
		u := sit(t.Context(), 80, 11, game)
		require.ErrorContains(t, u.err, "it has 80 columns and 11 rows, and the game needs 56 and 12")
		assert.True(t, u.restored)

		u = sit(t.Context(), 80, 24, game)
		u.resize(20, 5)
		u.wait(time.Minute)
		assert.Contains(t, u.sees(), "Needs 56x12.")
		u.resize(80, 24)
		assert.Equal(t, "E", u.quit(t))
	})
}

func TestAnAgentsFaultGivesBackTheTerminalAndTheGame(t *testing.T) {
	for want, fault := range map[string]func() (mazes.Move, error){
		"step 3: no idea":                  func() (mazes.Move, error) { return mazes.Stop, errors.New("no idea") },
		"step 3: the agent panicked: oops": func() (mazes.Move, error) { panic("oops") },
		"not a move":                       func() (mazes.Move, error) { return 9, nil },
	} {
		synctest.Test(t, func(t *testing.T) {
			agent := &scripted{act: func(_ context.Context, step int) (mazes.Move, error) {
				if step == 2 {
					return fault()
				}
				return mazes.East, nil
			}}
			u := sit(t.Context(), 80, 24, Game{Env: newEnv(t, noGhosts, ring), Agent: agent})
			<-u.ended
			require.ErrorContains(t, u.err, want)
			assert.True(t, u.restored)
			assert.Len(t, u.played.Moves, 2)
		})
	}
}

func TestAThinkingAgentDoesNotBlockQuittingOrASignal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := Game{Env: newEnv(t, noGhosts, ring), Agent: &scripted{act: func(ctx context.Context, _ int) (mazes.Move, error) {
			<-ctx.Done()
			return mazes.Stop, errors.New("the program was killed")
		}}}
		u := sit(t.Context(), 80, 24, game)
		assert.Contains(t, u.sees(), "The agent is thinking.")
		assert.Empty(t, u.quit(t))

		ctx, cancel := context.WithCancel(t.Context())
		u = sit(ctx, 80, 24, game)
		cancel()
		<-u.ended
		require.ErrorIs(t, u.err, context.Canceled)
		assert.True(t, u.restored)
	})
}

func TestABadSpeedIsRefused(t *testing.T) {
	for _, speed := range []float64{-1, 0.5, 201, math.NaN()} {
		_, err := Play(t.Context(), nil, Game{Speed: speed})
		assert.ErrorContains(t, err, "from 1 to 200")
	}
}

type sure struct{ scripted }

func (*sure) Values() (values agents.Values) {
	values.Set(mazes.East, 1)
	values.Set(mazes.South, 6e-12)
	return values
}

func TestATinyProbabilityIsShownAsZero(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := sit(t.Context(), 80, 24, Game{Env: newEnv(t, noGhosts, ring), Agent: &sure{scripted{act: goEast}}, Paused: true})
		assert.Contains(t, u.sees(), "[E 1]  S 0")
		u.quit(t)
	})
}
