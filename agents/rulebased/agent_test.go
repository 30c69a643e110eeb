package rulebased_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newDefault() (*rulebased.Agent, error) { return rulebased.New(rulebased.DefaultOptions()) }

func TestKeepsTheAgentContract(t *testing.T) {
	require.NoError(t, agenttest.Check(t.Context(), newDefault))
}

func room(t *testing.T) *pacman.Env {
	t.Helper()
	return fixture.Env(t, rules.Berkeley(), fixture.Maze(t,
		"%%%%%%%",
		"%.    %",
		"% P   %",
		"%     %",
		"%%%%%%%"))
}

func TestWhichMoveWins(t *testing.T) {
	for name, c := range map[string]struct{ rules, want string }{
		"the highest salience":           {"rules: [{move: north, salience: 1}, {move: south, salience: 2}]", "S"},
		"a computed salience":            {"rules: [{salience: move.x}]", "E"},
		"the earlier rule on a tie":      {"rules: [{move: south}, {move: north}]", "S"},
		"any of one rule's equal moves":  {"rules: [{move: [N, W]}, {move: E}]", "NW"},
		"the first of them if ordered":   {"{ties: ordered, rules: [{move: [W, S]}]}", "S"},
		"only a rule that holds":         {"rules: [{when: false, move: north, salience: 9}, {move: west, salience: -9}]", "W"},
		"any legal move if none holds":   {"rules: [{when: false}]", "NESW."},
		"any leaves out stopping":        {"rules: [{move: any}]", "NESW"},
		"stop":                           {"rules: [{move: .}]", "."},
		"no turn without a heading":      {"rules: [{move: [ahead, back, turn_left]}, {move: east}]", "E"},
		"a division by zero":             {"rules: [{move: north, salience: 1e30}, {move: south, salience: 1/0}]", "S"},
		"no salience that is not number": {"rules: [{move: north, salience: 0/0}, {move: south, salience: -1/0}]", "S"},
		"definitions that build up":      {"{define: {z: move.dy, a: z > 0}, rules: [{when: a}]}", "S"},
	} {
		assert.Equal(t, c.want, choices(t, c.rules, room(t)), name)
	}
	for turn, want := range map[string]string{"ahead": "E", "back": "W", "turn_left": "N", "turn_right": "S"} {
		assert.Equal(t, want, choices(t, "rules: [{move: "+turn+"}]", room(t), east), turn)
	}
	assert.Equal(t, "S", choices(t, "rules: [{move: north}, {move: south}]", room(t), north), "a move into a wall is not tried")
}

func TestSaysWhyItMoved(t *testing.T) {
	agent, move := decide(t, "rules: [{name: drift, move: [N, E], salience: move.x}, {move: [N, S], salience: 2.5}, {move: W, salience: -1/0}]", room(t), 0)
	assert.Equal(t, east, move)
	assert.Equal(t, "drift", agent.Rule())
	assert.Equal(t, agents.Values{Moves: mazes.Directions, Of: [5]float64{north: 2.5, east: 3, south: 2.5, west: -math.MaxFloat32}}, agent.Values())
}

func TestExpressions(t *testing.T) {
	for _, boolean := range []string{
		"1 + 2 * 3 == 7", "(1 + 2) * 3 == 9", "7 / 2 == 3.5", "7 % 4 == 3", "10 - 3 - 2 == 5", "-x == -2", "+x == 2", "1_000 == 1e3",
		"1 < 2", "2 <= 2", "3 > 2", "2 >= 2", "1 != 2", "1 < x < 3", "not (1 < x < 2)",
		"true and not false", "false or true", "!(true && false)", "true || false && false", "true != false",
		"abs(-3) == abs(3)", "min(3, 1, 2) == 1", "max(1, 3, 2) == 3",
		"move == north", "move == N", `move == "north"`, "heading == stop", "move in [south, north]", "x not in [1, 3]", "not (x in [])",
		"(x > 1 ? 5 : 6) == 5", "(if x > 2 { north } else { south }) == south", "far > width * height",
	} {
		assert.True(t, holds(t, boolean, "north", room(t)), boolean)
		assert.False(t, holds(t, "not ("+boolean+")", "north", room(t)), boolean)
	}
}

