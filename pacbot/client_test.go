package pacbot

import (
	"bytes"
	"context"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/internal/testutil/pacbotserver"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// watched is an agent that keeps its last answer for each step.
type watched struct {
	agents.Agent
	seen  []pacman.Observation
	moves []mazes.Move
	asked int
}

func (w *watched) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if n := len(w.seen) - 1; n >= 0 && w.seen[n].Steps() == obs.Steps() {
		w.seen, w.moves = w.seen[:n], w.moves[:n]
	}
	w.asked++
	move, err := w.Agent.Act(ctx, obs)
	w.seen, w.moves = append(w.seen, obs), append(w.moves, move)
	return move, err
}

type logFile struct{ bytes.Buffer }

func (*logFile) Close() error { return nil }

// table joins a client to a server without a connection, a tick at a time.
type table struct {
	*client
	t      *testing.T
	server *pacbotserver.Game
	agent  *watched
	file   logFile
	// queued has the commands that the server will read after its next frame, and all has every one.
	queued, all string
}

func newTable(t *testing.T, seed uint64, change func(*Options)) *table {
	player, err := greedy.New(greedy.DefaultOptions())
	require.NoError(t, err)
	b, o := &table{t: t, server: pacbotserver.NewGame(t, seed), agent: &watched{Agent: player}}, DefaultOptions()
	o.Log = func(int) (io.WriteCloser, error) { b.file.Reset(); return &b.file, nil }
	if change != nil {
		change(&o)
	}
	b.client, err = newClient(b.agent, o)
	require.NoError(t, err)
	b.send = func(command byte) { b.queued, b.all = b.queued+string(command), b.all+string(command) }
	return b
}

// emit returns the server's frame, and lets it go on.
func (b *table) emit() []byte {
	frame := b.server.Frame()
	b.server.Step(b.queued)
	b.queued = ""
	return frame
}

// deliver hands frames to the client, which answers the last.
func (b *table) deliver(frames ...[]byte) (err error) {
	for _, frame := range frames {
		if err = b.receive(b.t.Context(), frame); err != nil || b.done() {
			return err
		}
	}
	for again := true; again && err == nil; {
		again, err = b.answer(b.t.Context())
	}
	return err
}

func (b *table) play(frames int) {
	for ; frames > 0 && !b.done(); frames-- {
		require.NoError(b.t, b.deliver(b.emit()))
	}
}

func (b *table) saved() *Log {
	log, err := ReadLog(bytes.NewReader(b.file.Bytes()))
	require.NoError(b.t, err)
	return log
}

// leadsTo reports whether some moves of the ghosts take a step from w to what was seen next.
func leadsTo(model pacman.Model, w pacman.World, move mazes.Move, seen *pacman.Observation) bool {
	if model.Apply(&w, move); model.Turn(&w) == pacman.Pacman {
		shown := model.Observe(&w, pacman.Pacman)
		return w.Events() == seen.Events() && w.Score() == seen.Score() && w.Tick() == seen.Tick() && w.Steps() == seen.Steps() &&
			w.Pacman() == seen.Pacman() && sameGhosts(&shown, seen)
	}
	return slices.ContainsFunc(slices.Collect(model.Odds(&w).Possible().All()), func(move mazes.Move) bool { return leadsTo(model, w, move, seen) })
}

func TestTheAgentSeesTheGameAsItWouldOffline(t *testing.T) {
	var all pacman.Events
	for seed, ticksPerMove := range []int{8, 2, 5, 13} {
		b := newTable(t, uint64(seed), func(o *Options) { o.TicksPerMove = ticksPerMove })
		b.play(2000)
		seen := b.agent.seen
		for i := range len(seen) - 1 {
			next := &seen[i+1]
			if next.Tick()-seen[i].Tick() < ticksPerMove && !next.Events().Died && !next.Events().Cleared {
				continue // he is about to be caught, and was shown the tick before
			}
			if next.Steps() > seen[i].Steps() && (seen[i].Tick() >= seen[max(i-1, 0)].Tick()+ticksPerMove || seen[i].Events().Died || i == 0) {
				require.True(t, leadsTo(b.env.Model(), seen[i].World, b.agent.moves[i], next), "%d ticks a move, step %d", ticksPerMove, next.Steps())
			}
			e := next.Events()
			all.Died, all.Cleared, all.GhostsEaten = all.Died || e.Died, all.Cleared || e.Cleared, all.GhostsEaten|e.GhostsEaten
		}
		assert.Zero(t, b.game.LateMoves+b.game.LostFrames)
		assert.Equal(t, b.frame.Score, b.game.Score)

		agreement, err := b.saved().Check()
		require.NoError(t, err)
		assert.Equal(t, b.game.Ticks, agreement.Predicted)
	}
	assert.True(t, all.Died && all.Cleared && all.GhostsEaten != 0, "%+v", all)
}

