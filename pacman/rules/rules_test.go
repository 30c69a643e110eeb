package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestAMillionRandomStepsARuleSet(t *testing.T) {
	for _, r := range rules.All() {
		env := newEnv(t, r, "arcade")
		random, s, move, games := dice.New(0), env.Reset(0), mazes.Stop, 0
		for step := range 1_000_000 {
			if random.IntN(3) == 0 { // keeping a heading takes him further afield
				move = mazes.Move(random.IntN(5))
			}
			next, _ := env.Step(s, move)
			if fault := faultIn(&s.World, &next.World); fault != "" {
				require.Failf(t, fault, "%s, step %d", r.Name, step)
			}
			if s = next; s.Done() {
				s = env.Reset(uint64(step))
				games++
			}
		}
		assert.Greater(t, games, 100, r.Name)
	}
}

func faultIn(before, after *pacman.World) string {
	maze, events := after.Maze(), after.Events()
	inWall := func(cell mazes.Cell) bool { return cell < 0 || int(cell) >= maze.Cells() }
	switch {
	case after.Tick() <= before.Tick():
		return "time stands still"
	case inWall(after.Pacman()) || maze.InHouse(after.Pacman()):
		return "Pac-Man is off the floor"
	case events.Died || events.Cleared:
		return ""
	case maze.Distance(before.Pacman(), after.Pacman()) > 1:
		return "Pac-Man jumped"
	}
	for i := range after.Ghosts() {
		was, is := before.Ghost(i), after.Ghost(i)
		switch {
		case inWall(is.Cell):
			return "a ghost is in a wall"
		case events.GhostsEaten>>i&1 != 0 || was.Status == pacman.Returning:
		case was.Cell == after.Pacman() && is.Cell == before.Pacman():
			return "Pac-Man and a ghost swapped cells"
		case is.Cell == after.Pacman():
			return "a contact went unnoticed"
		}
	}
	return ""
}

func TestPacBuzzGhostsMoveEveryOneToFourRounds(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), "classic")
	s, moves := env.Reset(0), make([]int, 4)
	for range 12 {
		next, _ := env.Step(s, mazes.Stop)
		for i := range moves {
			if next.Ghost(i).Cell != s.Ghost(i).Cell {
				moves[i]++
			}
		}
		s = next
	}
	assert.Equal(t, []int{12, 6, 4, 3}, moves)
}

func TestTheDroolsStory(t *testing.T) {
	env := newEnv(t, rules.Drools(), "drools")
	s, _ := env.Step(env.Reset(0), mazes.West) // one key press
	for !s.Done() {
		if at := s.Maze().Point(s.Ghost(0).Cell); at.Y > 1 {
			assert.Equal(t, 1, at.X, "the monster comes down the left side")
		}
		env.StepInPlace(&s, mazes.Stop)
	}
	assert.Equal(t, pacman.Lost, s.Outcome())
	assert.Equal(t, mazes.Point{X: 1, Y: 10}, s.Maze().Point(s.Pacman()))
	assert.Equal(t, 8, s.Score())
}

// The ghosts help: they stand still while calm, and come to Pac-Man when scared.
func TestAPerfectPacBotGame(t *testing.T) {
	r := rules.PacBot()
	r.Ghosts.Team, r.MaxSteps = []pacman.Behaviour{ghosts.Free()}, 2000
	env := newEnv(t, r, "classic")
	model, s := env.Model(), env.Reset(0)
	for !s.Done() {
		actor, legal, move := model.Turn(&s.World), model.Legal(&s.World), mazes.Stop
		switch g := s.Ghost(actor.Index()); {
		case actor == pacman.Pacman:
			move = perfectMove(&s.World, 15*r.TicksPerSecond)
		case g.Scared > 0 || !legal.Has(mazes.Stop):
			move = towards(s.Maze(), g.Cell, legal, s.Pacman())
		}
		_, err := env.TakeTurn(&s, move)
		require.NoError(t, err)
	}
	assert.Equal(t, pacman.Won, s.Outcome())
	assert.Equal(t, 14_600, s.Score())
	assert.Equal(t, 3, s.Lives())
}