func TestFactsOfPacman(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%%%%%%%",
		"%o .P     G%",
		"%%%% %%%%%%%",
		"%.   %%%%%%%",
		"%%%%%%%%%%%%")
	full, corridor, keepsGoing := rules.Berkeley(), rules.Berkeley(), rules.Drools()
	corridor.Pacman.Sight = pacman.CorridorSight
	for _, c := range []struct {
		rules     pacman.Rules
		before    []mazes.Move
		move      string
		condition string
	}{
		{full, nil, "S", "x == 4 and y == 1 and width == 12 and height == 5 and exits == 3"},
		{full, nil, "S", "move.x == 4 and move.y == 2 and move.dx == 0 and move.dy == 1 and move.exits == 2 and not move.is_back"},
		{full, nil, "S", "score == 0 and lives == 1 and level == 1 and steps == 0 and power == 0 and pellets_left == 2 and power_pellets_left == 1"},
		{full, nil, "S", "ghost.distance == 6 and ghost.dx == 6 and ghost.dy == 0 and ghost.unseen_for == 0 and move.ghost_distance == 7"},
		{full, nil, "S", "prey.distance == far and prey.dx == 0 and move.prey_distance == far and move.fruit_distance == far"},
		{full, nil, "S", "move.pellet_distance == 2 and move.power_pellet_distance == 4 and move.visits == 0"},
		{full, nil, "W", "move.pellet_distance == 0 and move.refuge_distance == 2"},
		// The ghost needs 11 moves to the end of the lower corridor, so Pac-Man is alive after 10.
		{full, nil, "S", "move.safe_steps == 10"},
		{full, []mazes.Move{east, east}, "E", "move.ghost_distance == 1 and move.safe_steps == 0 and move.refuge_distance == far"},
		{full, []mazes.Move{west}, "E", "heading == west and move.is_back and move.visits == 1 and score == 9 and move.pellet_distance == 5"},
		{full, []mazes.Move{west, west, west}, "E", "power > 30 and prey.distance == 7 and prey.dx == 7 and prey.dy == 0 and move.prey_distance == 6"},
		{full, []mazes.Move{west, west, west}, "E", "ghost.distance == far and move.safe_steps == 30 and move.power_pellet_distance == far"},
		{corridor, []mazes.Move{west, east, south, south}, "N", "ghost.distance == far and ghost.unseen_for == 2 and move.safe_steps == 30"},
		{corridor, []mazes.Move{west, east, south, south}, "N", "move.pellet_distance == 4 and move.power_pellet_distance == 4"},
		{keepsGoing, []mazes.Move{west}, "stop", "move.x == 2 and move.dx == -1 and move.power_pellet_distance == 1"},
		{full, []mazes.Move{west}, "stop", "move.x == 3 and move.dx == 0 and move.power_pellet_distance == 2"},
	} {
		assert.True(t, holds(t, c.condition, c.move, fixture.Env(t, c.rules, maze), c.before...), "after %v: %s", c.before, c.condition)
	}
}

// A promise of safe steps must hold against any play of the ghosts.
func TestSafeStepsAreSafe(t *testing.T) {
	const depth = 3
	promised := 0
	for seed := range uint64(60) {
		r := rules.All()[seed%5]
		r.Ghosts.Team = []pacman.Behaviour{ghosts.Random(), ghosts.Free()}
		r.Pacman.Sight, r.Pacman.PelletDelay, r.Pacman.PowerPelletDelay, r.Pacman.KeepsGoing = pacman.FullSight, 0, 0, false
		r.MaxSteps, r.Paces[0].Fright, r.Paces[0].Schedule, r.Paces[0].Release, r.Paces[0].Hurry = 10, 0, nil, nil, nil
		r.Fright.Reverses = false
		env := fixture.Env(t, r, mazetest.Sized(seed, 8, 2))
		agent, err := rulebased.New(rulebased.Options{Text: "rules: [{salience: move.safe_steps, move: [any, stop]}]"})
		require.NoError(t, err)
		_, err = agents.Play(t.Context(), env, agent, seed, agents.OnStep(func(step agents.Step) error {
			if safe := min(int(agent.Values().Of[step.Move]), depth); safe > 0 {
				promised++
				w := step.Before.World
				env.Model().Apply(&w, step.Move)
				assert.True(t, survives(env.Model(), w, safe-1), "seed %d, step %d", seed, w.Steps())
			}
			return nil
		}))
		require.NoError(t, err)
	}
	assert.Greater(t, promised, 200)
}

func survives(model pacman.Model, w pacman.World, moves int) bool {
	isPacman := model.Turn(&w) == pacman.Pacman
	if w.Events().Died || w.Over() || isPacman && moves == 0 {
		return !w.Events().Died
	}
	if isPacman {
		moves--
	}
	for move := range model.Legal(&w).All() {
		next := w
		if model.Apply(&next, move); survives(model, next, moves) == isPacman {
			return isPacman
		}
	}
	return !isPacman
}

func TestDefaultRulesClearAnyMazeWithNoGhosts(t *testing.T) {
	agent, err := newDefault()
	require.NoError(t, err)
	for seed := range uint64(100) {
		r := rules.All()[seed%5]
		r.Ghosts.Team, r.Levels, r.MaxSteps = nil, 2, 2000
		end, err := agents.Play(t.Context(), fixture.Env(t, r, mazetest.Random(seed)), agent, seed)
		require.NoError(t, err)
		require.Equal(t, pacman.Won, end.Outcome(), "seed %d", seed)
	}
}

func TestDefaultRulesBeatRandomGhosts(t *testing.T) {
	agent, err := newDefault()
	require.NoError(t, err)
	r := rules.Berkeley()
	r.MaxSteps = 1000
	env, wins := fixture.Env(t, r, fixture.Maze(t, "medium")), 0
	for seed := range uint64(20) {
		end, err := agents.Play(t.Context(), env, agent, seed)
		require.NoError(t, err)
		if end.Outcome() == pacman.Won {
			wins++
		}
	}
	assert.GreaterOrEqual(t, wins, 15)
}

func TestRefusesToDriveAGhost(t *testing.T) {
	agent, err := newDefault()
	require.NoError(t, err)
	assert.ErrorContains(t, agent.Start(t.Context(), agents.NewEpisode(room(t), pacman.Ghost(0), 0)), "NewGhost")
}

func TestActBeforeStartIsRefused(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "tiny"))
	agent, err := rulebased.New(rulebased.DefaultOptions())
	require.NoError(t, err)
	_, err = agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
	assert.ErrorIs(t, err, check.ErrNotStarted)
}

// A belief shows its planner each step in several worlds.
func TestAStepShownManyTimesIsOneVisit(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "%%%%", "%P.%", "%%%%"))
	agent, err := rulebased.New(rulebased.Options{Text: "rules: [{move: stop, salience: move.visits}]"})
	require.NoError(t, err)
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	for range 3 {
		_, err := agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
		require.NoError(t, err)
		assert.Equal(t, 1.0, agent.Values().Of[mazes.Stop])
	}
}