func TestItGoesOnAfterDeathsAndGames(t *testing.T) {
	b := newTable(t, 1, func(o *Options) { o.Games = 2 })
	b.agent.Agent = new(agents.Random)
	b.play(20_000)
	require.Len(t, b.results, 2)
	assert.Equal(t, "lost", b.results[1].Outcome)
	assert.Equal(t, 6, bytes.Count([]byte(b.all), []byte("P")))
	assert.Equal(t, 1, bytes.Count([]byte(b.all), []byte("r")), "the last game stays on the server's screen")
}

func TestItSurvivesLostAndLateFramesAndLostCommands(t *testing.T) {
	b, random := newTable(t, 2, nil), dice.New(2)
	var held [][]byte
	var old []byte
	for frames := 0; frames < 3000 && !b.done(); frames++ {
		if random.IntN(40) == 0 && !b.server.Paused {
			b.queued = ""
		}
		frame := b.emit()
		switch fate := random.IntN(20); {
		case fate < 3 && frames > 0:
			old = frame
		case frames%100 > 85:
			held = append(held, frame)
		default:
			if held = append(held, frame); old != nil && b.frame.Tick > 1 {
				held, old = append(held, old), nil
			}
			require.NoError(t, b.deliver(held...))
			held = nil
		}
	}
	assert.Empty(t, b.results[min(len(b.results), 1):])
	assert.Greater(t, b.game.Score, 1500)
	assert.Greater(t, b.game.LostFrames, 100)
	assert.Greater(t, b.game.LateMoves, 10)
	_, worlds, err := b.saved().Worlds()
	require.NoError(t, err)
	assert.Greater(t, len(worlds), 100)
}

func TestAMoveIsLateByASingleTick(t *testing.T) {
	for delay, want := range []int{0, 1, 1} {
		b := newTable(t, 0, nil)
		for b.server.Tick != 15 {
			b.play(1)
		}
		frames := [][]byte{b.emit()}
		for range delay {
			frames = append(frames, b.emit())
		}
		require.NoError(t, b.deliver(frames...))
		b.play(100)
		assert.Equal(t, want, b.game.LateMoves, delay)
	}
}

func TestALifeIsStartedOnAFrameThatCameAfterTheAgentsAnswer(t *testing.T) {
	b := newTable(t, 0, nil)
	b.play(1)
	assert.Equal(t, []any{1, ""}, []any{b.agent.asked, b.all})
	b.play(1)
	assert.Regexp(t, "^P[ad]$", b.all)
}

func TestItWaitsOutARefereesPause(t *testing.T) {
	var notes []string
	b := newTable(t, 0, func(o *Options) { o.Note = func(text string) { notes = append(notes, text) } })
	for _, frames := range []int{3, 7, 8, 9, 10, 11, 12, 13, 14} {
		b.play(frames)
		b.queued += "p"
		b.play(2)
		sent := b.all
		b.play(2 * maxBadFrames)
		require.Equal(t, sent, b.all)
		b.queued = "P"
	}
	b.play(100)
	assert.Greater(t, b.game.Score, 150)
	assert.Equal(t, slices.Repeat([]string{"The game is paused."}, 9), notes)
}

func TestAnAnswerOutlastsAPause(t *testing.T) {
	b := newTable(t, 0, nil)
	for b.server.Tick != 14 { // the move of tick 16 is chosen, and not yet sent
		b.play(1)
	}
	asked, sent := b.agent.asked, len(b.all)
	b.queued = "p"
	b.play(10)
	b.queued = "P"
	for b.server.Tick != 17 {
		b.play(1)
	}
	assert.Equal(t, asked, b.agent.asked)
	assert.Len(t, b.all, sent+1)
	b.play(10)
	assert.Zero(t, b.game.LateMoves)
}

