package pacbot

import (
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// snapshot describes a frame that shows Pac-Man.
func (t *Tracker) snapshot(f *Frame, c change) (pacman.Snapshot, error) {
	s := pacman.Snapshot{
		Level: min(f.Level, t.byTick.Levels()) - 1, Score: f.Score, Lives: f.Lives, Tick: f.Tick, Steps: t.steps, Events: t.events,
		Pacman: t.cell(f.Pacman), Heading: f.Pacman.Heading, Items: t.items(f),
		Chain: f.Chain, PhaseLeft: f.PhaseLeft, FruitLeft: f.FruitLeft, PenaltyIn: f.PenaltyIn,
	}
	if f.Chasing {
		s.Phase = 1
	}
	usual, speedUp := t.rules.Pace(max(s.Level, 0)).Ghosts[0], t.rules.Lockstep.SpeedUp
	switch s.SpeedUps = (usual - f.Period + speedUp - 1) / speedUp; {
	case s.Pacman == mazes.NoCell:
		return s, fmt.Errorf("there is a wall where Pac-Man is, at [%d, %d]", f.Pacman.At.X, f.Pacman.At.Y)
	case len(s.Items) != f.pelletsLeft():
		return s, errors.New("it has pellets where the arena has none")
	case f.Period != max(1, usual-s.SpeedUps*speedUp):
		return s, fmt.Errorf("the ghosts' period on level %d is never %d", f.Level, f.Period)
	}
	for i, g := range f.Ghosts {
		if !g.Absent && t.cell(g.Place) == mazes.NoCell {
			return s, fmt.Errorf("there is a wall where %v is, at [%d, %d]", pacman.Ghost(i), g.At.X, g.At.Y)
		}
		s.Ghosts, s.NextMoves = append(s.Ghosts, t.ghost(i, g, c)), append(s.NextMoves, g.Heading)
	}
	return s, nil
}

func (t *Tracker) items(f *Frame) (items []mazes.Cell) {
	for cell := range mazes.Cell(t.maze.Cells()) {
		if t.maze.Item(cell) != mazes.Empty && f.hasPellet(t.maze.Point(cell)) {
			items = append(items, cell)
		}
	}
	return items
}

// ghost returns the state of ghost i. With no Memory, Compose has it choose as it would on this frame's beat.
func (t *Tracker) ghost(i int, g Ghost, c change) pacman.GhostState {
	later := uint8(min(g.Reversals, pacbotframe.MaxReversals)) * pacbotframe.ReversesLater
	switch {
	case g.Eaten && g.Absent:
		return pacman.GhostState{Cell: t.maze.GhostStarts()[max(i, 1)], Heading: mazes.Stop, Status: pacman.Returning, Reversing: later} // Blinky takes Pinky's place
	case g.Absent:
		return pacman.AbsentGhost()
	}
	state, was := pacman.GhostState{Cell: t.cell(g.Place), Scared: uint16(g.Fright), Reversing: later}, t.frame.Ghosts[i]
	if t.onBoard && c.beats == 0 && !c.restarted && was.Place == g.Place {
		known := t.world.Ghost(i)
		state.Heading, state.Memory, state.Reversing = known.Heading, known.Memory, later+known.Reversing%pacbotframe.ReversesLater
		return state
	}
	state.Heading = t.lastMove(i, g, c)
	if g.Heading == state.Heading.Reverse() {
		state.Reversing += pacbotframe.ReversesNext
	}
	// A beat takes one of the reversals that are owed, and plans it as the second move.
	owed := was.Reversals
	if c.restarted {
		owed = 0
	}
	if c.reversed {
		owed = max(owed, 1)
	}
	if c.beats > 0 && owed >= c.beats || g.Reversals > 1 || g.Reversals == 1 && g.Spawning {
		state.Reversing += pacbotframe.ReversesSecond
	}
	return state
}

// lastMove returns the move that brought ghost i to its cell, or Stop if it has just appeared.
// After lost frames it is one that could have.
func (t *Tracker) lastMove(i int, g Ghost, c change) mazes.Move {
	cell, was := t.cell(g.Place), t.frame.Ghosts[i]
	from := t.cell(was.Place)
	switch {
	case c.beats == 1 && !c.restarted && from != mazes.NoCell && t.maze.Neighbour(from, was.Heading) == cell:
		return was.Heading
	case g.Spawning && (t.maze.InHouse(cell) || cell == t.maze.GhostStarts()[i] && g.Heading == mazes.West):
		return mazes.Stop
	case g.Spawning:
		return mazes.North // through the door
	}
	for _, move := range []mazes.Move{g.Heading, g.Heading.Left(), g.Heading.Right()} {
		if t.maze.Exits(cell).Has(move.Reverse()) {
			return move
		}
	}
	return g.Heading
}
