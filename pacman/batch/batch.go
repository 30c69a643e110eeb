package batch

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Batch is many episodes of one game, stepped together. It holds no goroutine
// between calls, and is for one caller at a time.
type Batch struct {
	env       *pacman.Env
	encoder   *Encoder
	autoReset AutoReset
	shaping   Shaping
	workers   int
	games     []game

	// An incremental batch knows which pellets the observations at heldAt show:
	// held has heldWords words of bits for each game.
	held      []uint64
	heldWords int
	heldAt    *float32
	cleared   bool // this call began by wiping them
}

// game is one place in a batch, where episode follows episode.
type game struct {
	state     pacman.State
	firstSeed uint64
	episode   uint64
	// moved says that the last call made a step, from scoreBefore.
	moved       bool
	scoreBefore int
	// samePellets says that the board has those that it had at the call before.
	samePellets bool
}

// New returns a batch of the environment's game, in which game i has seed i
// until [Batch.Reset]. Give the rules a MaxSteps if a policy may neither win nor lose.
func New(env *pacman.Env, options Options) (*Batch, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	encoder, err := NewEncoder(env.Model(), options.Layout)
	if err != nil {
		return nil, err
	}
	if options.Games > MaxNumbers/encoder.size {
		return nil, fmt.Errorf("%d observations of %d numbers are more than the limit of %d numbers: use at most %d games",
			options.Games, encoder.size, MaxNumbers, MaxNumbers/encoder.size)
	}
	b := &Batch{env: env, encoder: encoder, autoReset: options.AutoReset, shaping: options.Shaping, games: make([]game, options.Games)}
	b.workers = min(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), usefulWorkers(options.Games, encoder.size))
	if options.Incremental && options.Layout == Vector && !encoder.sensor {
		b.heldWords = (encoder.items + 63) / 64
		b.held = make([]uint64, options.Games*b.heldWords)
	}
	for i := range b.games {
		b.seed(&b.games[i], uint64(i))
	}
	return b, nil
}

// usefulWorkers leaves each worker enough to do that waking it pays.
func usefulWorkers(games, size int) int {
	const stepCost, leastWork = 1000, 500_000 // in numbers written
	return min(games, max(1, games*(stepCost+size)/leastWork))
}

// Encoder returns the encoder of the batch's observations.
func (b *Batch) Encoder() *Encoder { return b.encoder }

// State returns the true state of game i, counted from 0, for displays and records.
func (b *Batch) State(i int) pacman.State { return b.games[i].state }

// Reset starts an episode in every game. Game i plays the episode that
// [pacman.Env.Reset] starts with seeds[i], and the seeds of its later episodes
// follow from that one. With no seeds, each game goes on to its next episode.
func (b *Batch) Reset(seeds []uint64, out *Output) error {
	if len(seeds) != 0 && len(seeds) != len(b.games) {
		return fmt.Errorf("there are %d seeds for %d games", len(seeds), len(b.games))
	}
	if err := b.checkOutput(out); err != nil {
		return err
	}
	b.hold(out)
	for i := range b.games {
		if len(seeds) == 0 {
			b.nextEpisode(&b.games[i])
		} else {
			b.seed(&b.games[i], seeds[i])
		}
	}
	var scratch pacman.Observation
	b.report(0, len(b.games), &scratch, out)
	b.show(0, len(b.games), &scratch, out)
	return nil
}

// Step makes moves[i] in game i. A move into a wall counts as Stop. After an
// error no game has moved.
func (b *Batch) Step(moves []mazes.Move, out *Output) error {
	if err := cmp.Or(b.checkMoves(moves), b.checkOutput(out)); err != nil {
		return err
	}
	if b.cleared = false; b.heldAt != &out.Observations[0] {
		b.hold(out)
	}
	if b.workers == 1 {
		b.stepGames(0, len(moves), moves, out)
		return nil
	}
	var others sync.WaitGroup
	for worker := 1; worker < b.workers; worker++ {
		others.Go(func() { b.stepGames(worker*len(moves)/b.workers, (worker+1)*len(moves)/b.workers, moves, out) })
	}
	b.stepGames(0, len(moves)/b.workers, moves, out)
	others.Wait()
	return nil
}

