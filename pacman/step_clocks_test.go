package pacman_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

func TestAFrightRunsOutAndIsRestarted(t *testing.T) {
	for _, unit := range []pacman.FrightUnit{pacman.Ticks, pacman.GhostMoves} {
		r := plainRules(pusher(mazes.Stop))
		r.Fright.Unit, r.Paces[0].Fright = unit, 4
		env := fixture.Env(t, r, corridor(t, ".Poo%G"))
		s := env.Reset(0)
		var left []int
		for _, move := range "E.E...." {
			play(t, env, &s, string(move))
			left = append(left, s.ScaredMoves(0))
			assert.Equal(t, s.PowerSteps(), s.ScaredMoves(0))
		}
		assert.Equal(t, []int{3, 2, 3, 2, 1, 0, 0}, left)
	}
}

func TestTheScheduleAlternatesAndRestsDuringAFright(t *testing.T) {
	r := plainRules()
	r.Paces[0].Schedule, r.Paces[0].Fright = []int{3, 2, 1}, 2
	env := fixture.Env(t, r, corridor(t, ".Po"))
	phases := func(moves string) (seen string) {
		s := env.Reset(0)
		for _, move := range moves {
			seen += map[bool]string{true: "s", false: "c"}[s.Scattering()]
			play(t, env, &s, string(move))
		}
		return seen
	}
	assert.Equal(t, "sssccsccc", phases("........."))
	assert.Equal(t, "sssssccsc", phases(".E......."))
}

func TestGhostsTurnRoundAfterTheMoveTheyHaveChosen(t *testing.T) {
	r := plainRules(ghosts.Random())
	r.Fright.Reverses = true
	env := fixture.Env(t, r, corridor(t, ".Po%G      "))
	s := env.Reset(0)
	headings := ""
	for _, move := range "..E.." {
		play(t, env, &s, string(move))
		headings += s.Ghost(0).Heading.String()
	}
	assert.Equal(t, "EEEWW", headings)
}

func TestFruit(t *testing.T) {
	r := plainRules()
	r.Board.FruitAfter, r.Board.FruitLasts, r.Paces[0].Fruit = []int{2}, 4, 100
	env := fixture.Env(t, r, corridor(t, "P...")) // with no house, fruit appears at his start
	s := env.Reset(0)
	play(t, env, &s, "E")
	assert.Zero(t, s.Fruit())
	play(t, env, &s, "E")
	assert.Equal(t, 100, s.Fruit())

	late := s
	assert.Zero(t, play(t, env, &late, "..WW").Reward)
	result := play(t, env, &s, ".WW")
	assert.Equal(t, 100, result.Reward)
	assert.True(t, result.AteFruit)
	assert.Zero(t, s.Fruit())
}

func TestTheExtraLifeComesOnce(t *testing.T) {
	r := plainRules()
	r.Scores.ExtraLifeAt, r.Levels = 20, 3
	env := fixture.Env(t, r, corridor(t, "P..."))
	s := env.Reset(0)
	var lives []int
	for range 6 {
		play(t, env, &s, "E")
		lives = append(lives, s.Lives())
	}
	assert.Equal(t, []int{1, 2, 2, 2, 2, 2}, lives)
}

// firstMoves returns the step in which each ghost first leaves its cell.
func firstMoves(t *testing.T, env *pacman.Env, s pacman.State, moves string) []int {
	start, steps := s, make([]int, s.Ghosts())
	for step, move := range moves {
		play(t, env, &s, string(move))
		for i := range steps {
			if steps[i] == 0 && s.Ghost(i).Cell != start.Ghost(i).Cell {
				steps[i] = step + 1
			}
		}
	}
	return steps
}

func TestGhostsAreReleased(t *testing.T) {
	maze := corridor(t, "P..............%1234 ")
	eating, idle := strings.Repeat("E", 12), strings.Repeat(".", 12)

	r := plainRules(pusher(mazes.East))
	r.House.ReleaseEvery = 3
	env := fixture.Env(t, r, maze)
	assert.Equal(t, []int{1, 4, 7, 10}, firstMoves(t, env, env.Reset(0), idle), "by time")

	r.Paces[0].Release, r.Paces[0].ReleaseIdle = []int{0, 0, 3, 5}, 4
	env = fixture.Env(t, r, maze)
	assert.Equal(t, []int{1, 1, 4, 9}, firstMoves(t, env, env.Reset(0), eating), "by pellets, one ghost at a time")
	assert.Equal(t, []int{1, 1, 5, 9}, firstMoves(t, env, env.Reset(0), idle), "because he eats nothing")
}

func TestASharedCountReleasesGhostsAfterADeath(t *testing.T) {
	r := plainRules(pusher(mazes.West), pusher(mazes.East), pusher(mazes.East), pusher(mazes.East))
	r.Lives, r.Paces[0].Release, r.House.ReleaseAfterDeath = 2, []int{0, 0, 0, 0}, []int{0, 2, 5, 7}
	env := fixture.Env(t, r, corridor(t, "............P 1%234 "))
	s := env.Reset(0)
	assert.True(t, play(t, env, &s, "E").Died)
	assert.Equal(t, []int{1, 3, 6, 8}, firstMoves(t, env, s, strings.Repeat("W", 10)))
}

func TestAWaitingGhostIsScaredForAsLongAsTheOthers(t *testing.T) {
	r := plainRules(pusher(mazes.Stop))
	r.Paces[0].Release = []int{0, 99}
	env := fixture.Env(t, r, corridor(t, ".Po%GG"))
	s := env.Reset(0)
	play(t, env, &s, "E")
	assert.Equal(t, pacman.Waiting, s.Ghost(1).Status)
	assert.Equal(t, []int{9, 9}, []int{s.ScaredMoves(0), s.ScaredMoves(1)})
}
