package batch

import (
	"cmp"
	"fmt"
	"math"
	"runtime"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Batch is many episodes of one game, stepped together. It is for one caller at a
// time. It needs no closing: its goroutines end by themselves, 0.1 ms after the last step.
type Batch struct {
	varied    *variation.Games
	model     pacman.Model // it advances a world of any variation
	sticky    float64
	encoder   *Encoder
	autoReset AutoReset
	shaping   Shaping
	games     []game
	lastStep  int // a game with that many steps makes its last

	writer, final writer   // of the observations, and of the final ones
	finalsAt      *float32 // the first number of the final observations, in the last step
	crew          *crew
	// moves and out are the arguments of the step that the crew is making.
	moves []mazes.Move
	out   *Output
}

// game is one slot of a batch. It plays one episode after another.
type game struct {
	state     pacman.State
	env       *pacman.Env
	tables    *levelTables // the last that were used
	firstSeed uint64
	episode   uint64
	// itemCount is that of the pellets that a fast path last read, or 0 in a new episode.
	itemCount int
	// lastMove is the last that was made. It is kept only under sticky actions.
	lastMove mazes.Move
}

// New returns a batch of the environment's game, in which game i has seed i
// until [Batch.Reset]. Give the rules a MaxSteps if a policy may neither win nor lose.
func New(env *pacman.Env, options Options) (*Batch, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	varied, err := variation.New(env, options.Variation)
	if err != nil {
		return nil, err
	}
	encoder, err := NewVariedEncoder(env.Model(), options.Layout, options.Variation)
	if err != nil {
		return nil, err
	}
	if options.Games > MaxNumbers/encoder.size {
		return nil, fmt.Errorf("%d observations of %d numbers are more than the limit of %d numbers: use at most %d games",
			options.Games, encoder.size, MaxNumbers, MaxNumbers/encoder.size)
	}
	b := &Batch{
		varied: varied, model: env.Model(), sticky: options.Variation.Sticky, encoder: encoder,
		autoReset: options.AutoReset, shaping: options.Shaping, games: make([]game, options.Games),
		lastStep: cmp.Or(encoder.rules.MaxSteps, math.MaxInt) - 1,
	}
	b.writer, b.final = newWriters(encoder, &options)
	cores, blocks := runtime.GOMAXPROCS(0), blocksFor(options.Games)
	workers := min(cmp.Or(options.Workers, cores), cores, blocks, b.usefulWorkers())
	b.crew = newCrew(workers, blocks, func(number int, scratch *scratch) { b.stepBlock(number, b.moves, b.out, scratch) })
	for i := range b.games {
		b.ResetGame(i, uint64(i))
	}
	return b, nil
}

// usefulWorkers limits the workers, so that each has more work than its goroutine costs.
func (b *Batch) usefulWorkers() int {
	const stepCost, leastWork = 1000, 300_000 // in numbers written
	writeCost := b.encoder.size
	if _, patches := b.writer.(*planeWriter); patches {
		writeCost = stepCost
	}
	return max(1, len(b.games)*(stepCost+writeCost)/leastWork)
}

// Encoder returns the encoder of the batch's observations.
func (b *Batch) Encoder() *Encoder { return b.encoder }

// Env returns the game of the episode with that seed. It depends on the seed only if the maze or the start varies.
func (b *Batch) Env(seed uint64) *pacman.Env { return b.varied.Env(seed) }

// EnvOf returns the game of the episode that game i is playing.
func (b *Batch) EnvOf(i int) *pacman.Env { return b.games[i].env }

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
	for i := range b.games {
		if len(seeds) == 0 {
			b.NextEpisode(i)
		} else {
			b.ResetGame(i, seeds[i])
		}
	}
	return b.Observe(out)
}

// ResetGame is [Batch.Reset] for game i alone. Call [Batch.Observe] for what it shows.
func (b *Batch) ResetGame(i int, seed uint64) {
	env := b.Env(seed)
	b.games[i] = game{state: env.Reset(seed), env: env, firstSeed: seed}
}

// NextEpisode is [Batch.ResetGame] with the seed that follows from the game's last.
func (b *Batch) NextEpisode(i int) { b.nextEpisode(&b.games[i]) }

// Observe writes every game as it is now, with no reward. It changes no game.
func (b *Batch) Observe(out *Output) error {
	if err := b.checkOutput(out); err != nil {
		return err
	}
	b.writer.forget()
	b.final.forget()
	for first := 0; first < len(b.games); first += block {
		games := b.games[first:min(first+block, len(b.games))]
		writeOutcomes(first, games, 1<<len(games)-1, out)
		b.writer.write(first, games, out.Observations, out.Masks, &b.crew.workers[0].scratch)
	}
	for i := range b.games {
		out.Rewards[i], out.Scores[i] = 0, int64(b.games[i].state.Score())
	}
	return nil
}

// Step makes moves[i] in game i. A move into a wall counts as Stop. After an
// error no game has moved.
func (b *Batch) Step(moves []mazes.Move, out *Output) error {
	if err := cmp.Or(b.checkMoves(moves), b.checkOutput(out)); err != nil {
		return err
	}
	if b.autoReset == SameStep && b.finalsAt != &out.FinalObservations[0] {
		b.final.forget() // or a row would be trusted when its memory comes round again
		b.finalsAt = &out.FinalObservations[0]
	}
	b.moves, b.out = moves, out
	b.crew.step()
	b.moves, b.out = nil, nil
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

func (b *Batch) nextEpisode(g *game) {
	const spareBits = 64 - 53 // JSON keeps a seed below 2^53
	g.episode, g.itemCount = g.episode+1, 0
	seed := dice.NewStream(g.firstSeed).At(g.episode) >> spareBits
	g.env = b.Env(seed)
	g.state, g.lastMove = g.env.Reset(seed), 0
}
