// Package replay shows a played game: as an offline page to step through, as an
// animation, or as a short account of each death.
//
// [Watch] plays a game and keeps, with each step, the values of an
// [agents.Valuer] and the beliefs of an [agents.Believer]. [WatchTeam] also keeps
// the belief of a team of ghosts. [Open] rebuilds a game from a recording, which has none of them.
package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/deathframe"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
)

// MaxSteps is the length of the longest game that is kept.
const MaxSteps = 100_000

// maxBeliefCells bounds the memory that a game's beliefs take, at 8 bytes each.
const maxBeliefCells = 8 << 20

// ErrTooLong is the error for a game of more than [MaxSteps].
var ErrTooLong = fmt.Errorf("a replay holds at most %d steps", MaxSteps)

// Game is a played game, moment by moment.
type Game struct {
	// Title heads the page and the account.
	Title string
	// Report, if set, is the path from the page to a report that it links back to.
	Report string

	env *pacman.Env
	// moments are those to show, which after [Game.Clip] are not all.
	moments []moment
	moves   []mazes.Move
	last    pacman.State
	// ghostMoves is nil if the ghosts followed their behaviours.
	ghostMoves []string
	// driven says that a team made those moves, and viewer is whose view goes beside the true board.
	driven bool
	viewer pacman.Actor
	// notes tell the reader what is missing.
	notes []string
	// unseeded means that the game was played elsewhere.
	unseeded bool
}

// A moment is the board at the start or after a step. A step that loses a life or
// clears a level, if the game goes on, has two: the board as it was left, and the
// one that is set up afresh.
type moment struct {
	state pacman.State
	// deathFrame, set only at a death, is the board as the ghost touched Pac-Man.
	deathFrame *pacman.State
	// cleared, at the end of a level, is the board as Pac-Man reached its last pellet.
	cleared *pacman.State
	// restart marks the second moment of a step.
	restart bool
	// skipped means that steps before it are missing, so more than one pellet may have gone.
	skipped bool
	// next is the move that was chosen here, and previous the one that led here
	// on the same board. Either may be nil.
	next, previous *decision
	// pursuit is the team's belief about Pac-Man's cell or, at a death or the end of a level, its last one.
	pursuit []cellProbability
}

type decision struct {
	move    mazes.Move
	values  agents.Values
	beliefs [][]cellProbability // for each ghost
}

// cellProbability is the probability that an actor is in a cell.
type cellProbability struct {
	cell     mazes.Cell
	perMille int32
}

// board returns the state to draw.
func (m *moment) board() *pacman.State {
	return cmp.Or(m.deathFrame, m.cleared, &m.state)
}

// decision returns the choice to show: the next move or, where none was chosen, as
// at a death, the last one on this board. It is nil if there is neither.
func (m *moment) decision() *decision { return cmp.Or(m.next, m.previous) }

func newGame(env *pacman.Env, seed uint64) *Game {
	start := env.Reset(seed)
	return &Game{env: env, moments: []moment{{state: start}}, last: start}
}

// Watch plays an episode as [agents.Play] does, and keeps every step. If the agent
// fails or panics, or the game is too long, it returns the error with the game so far.
func Watch(ctx context.Context, env *pacman.Env, agent agents.Agent, seed uint64) (*Game, error) {
	return WatchTeam(ctx, env, agent, nil, seed, 0)
}

// WatchTeam is [Watch] under [agents.DriveTeam] and [agents.Sticky]. The game shows the moves that were made, each
// ghost's view, and the team's belief about where Pac-Man is. With a nil team the ghosts follow their behaviours.
func WatchTeam(ctx context.Context, env *pacman.Env, agent agents.Agent, team *agents.Team, seed uint64, sticky float64) (*Game, error) {
	g := newGame(env, seed)
	err := g.watch(ctx, agent, team, seed, sticky)
	if team != nil && len(g.moves) > 0 {
		g.ghostMoves = team.Moves()
		g.setDriven()
	}
	return g, g.end(err)
}

func (g *Game) watch(ctx context.Context, agent agents.Agent, team *agents.Team, seed uint64, sticky float64) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("step %d: the agent panicked: %v", g.last.Steps()+1, cause)
		}
	}()
	var last decision
	room := maxBeliefCells
	spend := func(step int, beliefs ...[]cellProbability) {
		for _, belief := range beliefs {
			room -= len(belief)
		}
		if room <= 0 {
			g.notes = append(g.notes, fmt.Sprintf("Beliefs are kept only up to step %d.", step))
		}
	}
	_, err = agents.Play(ctx, g.env, agent, seed, agents.Sticky(sticky), agents.DriveTeam(team),
		agents.OnStep(func(step agents.Step) error {
			last = decision{move: step.Made}
			if valuer, ok := agent.(agents.Valuer); ok {
				last.values = valuer.Values()
			}
			if believer, ok := agent.(agents.Believer); ok && room > 0 {
				last.beliefs = beliefsOf(believer, step.Before)
				spend(step.Before.Steps(), last.beliefs...)
			}
			return nil
		}),
		agents.OnState(func(s pacman.State) error {
			if s.Steps() == 0 {
				return nil
			}
			if err := g.add(last, s, team == nil); err != nil {
				return err
			}
			// After a death or a level's end, the team may not have looked at the new board yet.
			if events := s.Events(); team != nil && room > 0 && !events.Died && !events.Cleared {
				pursuit := sparse(team.PacmanBelief(), s.Maze())
				g.moments[len(g.moments)-1].pursuit = pursuit
				spend(s.Steps(), pursuit)
			}
			return nil
		}))
	return err
}

