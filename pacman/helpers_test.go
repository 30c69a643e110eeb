package pacman_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// plainRules are the least that makes a game: everyone moves once a tick.
func plainRules(team ...pacman.Behaviour) pacman.Rules {
	return pacman.Rules{
		Name: "plain", TicksPerSecond: 1, Lives: 1,
		Scores: pacman.Scores{Pellet: 10, PowerPellet: 50, Ghosts: []int{200, 400}},
		Ghosts: pacman.GhostRules{Team: team},
		Paces:  []pacman.Pace{{Pacman: 1, Ghosts: []int{1}, Fright: 10}},
	}
}

// pusher is a ghost that makes one move whenever it can, and else stands still.
func pusher(move mazes.Move) pacman.Behaviour {
	return pacman.Behaviour{Name: "pusher", Reverses: true, Stops: true, New: func(pacman.Setting) pacman.Policy {
		return pacman.Policy{Choose: func(v pacman.View) mazes.Moves {
			if v.Legal.Has(move) {
				return mazes.Only(move)
			}
			return mazes.Only(mazes.Stop)
		}}
	}}
}

// corridor puts walls round one row.
func corridor(t testing.TB, row string) *mazes.Maze {
	t.Helper()
	wall := strings.Repeat("%", len(row)+2)
	return fixture.Maze(t, wall, "%"+row+"%", wall)
}

// play makes the moves, and returns the last result.
func play(t testing.TB, env *pacman.Env, s *pacman.State, letters string) (result pacman.Result) {
	t.Helper()
	for _, letter := range letters {
		move, err := mazes.ParseMove(letter)
		require.NoError(t, err)
		result = env.StepInPlace(s, move)
	}
	return result
}

func save(t testing.TB, env *pacman.Env, s pacman.State) string {
	t.Helper()
	data, err := env.Save(s)
	require.NoError(t, err)
	return string(data)
}

// fingerprint tells states apart, whatever memory they share.
func fingerprint(w *pacman.World) string {
	return fmt.Sprintf("%x ", w.AppendKey(nil)) + fmt.Sprint(w.Score(), w.Tick(), w.Steps(), w.Heading(), w.Events())
}

func column(w *pacman.World, cell mazes.Cell) int { return w.Maze().Point(cell).X }

