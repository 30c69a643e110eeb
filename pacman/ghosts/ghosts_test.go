package ghosts_test

import (
	"math/rand/v2"
	"sync"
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

// randomView puts everyone anywhere. One time in ten Pac-Man is out of sight.
func randomView(random *rand.Rand, maze *mazes.Maze) pacman.View {
	cell := func() mazes.Cell { return mazes.Cell(random.IntN(maze.Cells())) }
	view := pacman.View{
		Cell: cell(), Heading: mazes.Move(random.IntN(5)), Mode: pacman.Mode(random.IntN(3)),
		Pacman: cell(), PacmanHeading: mazes.Move(random.IntN(5)), Leader: cell(), Memory: int32(cell()) + 1,
	}
	view.Legal = onward(maze, view.Cell, view.Heading)
	if random.IntN(10) == 0 {
		view.Pacman, view.PacmanHeading = mazes.NoCell, stop
	}
	return view
}

func TestAnyGhostPlaysUnderAnyRuleSet(t *testing.T) {
	seed := uint64(0)
	for _, ghost := range ghosts.All() {
		for _, r := range rules.All() {
			t.Run(ghost.Name+"/"+r.Name, func(t *testing.T) {
				r.Lives, r.MaxSteps = 20, 150
				boards := []*mazes.Maze{fixture.Maze(t, "arcade"), fixture.Maze(t, "small"), mazetest.Sized(seed, 10, 3), mazetest.Random(seed + 1)}
				for i, maze := range boards {
					if seed++; i == 3 {
						r.Ghosts.Sight = pacman.Radius(3)
					}
					playTurnByTurn(t, newEnv(t, r, maze, ghost), ghost, seed)
				}
			})
		}
	}
}

// playTurnByTurn checks each ghost move, and that Step comes to the same end.
func playTurnByTurn(t *testing.T, env *pacman.Env, ghost pacman.Behaviour, seed uint64) {
	t.Helper()
	model, random := env.Model(), dice.New(seed)
	s, stepped := env.Reset(seed), env.Reset(seed)
	for !stepped.Done() {
		move := mazes.Move(random.IntN(4))
		env.StepInPlace(&stepped, move)
		for {
			_, err := env.TakeTurn(&s, move)
			require.NoError(t, err)
			actor := model.Turn(&s.World)
			if actor == pacman.Pacman {
				break
			}
			move = env.GhostMove(&s)
			if fault := faultOf(&s.World, ghost, s.Ghost(actor.Index()), model.Odds(&s.World), move); fault != "" {
				t.Fatalf("seed %d, step %d: %v %s in\n%v", seed, s.Steps(), actor, fault, s.Maze())
			}
		}
	}
	require.Equal(t, stepped.AppendKey(nil), s.AppendKey(nil))
	require.Equal(t, stepped.Score(), s.Score())
}

func faultOf(w *pacman.World, ghost pacman.Behaviour, g pacman.GhostState, odds pacman.Odds, move mazes.Move) string {
	maze, total := w.Maze(), odds[north]+odds[east]+odds[south]+odds[west]+odds[stop]
	chooses := g.Status == pacman.Roaming && g.Reversing%2 == 0 && !maze.InHouse(g.Cell)
	ways := maze.Exits(g.Cell)
	switch {
	case total < 1-1e-12 || total > 1+1e-12:
		return "has odds that do not sum to 1"
	case odds[move] == 0:
		return "makes a move that has no chance"
	case maze.Neighbour(g.Cell, move) == mazes.NoCell:
		return "walks into a wall"
	case chooses && !ghost.Stops && move == stop && ways != 0:
		return "stops"
	case chooses && !ghost.Reverses && move != stop && move == g.Heading.Reverse() && ways.Len() > 1:
		return "turns back"
	}
	return ""
}

// answer is all that a policy says about a view.
type answer struct {
	moves  mazes.Moves
	odds   pacman.Odds
	memory int32
}

func ask(policy pacman.Policy, view pacman.View) (a answer) {
	if policy.Choose != nil && (policy.Wander == nil || view.Pacman != mazes.NoCell) {
		a.moves = policy.Choose(view)
	}
	if policy.Weigh != nil {
		a.odds = policy.Weigh(view)
	}
	if policy.Remember != nil {
		a.memory = policy.Remember(view)
	}
	return a
}

func TestPoliciesArePureAndKeepTheirPromises(t *testing.T) {
	maze, random := fixture.Maze(t, "medium"), dice.New(3)
	setting := pacman.Setting{Maze: maze, Ties: clockwise}
	for _, ghost := range ghosts.All() {
		if ghost.New == nil {
			continue
		}
		views, want, first := make([]pacman.View, 1000), make([]answer, 1000), ghost.New(setting)
		for i := range views {
			views[i] = randomView(random, maze)
			views[i].Memory *= int32(random.IntN(3) - 1)
			want[i] = ask(first, views[i])
			if ghost.IgnoresPacmanHeading {
				views[i].PacmanHeading = stop
			}
			if !ghost.ReadsLeader {
				views[i].Leader = mazes.NoCell
			}
		}
		var askers sync.WaitGroup
		shared := ghost.New(setting)
		for _, stride := range []int{1, 7, 999} {
			askers.Go(func() {
				for n := range views {
					if i := n * stride % len(views); ask(shared, views[i]) != want[i] {
						t.Errorf("%s changed its answer to %+v", ghost.Name, views[i])
						return
					}
				}
			})
		}
		askers.Wait()
	}
}