func perfectMove(w *pacman.World, allReleased int) mazes.Move {
	var prey []mazes.Cell
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Scared > 0 {
			prey = append(prey, g.Cell)
		}
	}
	switch exits := w.Maze().Exits(w.Pacman()); {
	case w.Tick() < allReleased:
		return mazes.Stop
	case len(prey) > 0:
		return towards(w.Maze(), w.Pacman(), exits, prey...)
	case w.PowerPelletsLeft() > 0:
		return towards(w.Maze(), w.Pacman(), exits, cellsWith(w, mazes.PowerPellet)...)
	}
	return graze(w)
}

func TestPacBotReleasesAGhostEveryFiveSeconds(t *testing.T) {
	r := rules.PacBot()
	env := newEnv(t, r, "classic")
	s, start, seconds := env.Reset(0), env.Reset(0), []int{-1, -1, -1, -1}
	for seconds[3] < 0 {
		now := s.Tick() / r.TicksPerSecond
		require.False(t, env.StepInPlace(&s, mazes.Stop).Died)
		for i := range seconds {
			if seconds[i] < 0 && s.Ghost(i).Cell != start.Ghost(i).Cell {
				seconds[i] = now
			}
		}
	}
	assert.Equal(t, []int{0, 5, 10, 15}, seconds)
}

func TestRankGoesByScoreThenLivesThenTime(t *testing.T) {
	env := newEnv(t, rules.PacBot(), "classic")
	start := env.Reset(0)
	later, _ := env.Step(start, mazes.Stop)
	bereft := later
	for bereft.Lives() == 3 {
		env.StepInPlace(&bereft, mazes.Stop)
	}
	richer, _ := env.Step(bereft, mazes.East)
	ranking := []pacman.World{richer.World, start.World, later.World, bereft.World}
	for i := range len(ranking) - 1 {
		assert.Negative(t, rules.RankPacBot(ranking[i], ranking[i+1]))
		assert.Positive(t, rules.RankPacBot(ranking[i+1], ranking[i]))
	}
}

func TestArcadeSpeedsAreWithinOnePercent(t *testing.T) {
	r := rules.Arcade()
	for level, percents := range map[int][]float64{
		1: {80, 90, 75, 50, 40, 80, 85}, 4: {90, 95, 85, 55, 45, 90, 95}, 5: {100, 100, 95, 60, 50, 100, 105},
	} {
		p := r.Paces[level-1]
		for i, period := range []int{p.Pacman, p.PacmanPowered, p.Ghosts[0], p.Scared, p.Tunnel, p.Hurry[0].Period, p.Hurry[1].Period} {
			assert.InEpsilon(t, 9.47*percents[i]/100, float64(r.TicksPerSecond)/float64(period), 0.01, "level %d, speed %d", level, i)
		}
		onDots := float64(r.TicksPerSecond) / float64(p.Pacman+r.Pacman.PelletDelay) / 9.47 * 100
		assert.InDelta(t, map[int]float64{1: 71, 4: 79, 5: 87}[level], onDots, 1)
	}
}

func TestArcadeFruitAppearsTwiceBelowTheHouse(t *testing.T) {
	r := rules.Arcade()
	r.Ghosts.Team = nil
	env := newEnv(t, r, "arcade")
	var eaten []int
	for s := env.Reset(0); !s.Done(); {
		before := s.Fruit()
		if env.StepInPlace(&s, graze(&s.World)); s.Fruit() > before {
			eaten = append(eaten, 244-s.PelletsLeft()-s.PowerPelletsLeft())
			assert.Equal(t, 100, s.Fruit())
			assert.Equal(t, 17, s.Maze().Point(s.Maze().FruitCell()).Y)
		}
	}
	assert.Equal(t, []int{70, 170}, eaten)
}

func TestArcadeGhostsSlowInTheTunnel(t *testing.T) {
	r := rules.Arcade()
	w := newEnv(t, r, "arcade").Model().Start()
	for x, want := range map[int]int{2: r.Paces[0].Tunnel, 8: r.Paces[0].Ghosts[0]} {
		require.NoError(t, w.SetGhost(0, pacman.GhostState{Cell: w.Maze().At(mazes.Point{X: x, Y: 14})}))
		assert.Equal(t, want, w.GhostPeriod(0))
	}
}