func oneOf[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

// randomPolicy has any mix of a policy's functions. Their answers are hashes of
// the view, so they are pure, arbitrary, and at times illegal or empty.
func randomPolicy(random *rand.Rand, readsHeading bool) (p pacman.Policy) {
	salt := random.Uint64()
	hash := func(v pacman.View) uint64 {
		if !readsHeading {
			v.PacmanHeading = mazes.Stop
		}
		h := salt
		for _, n := range []int{int(v.Cell), int(v.Heading), int(v.Mode), int(v.Legal), int(v.PacmanHeading), int(v.Pacman), int(v.Leader), int(v.Memory)} {
			h = dice.Stream(h).At(uint64(n))
		}
		return h
	}
	if random.IntN(3) > 0 {
		p.Choose = func(v pacman.View) mazes.Moves { return mazes.Moves(hash(v) % 32) }
	}
	if random.IntN(2) == 0 {
		p.Weigh = func(v pacman.View) pacman.Odds {
			h := hash(v)
			return pacman.Odds{float64(h >> 8 & 3), float64(h >> 10 & 3), float64(h >> 12 & 3), float64(h >> 14 & 3), float64(h >> 16 & 3)}
		}
	}
	if random.IntN(3) == 0 {
		p.Wander = func(legal mazes.Moves, heading mazes.Move) mazes.Moves {
			return mazes.Moves(hash(pacman.View{Legal: legal, Heading: heading}) % 32)
		}
	}
	if random.IntN(3) == 0 {
		p.Remember = func(v pacman.View) int32 { return int32(hash(v)>>20%40) - 8 }
	}
	p.ChoosesOnArrival = random.IntN(2) == 0
	return p
}

func randomBehaviour(random *rand.Rand) pacman.Behaviour {
	sometimes := func() bool { return random.IntN(3) == 0 }
	b := pacman.Behaviour{Name: "custom", Reverses: sometimes(), Stops: sometimes(), IgnoresPacmanHeading: sometimes(), ReadsLeader: sometimes()}
	policy := randomPolicy(random, !b.IgnoresPacmanHeading)
	b.New = func(pacman.Setting) pacman.Policy { return policy }
	return b
}

// randomRules changes a built-in rule set here and there.
func randomRules(random *rand.Rand) pacman.Rules {
	r := oneOf(random, rules.All()...)
	r.MaxSteps = 20 + random.IntN(150)
	period, pace := r.Paces[0].Pacman, &r.Paces[0]
	somePeriod := func() int { return period/4 + 1 + random.IntN(2*period) }
	someSight := func() pacman.Sight {
		return oneOf(random, pacman.FullSight, pacman.CorridorSight, pacman.Radius(random.IntN(5)))
	}
	for _, change := range []func(){
		func() {
			r.Ghosts.Team = []pacman.Behaviour{oneOf(random, ghosts.All()...), oneOf(random, ghosts.All()...)}
		},
		func() { r.Ghosts.Team = []pacman.Behaviour{oneOf(random, ghosts.All()...)} },
		func() { r.Ghosts.Team = []pacman.Behaviour{randomBehaviour(random)} },
		func() { r.Ghosts.Team = []pacman.Behaviour{randomBehaviour(random), randomBehaviour(random)} },
		func() { r.Board.PelletsEverywhere = true },
		func() { r.Ghosts.Elroy = !r.Ghosts.Elroy },
		func() { r.Lives = 1 + random.IntN(5) },
		func() { r.Levels = 2 + random.IntN(2) },
		func() { r.Pacman.Sight, r.Pacman.Sensor = someSight(), random.IntN(2) == 0 },
		func() { r.Ghosts.Sight = someSight() },
		func() { r.Pacman.KeepsGoing = !r.Pacman.KeepsGoing },
		func() { r.Pacman.PelletDelay, r.Pacman.PowerPelletDelay = random.IntN(period), random.IntN(period) },
		func() { r.Ghosts.CornerDelay = random.IntN(period) },
		func() { r.Fright.HalfSteps, r.Fright.Reverses = !r.Fright.HalfSteps, !r.Fright.Reverses },
		func() { r.Fright.Unit, pace.Fright = pacman.GhostMoves, random.IntN(9) },
		func() { r.Fright.Unit, pace.Fright = pacman.Ticks, random.IntN(9*period) },
		func() { r.House.Respawn = oneOf(random, pacman.AtStart, pacman.InHouse, pacman.AsEyes) },
		func() { r.Board.FruitAfter, r.Board.FruitLasts, pace.Fruit = []int{2, 5}, 9*period, 100 },
		func() { r.Scores.ExtraLifeAt = 1 + random.IntN(300) },
		func() { pace.Ghosts = []int{somePeriod(), somePeriod(), somePeriod()} },
		func() { pace.Scared, pace.Tunnel, pace.Eyes = somePeriod(), somePeriod(), somePeriod() },
		func() { pace.Hurry = []pacman.Hurry{{ItemsLeft: random.IntN(30), Period: somePeriod()}} },
		func() { pace.Schedule = []int{somePeriod(), 5 * somePeriod(), 1, 3 * somePeriod()} },
		func() { pace.Release, pace.ReleaseIdle = []int{0, 2, 3}, 6*period },
		func() { r.Ghosts.PacBotTargets = !r.Ghosts.PacBotTargets },
		func() {
			r.Lockstep.RevivedMove = mazes.Move(random.IntN(5))
			r.Lockstep.Starts = []pacman.GhostStart{{Move: mazes.Move(random.IntN(5)), Reversals: random.IntN(4)}}
		},
		func() { r.Lockstep.PenaltyAfter, r.Lockstep.PenaltyEvery, r.Lockstep.AngerAt = 9, 4, []int{6, 3} },
	} {
		if random.IntN(5) == 0 {
			before, paceBefore := r, *pace
			if change(); r.Lockstep.Enabled && r.Validate() != nil { // not every rule goes with lockstep
				r, *pace = before, paceBefore
			}
		}
	}
	return r
}

// randomGame is one episode of random rules on random mazes.
type randomGame struct {
	*pacman.Env
	seed   uint64
	random *rand.Rand
}

func eachRandomGame(t *testing.T, games uint64, test func(g randomGame)) {
	t.Helper()
	var seed uint64
	defer func() {
		if t.Failed() {
			t.Logf("in random game %d", seed)
		}
	}()
	for ; seed < games && !t.Failed(); seed++ {
		random := dice.New(seed)
		r := randomRules(random)
		levels := []*mazes.Maze{mazetest.Random(seed)}
		if r.Levels > 1 {
			levels = append(levels, mazetest.Random(seed+games))
		}
		test(randomGame{fixture.Env(t, r, levels...), seed, random})
	}
}

// steps plays the episode at random, and shows each step.
func (g randomGame) steps(visit func(before pacman.State, move mazes.Move, after pacman.State, result pacman.Result)) {
	for s := g.Reset(g.seed); !s.Done(); {
		move := mazes.Move(g.random.IntN(5))
		next, result := g.Step(s, move)
		visit(s, move, next, result)
		s = next
	}
}