func (b *Batch) checkMoves(moves []mazes.Move) error {
	if len(moves) != len(b.games) {
		return fmt.Errorf("there are %d moves for %d games", len(moves), len(b.games))
	}
	for i, move := range moves {
		if move > mazes.Stop {
			return fmt.Errorf("game %d: action %d is not from 0 to %d", i, int(move), Actions-1)
		}
	}
	return nil
}

// hold lets an incremental batch start afresh on an output, from no pellets.
func (b *Batch) hold(out *Output) {
	if b.held != nil {
		clear(b.held)
		clear(out.Observations)
		b.heldAt, b.cleared = &out.Observations[0], true
	}
}

// stepGames plays a block of games, then writes them out while they are still
// in the cache. Reading a state right after its step would stall the processor.
func (b *Batch) stepGames(from, to int, moves []mazes.Move, out *Output) {
	const block = 32
	var obs pacman.Observation
	for ; from < to; from += block {
		end := min(from+block, to)
		b.play(b.games[from:end], moves[from:end])
		b.report(from, end, &obs, out)
		b.show(from, end, &obs, out)
	}
}

func (b *Batch) play(games []game, moves []mazes.Move) {
	for i := range games {
		if g := &games[i]; !g.state.Done() {
			g.moved, g.scoreBefore = true, g.state.Score()
			b.env.StepInPlace(&g.state, moves[i])
		} else if g.moved = false; b.autoReset == NextStep {
			b.nextEpisode(g)
		}
	}
}

// report writes what came of some games' steps, and starts the episodes that are due at once.
func (b *Batch) report(from, to int, scratch *pacman.Observation, out *Output) {
	for i := from; i < to; i++ {
		g, reward := &b.games[i], 0.0
		if g.moved {
			events := g.state.Events()
			reward = b.shaping.reward(g.state.Score()-g.scoreBefore, &events)
			g.samePellets = events.Ate == mazes.Empty && !events.Cleared
		}
		outcome := g.state.Outcome()
		out.Rewards[i], out.Scores[i], out.Outcomes[i] = reward, int64(g.state.Score()), outcome
		out.Terminated[i], out.Truncated[i] = g.state.Over(), outcome == pacman.TimedOut
		if outcome != pacman.Running && b.autoReset == SameStep {
			b.encode(i, scratch, out.FinalObservations, out.FinalMasks)
			b.nextEpisode(g)
		}
	}
}

// encode is the plain way to write what Pac-Man sees in game i.
func (b *Batch) encode(i int, scratch *pacman.Observation, observations []float32, maskRows []bool) {
	b.env.ObserveInto(scratch, &b.games[i].state, pacman.Pacman)
	b.encoder.encode(observations[i*b.encoder.size:][:b.encoder.size], scratch)
	*(*[Actions]bool)(maskRows[i*Actions:]) = Mask(scratch)
}

// show does the work of encode for some games, with short cuts for vectors.
func (b *Batch) show(from, to int, scratch *pacman.Observation, out *Output) {
	e := b.encoder
	if e.layout != Vector || e.sensor {
		for i := from; i < to; i++ {
			b.encode(i, scratch, out.Observations, out.Masks)
		}
		return
	}
	seesAll := b.env.Model().Sight(pacman.Pacman) == pacman.FullSight
	for i := from; i < to; i++ {
		g := &b.games[i]
		seen := &g.state.World
		if !seesAll {
			b.env.ObserveInto(scratch, &g.state, pacman.Pacman)
			seen = &scratch.World
		}
		l := &e.levels[seen.Level()]
		*(*[Actions]bool)(out.Masks[i*Actions:]) = masks[l.places[seen.Pacman()].exits.With(mazes.Stop)]
		switch pellets := e.writeVector(out.Observations[i*e.size:(i+1)*e.size], seen, l); {
		case b.held == nil:
			writePellets(pellets, seen)
		case !seesAll || !g.samePellets || b.cleared:
			updatePellets(pellets, seen, b.held[i*b.heldWords:(i+1)*b.heldWords])
		}
	}
}

func (b *Batch) seed(g *game, seed uint64) { *g = game{state: b.env.Reset(seed), firstSeed: seed} }

func (b *Batch) nextEpisode(g *game) {
	const spareBits = 64 - 53 // JSON keeps a seed below 2^53
	g.episode, g.moved, g.samePellets = g.episode+1, false, false
	g.state = b.env.Reset(dice.NewStream(g.firstSeed).At(g.episode) >> spareBits)
}
