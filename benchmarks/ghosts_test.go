package benchmarks

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/benchmarks/internal/workload"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func withTeam(r pacman.Rules, team ...pacman.Behaviour) pacman.Rules {
	r.Ghosts.Team = team
	return r
}

func withAStarTeam(r pacman.Rules) pacman.Rules {
	return withTeam(r, ghosts.Behind(), ghosts.Ahead(), ghosts.Direct(), ghosts.Roamer())
}

// BenchmarkAStarGhosts is BenchmarkStepInPlace with the four A* ghosts.
func BenchmarkAStarGhosts(b *testing.B) {
	for _, r := range rules.All() {
		env := newEnv(b, withAStarTeam(r), classic(b))
		b.Run(r.Name, func(b *testing.B) { stepInPlace(b, env) })
	}
}

// BenchmarkGhost steps in place with four ghosts of one kind, which all see
// Pac-Man and move at every step.
func BenchmarkGhost(b *testing.B) {
	ruleTracker, err := rulebased.NewGhost(rulebased.DefaultOptions())
	require.NoError(b, err)
	for _, ghost := range append(ghosts.All(), ruleTracker) {
		env := newEnv(b, withTeam(rules.Berkeley(), ghost), classic(b))
		b.Run(ghost.Name, func(b *testing.B) { stepInPlace(b, env) })
	}
}

// BenchmarkAStarGhostsScattered is the worst case for the answers that the
// ghosts keep: before each step Pac-Man jumps to a random pellet's cell.
func BenchmarkAStarGhostsScattered(b *testing.B) {
	boards := []*mazes.Maze{classic(b)}
	for _, side := range []int{101, 1001} {
		options := mazes.DefaultGenerateOptions()
		options.Width, options.Height = side, side
		maze, err := mazes.Generate(options)
		require.NoError(b, err)
		boards = append(boards, maze)
	}
	for _, maze := range boards {
		env, cells := newEnv(b, withAStarTeam(rules.Berkeley()), maze), maze.Pellets()
		s, steps := env.Reset(0), uint64(0)
		step := func() {
			steps++
			if err := s.SetPacman(cells[dice.Stream(2).At(steps)%uint64(len(cells))], workload.RandomMove(int(steps))); err != nil {
				b.Fatal(err)
			}
			if env.StepInPlace(&s, mazes.Stop); s.Done() {
				s = env.Reset(steps)
			}
		}
		b.Run(fmt.Sprintf("cells=%d", maze.Cells()), func(b *testing.B) {
			for range 10 { // the ghosts chart the maze at their first decisions
				step()
			}
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
			reportRate(b)
		})
	}
}
