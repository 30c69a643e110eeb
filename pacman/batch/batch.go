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
}

// game is one place in a batch, where episode follows episode.
type game struct {
	state     pacman.State
	firstSeed uint64
	episode   uint64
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
	var obs pacman.Observation
	for i := range b.games {
		if len(seeds) == 0 {
			b.nextEpisode(&b.games[i])
		} else {
			b.seed(&b.games[i], seeds[i])
		}
		b.report(i, &pacman.Result{}, 0, out)
		b.show(i, &obs, out.Observations, out.Masks)
	}
	return nil
}

// Step makes moves[i] in game i. A move into a wall counts as Stop. After an
// error no game has moved.
func (b *Batch) Step(moves []mazes.Move, out *Output) error {
	if err := cmp.Or(b.checkMoves(moves), b.checkOutput(out)); err != nil {
		return err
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

func (b *Batch) stepGames(from, to int, moves []mazes.Move, out *Output) {
	var obs pacman.Observation
	for i := from; i < to; i++ {
		switch g := &b.games[i]; {
		case !g.state.Done():
			result := b.env.StepInPlace(&g.state, moves[i])
			b.report(i, &result, b.shaping.reward(&result), out)
			if g.state.Done() && b.autoReset == SameStep {
				b.show(i, &obs, out.FinalObservations, out.FinalMasks)
				b.nextEpisode(g)
			}
		case b.autoReset == NextStep:
			b.nextEpisode(g)
			b.report(i, &pacman.Result{}, 0, out)
		default: // a finished game says again how it ended
			result := b.env.StepInPlace(&g.state, moves[i])
			b.report(i, &result, 0, out)
		}
		b.show(i, &obs, out.Observations, out.Masks)
	}
}

func (b *Batch) report(i int, result *pacman.Result, reward float64, out *Output) {
	s := &b.games[i].state
	out.Rewards[i], out.Terminated[i], out.Truncated[i] = reward, result.Terminated, result.Truncated
	out.Scores[i], out.Outcomes[i] = int64(s.Score()), s.Outcome()
}

// show writes what Pac-Man sees in game i, with obs as its scratch space.
func (b *Batch) show(i int, obs *pacman.Observation, observations []float32, masks []bool) {
	b.env.ObserveInto(obs, &b.games[i].state, pacman.Pacman)
	size := b.encoder.size
	b.encoder.encode(observations[i*size:][:size], obs)
	*(*[Actions]bool)(masks[i*Actions:]) = Mask(obs)
}

func (b *Batch) seed(g *game, seed uint64) { *g = game{state: b.env.Reset(seed), firstSeed: seed} }

func (b *Batch) nextEpisode(g *game) {
	const spareBits = 64 - 53 // JSON keeps a seed below 2^53
	g.episode++
	g.state = b.env.Reset(dice.NewStream(g.firstSeed).At(g.episode) >> spareBits)
}