// Open plays a recording. If that fails part of the way, it returns the error
// with the game so far; the game is nil only if its rules or mazes are at fault.
func Open(ctx context.Context, rec record.Recording) (*Game, error) {
	env, err := rec.Env()
	if err != nil {
		return nil, err
	}
	g := newGame(env, rec.Seed)
	if len(rec.Ghosts) > 0 {
		g.ghostMoves = rec.Ghosts
		// A team's recording names random ghosts. Other scripts stand in for behaviours.
		hasPolicy := func(b pacman.Behaviour) bool { return b.Stops || b.New != nil }
		if len(rec.Rules.Ghosts) > 0 && !slices.ContainsFunc(env.Model().Rules().Ghosts.Team, hasPolicy) {
			g.setDriven()
		}
	}
	_, err = rec.Replay(env, func(move mazes.Move, s pacman.State) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return g.add(decision{move: move}, s, len(rec.Ghosts) == 0)
	})
	return g, g.end(err)
}

// end tells the reader of the error that stopped the game, if one did, and passes it on.
func (g *Game) end(err error) error {
	if err != nil {
		g.notes = append(g.notes, fmt.Sprintf("The game stopped early: %v.", err))
	}
	return err
}

// beliefsOf keeps the cells in which the agent thinks that an unseen ghost may be.
func beliefsOf(agent agents.Believer, obs *pacman.Observation) [][]cellProbability {
	beliefs := make([][]cellProbability, obs.Ghosts())
	for i := range beliefs {
		if obs.Ghost(i).Status == pacman.Absent {
			beliefs[i] = sparse(agent.Belief(i), obs.Maze())
		}
	}
	return beliefs
}

// sparse keeps the cells of a belief that round to 0.1% or more.
func sparse(belief []float64, maze *mazes.Maze) (cells []cellProbability) {
	for cell, p := range belief[:min(len(belief), maze.Cells())] {
		if perMille := math.Round(1000 * min(p, 1)); perMille > 0 {
			cells = append(cells, cellProbability{mazes.Cell(cell), int32(perMille)})
		}
	}
	return cells
}

// add appends a step. seeded says that the ghosts moved by the state's seed, not by a recording.
func (g *Game) add(d decision, after pacman.State, seeded bool) error {
	if after.Steps() > MaxSteps {
		return ErrTooLong
	}
	last := &g.moments[len(g.moments)-1]
	last.next, g.moves, g.last = &d, append(g.moves, d.move), after
	m := moment{state: after, previous: &d}
	switch events := after.Events(); {
	case after.Outcome() == pacman.Lost:
		m.deathFrame = &after
	case events.Died:
		m.deathFrame = new(deathframe.Board(g.env, last.state, d.move, events, seeded))
	case after.Level() != last.state.Level():
		m.cleared = new(atLastItem(last.state, events.Ate))
	}
	if after.Events().Died || after.Events().Cleared {
		m.pursuit = last.pursuit
	}
	g.moments = append(g.moments, m)
	if m.board() != &m.state && after.Outcome() != pacman.Lost {
		g.moments = append(g.moments, moment{state: after, restart: true})
	}
	return nil
}

// atLastItem moves Pac-Man onto the item that clears the level. The engine has
// replaced that board with the next by the end of the step.
func atLastItem(s pacman.State, item mazes.Item) pacman.State {
	for move := range mazes.Directions.All() {
		if cell := s.Maze().Neighbour(s.Pacman(), move); cell != mazes.NoCell && s.Item(cell) == item {
			_ = s.SetPacman(cell, move) // cannot fail: Pac-Man stood there a moment later
			break
		}
	}
	return s
}

// Last returns the state in which the game ends.
func (g *Game) Last() pacman.State { return g.last }

// Moves returns Pac-Man's moves, for [record.New].
func (g *Game) Moves() []mazes.Move { return slices.Clone(g.moves) }

// Recording records the game, which was played under the rules that the spec names.
// It holds the ghosts' moves if a team drove them.
func (g *Game) Recording(spec rules.Spec) (record.Recording, error) {
	if g.unseeded {
		return record.Recording{}, errors.New("a game that was played elsewhere has no seed to record")
	}
	if g.ghostMoves != nil {
		return record.NewDriven(spec, g.env, g.last.Seed(), g.moves, g.ghostMoves)
	}
	return record.New(spec, g.env, g.last.Seed(), g.moves)
}

// Clip returns the same game, but to be shown only from one step to another,
// both included. Step 0 is the start, and to may lie past the end.
func (g *Game) Clip(from, to int) (*Game, error) {
	first, last := g.shown()
	if to < from {
		return nil, fmt.Errorf("cannot show steps %d to %d: the last comes before the first", from, to)
	}
	if from < first || from > last {
		return nil, fmt.Errorf("there is no step %d: the game goes from step %d to %d", from, first, last)
	}
	clip := *g
	clip.moments = slices.DeleteFunc(slices.Clone(g.moments), func(m moment) bool { return m.state.Steps() < from || m.state.Steps() > to })
	return &clip, nil
}

// shown returns the first and the last step to show.
func (g *Game) shown() (first, last int) {
	return g.moments[0].state.Steps(), g.moments[len(g.moments)-1].state.Steps()
}

func (g *Game) sight() pacman.Sight { return g.env.Model().Sight(pacman.Pacman) }
