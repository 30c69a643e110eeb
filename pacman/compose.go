package pacman

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// Snapshot describes a moment of a game that is played elsewhere, such as on a
// server, with Pac-Man to move. [Model.Compose] makes a World of it.
type Snapshot struct {
	// Level counts from 0. Lives of 0 mean that the game is lost.
	Level, Score, Lives int
	// Tick is the time of Pac-Man's next move, and Steps counts those that he has made.
	Tick, Steps int
	Events      Events

	Pacman  mazes.Cell
	Heading mazes.Move
	// Items has the cells whose pellet or power pellet is still there.
	Items []mazes.Cell
	// Ghosts has every ghost of the level. In lockstep their waits follow from Tick.
	Ghosts []GhostState
	// NextMoves may give, in lockstep, the move that each ghost is known to make next, or
	// Stop. A ghost whose Memory has no plan for the move after that makes one now.
	NextMoves []mazes.Move

	// Power is the ticks left of the fright. In lockstep it follows from the ghosts.
	Power int
	// Chain counts the ghosts eaten on the last power pellet.
	Chain int
	// Phase is an index into the pace's Schedule. PhaseLeft and FruitLeft are in ticks, or in lockstep in beats.
	Phase, PhaseLeft, FruitLeft int
	// SpeedUps counts those of this level, and PenaltyIn is the beats until the next penalty. See [LockstepRules].
	SpeedUps, PenaltyIn int
}

// Snapshot describes the world. It leaves out the counts towards the release of
// Waiting ghosts, which [Model.Compose] starts anew.
func (w *World) Snapshot() Snapshot {
	s := Snapshot{
		Level: w.Level(), Score: w.score, Lives: w.Lives(), Tick: w.tick, Steps: w.steps, Events: w.events,
		Pacman: w.pacman, Heading: w.heading, Ghosts: slices.Clone(w.ghosts[:w.Ghosts()]),
		Power: w.Power(), Chain: int(w.chain), Phase: int(w.phase), PhaseLeft: int(w.phaseTicks), FruitLeft: int(w.fruitTicks),
	}
	if w.level.lockstep {
		s.SpeedUps, s.PenaltyIn = int(w.speedUps), int(w.idleTicks)
	}
	for cell := range w.Items() {
		s.Items = append(s.Items, cell)
	}
	return s
}

// Compose returns the world that a snapshot describes. It refuses one that the
// engine could not play on from.
func (m Model) Compose(s Snapshot) (World, error) {
	if m.game == nil {
		return World{}, errZeroEnv
	}
	w, err := m.compose(&s)
	if err != nil {
		return World{}, fmt.Errorf("snapshot: %w", err)
	}
	return w, nil
}

func (m Model) compose(s *Snapshot) (World, error) {
	if err := m.checkRanges(s); err != nil {
		return World{}, err
	}
	l := m.levels[s.Level]
	w := World{
		level: l, score: s.Score, tick: s.Tick, steps: s.Steps, lives: int16(s.Lives), events: s.Events,
		clocks: clocks{
			powerTicks: int32(s.Power), phaseTicks: int32(s.PhaseLeft), fruitTicks: int32(s.FruitLeft), idleTicks: int32(s.PenaltyIn),
			phase: uint8(s.Phase), chain: uint8(min(s.Chain, max(len(l.rules.Scores.Ghosts)-1, 0))), speedUps: uint8(s.SpeedUps),
			extraLifeGiven: l.rules.Scores.ExtraLifeAt > 0 && s.Score >= l.rules.Scores.ExtraLifeAt,
		},
	}
	if s.Lives == 0 {
		w.outcome = Lost
	}
	for _, cell := range s.Items {
		if uint(cell) >= uint(len(l.tiles)) || l.tiles[cell].item == mazes.Empty {
			return w, fmt.Errorf("cell %d of maze %q never has a pellet", cell, l.maze.Name())
		}
	}
	for i, g := range s.Ghosts {
		if g.Status == Waiting {
			w.waiting |= 1 << i
		}
	}
	if err := l.furnish(&w, s.Pacman, s.Heading, slices.Clone(s.Items), s.Ghosts); err != nil || !l.lockstep {
		return w, err
	}
	l.awaitBeat(&w, l.nextBeat(&w, w.tick+1))
	for i, move := range s.NextMoves {
		if err := l.foretell(&w, i, move); err != nil {
			return w, err
		}
	}
	return w, nil
}

// checkRanges makes sure that the numbers fit a World.
func (m Model) checkRanges(s *Snapshot) error {
	var c checker
	c.within("the level", 0, len(m.levels)-1, s.Level)
	c.within("lives", 0, MaxLives+1, s.Lives)
	c.within("the time", 0, math.MaxInt/2, s.Tick, s.Steps)
	c.within("a timer", 0, maxDuration, s.Power, s.PhaseLeft, s.FruitLeft, s.PenaltyIn)
	c.within("the phase", 0, maxPhases, s.Phase)
	c.within("the ghost chain", 0, math.MaxUint8, s.Chain)
	c.within("the number of speed-ups", 0, math.MaxUint8, s.SpeedUps)
	if c.err != nil {
		return c.err
	}
	l := m.levels[s.Level]
	c.within("the number of next moves", 0, l.ghostCount, len(s.NextMoves))
	switch {
	case len(s.Ghosts) != l.ghostCount:
		return fmt.Errorf("it has %d ghosts, not %d", len(s.Ghosts), l.ghostCount)
	case !l.lockstep && len(s.NextMoves)+s.SpeedUps+s.PenaltyIn > 0:
		return errors.New("only ghosts in lockstep have next moves, speed-ups and penalties")
	}
	return c.err
}

// furnish checks a world's counters, and puts its actors and items in place. It sorts the items.
func (l *level) furnish(w *World, pacman mazes.Cell, heading mazes.Move, items []mazes.Cell, ghosts []GhostState) error {
	slices.Sort(items)
	errs := []error{
		l.checkCounters(w),
		w.SetPacman(pacman, heading),
		w.SetItems(func(cell mazes.Cell) bool {
			_, found := slices.BinarySearch(items, cell)
			return found
		}),
	}
	for i, g := range ghosts {
		errs = append(errs, w.SetGhost(i, g))
	}
	return errors.Join(errs...)
}

// foretell narrows ghost i's plan to one next move.
func (l *level) foretell(w *World, i int, move mazes.Move) error {
	g := &w.ghosts[i]
	legal := l.lockstepMoves(g, i)
	switch {
	case move == mazes.Stop:
		return nil
	case move > mazes.Stop || !legal.Has(move):
		return fmt.Errorf("%v cannot move %v next: its legal moves are %q", Ghost(i), move, legal)
	case !l.policies[i].ChoosesOnArrival:
		return fmt.Errorf("%v does not choose its moves ahead", Ghost(i))
	}
	after := plan(g.Memory).after(move)
	g.Memory = int32(plan(mazes.Only(move)).with(move, after))
	if after == 0 {
		l.planSecondMove(w, g, i)
	}
	return nil
}