func TestItPlaysOnFromWhereTheRobotIs(t *testing.T) {
	b := newTable(t, 0, nil)
	b.play(20)
	corner := b.maze.At(mazes.Point{X: 1, Y: 29})
	b.server.Edit(func(s *pacman.Snapshot) { s.Pacman = corner })
	b.play(4)
	assert.Equal(t, corner, b.agent.seen[len(b.agent.seen)-1].Pacman())
	score := b.game.Score
	b.play(80)
	assert.GreaterOrEqual(t, b.game.Score, score+80)
}

func TestAdviceSendsNothingAndFollowsTheCamera(t *testing.T) {
	var advice []Advice
	b := newTable(t, 0, func(o *Options) {
		o.Lookahead, o.Advise = 3, func(a Advice) error { advice = append(advice, a); return nil }
	})
	b.play(2 * maxBadFrames)
	require.Len(t, advice, 1)
	assert.True(t, advice[0].Paused)
	assert.Equal(t, [2]int{13, 23}, advice[0].At)
	b.queued = "P"
	for range 30 { // a robot that is slower than was said
		b.play(10)
		last := advice[len(advice)-1]
		require.Len(t, last.Path, 3)
		move, err := mazes.ParseMove(rune(last.Moves[0]))
		require.NoError(t, err)
		b.queued = pacbotframe.Commands[move : move+1]
		b.play(2)
		require.Equal(t, last.Path[0], advice[len(advice)-1].At)
	}
	assert.Empty(t, b.all)
	assert.Greater(t, b.game.Score, 200)
	_, err := b.saved().Check()
	assert.NoError(t, err)
}

func TestAdviceAsksAboutEachStepOnceWhileTheGameGoesAsForeseen(t *testing.T) {
	var advice []Advice
	b := newTable(t, 0, func(o *Options) {
		o.Lookahead, o.Advise = 4, func(a Advice) error { advice = append(advice, a); return nil }
	})
	b.play(1)
	for b.queued = "P"; b.server.Tick < 160; b.play(1) {
		if last := advice[len(advice)-1]; b.server.Tick == last.Tick {
			move, err := mazes.ParseMove(rune(last.Moves[0]))
			require.NoError(t, err)
			b.queued += pacbotframe.Commands[move : move+1]
		}
	}
	require.Len(t, advice, 21)
	assert.Equal(t, len(advice)+3, b.agent.asked)
	for i, next := range advice[1:] {
		assert.Equal(t, advice[i].Path[1:], next.Path[:3])
	}
}

func TestIgnoredMovesAreAnError(t *testing.T) {
	b := newTable(t, 0, nil)
	b.play(5)
	var err error
	for frames := 0; err == nil; frames++ {
		require.Less(t, frames, 2*maxBadFrames)
		b.queued = ""
		err = b.deliver(b.emit())
	}
	assert.ErrorIs(t, err, ErrIgnored)
}

func TestFramesOfAnotherGameAreSkippedAndThenAnError(t *testing.T) {
	b := newTable(t, 0, nil)
	b.play(5)
	bad := func(count int) [][]byte {
		frame := b.emit()
		frame[29], frame[30] = 0, 0
		return slices.Repeat([][]byte{frame}, count)
	}
	require.NoError(t, b.deliver(bad(maxBadFrames-1)...))
	b.play(1)
	assert.ErrorContains(t, b.deliver(bad(maxBadFrames)...), "a wall where Pac-Man is, at [0, 0]")
}

type fullDisk struct{ logFile }

func (*fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAFullDiskDoesNotStopTheGame(t *testing.T) {
	b := newTable(t, 0, func(o *Options) { o.Log = func(int) (io.WriteCloser, error) { return new(fullDisk), nil } })
	b.play(100)
	require.NoError(t, b.endGame())
	assert.Positive(t, b.results[0].Score)
	assert.ErrorIs(t, b.logFault, io.ErrShortWrite)
}
