package pacbot

import (
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// The limits of a robot's ticks a move. A move shows two frames after the one that it answers.
const (
	minTicksPerMove = 2
	maxTicksPerMove = 240
)

// maxLag is how many ticks behind the latest a frame may be and still be taken for a late one of the same game.
const maxLag = 48

// Tracker follows the server's frames, and makes observations of them.
//
// It adds what no frame shows. A step begins when Pac-Man changes cell, or stands for a
// move's time, and its events are the differences between frames. The move that each
// ghost has chosen beyond its next follows from the frame of the last beat. If that
// frame was lost, the choice is a guess until the next beat.
type Tracker struct {
	env *pacman.Env
	// byTick is the same game with a move of Pac-Man on every tick, so that a step leads from frame to frame.
	byTick       pacman.Model
	rules        pacman.Rules
	maze         *mazes.Maze
	ticksPerMove int

	progress
}

// progress is what a tracker knows of one game.
type progress struct {
	started bool
	frame   Frame
	// world is the last frame that showed Pac-Man, as a world of byTick. onBoard is false until there is one.
	world   pacman.World
	onBoard bool
	// exact means that the frame of the last beat came, so the ghosts' second moves are known.
	exact bool

	steps  int
	events pacman.Events
	// due is the tick of Pac-Man's next move.
	due int
}

// NewTracker returns a tracker for a robot that takes so many ticks a move, from 2 to 240.
func NewTracker(ticksPerMove int) (*Tracker, error) {
	if ticksPerMove < minTicksPerMove || ticksPerMove > maxTicksPerMove {
		return nil, fmt.Errorf("ticks per move is %d, but must be from %d to %d", ticksPerMove, minTicksPerMove, maxTicksPerMove)
	}
	env, err := newEnv(ticksPerMove)
	if err != nil {
		return nil, err
	}
	byTick, err := newEnv(1)
	if err != nil {
		return nil, err
	}
	model := env.Model()
	return &Tracker{env: env, byTick: byTick.Model(), rules: model.Rules(), maze: model.Maze(0), ticksPerMove: ticksPerMove}, nil
}

func newEnv(ticksPerMove int) (*pacman.Env, error) {
	r, err := rules.Spec{Base: "pacbot2", PacmanPeriod: &ticksPerMove}.Rules()
	if err != nil {
		return nil, err
	}
	maze, err := mazes.Builtin("pacbot2")
	if err != nil {
		return nil, err
	}
	return pacman.New(r, maze)
}

// Env returns the game that the observations are of. Start an agent on it.
func (t *Tracker) Env() *pacman.Env { return t.env }

// Update takes in the next frame, and reports whether it is the first of a game.
// It ignores a frame that is a little older than the last. One that cannot be of
// this game is an error, and changes nothing.
func (t *Tracker) Update(f Frame) (newGame bool, err error) {
	before := t.progress
	if lag := before.frame.Tick - f.Tick; lag > 0 && lag <= maxLag && f.Tick > 0 {
		return false, nil
	}
	if newGame = !before.started || f.Tick < before.frame.Tick || f.Lives > before.frame.Lives; newGame {
		t.progress = progress{started: true, frame: f, due: f.Tick}
	}
	if err := t.update(&f); err != nil {
		t.progress = before
		return false, fmt.Errorf("the frame of tick %d does not fit the rules: %w", f.Tick, err)
	}
	return newGame, nil
}

func (t *Tracker) update(f *Frame) error {
	change := t.compare(f)
	t.countSteps(f, change)
	t.noteEvents(f, change)
	switch {
	case !f.Pacman.Absent:
		s, err := t.snapshot(f, change)
		if err != nil {
			return err
		}
		if t.world, err = t.byTick.Compose(s); err != nil {
			return err
		}
		t.onBoard = true
	case f.Lives == 0 && t.onBoard:
		if err := t.lose(f); err != nil {
			return err
		}
	}
	if change.beats > 0 || change.restarted {
		t.exact = f.Tick == t.frame.Tick+1
	}
	t.exact = t.exact || f.Tick == 0
	t.frame = *f
	return nil
}

// lose ends the game on the last board, which the server has cleared of actors.
func (t *Tracker) lose(f *Frame) (err error) {
	s := t.world.Snapshot()
	s.Lives, s.Score, s.Steps, s.Events, s.Items = 0, f.Score, t.steps, t.events, t.items(f)
	if s.Events.Died {
		s.Pacman = s.Events.DeathCell
		s.Ghosts[s.Events.Killer] = pacman.GhostState{Cell: s.Pacman, Heading: s.Ghosts[s.Events.Killer].Heading}
	}
	t.world, err = t.byTick.Compose(s)
	return err
}

// ErrNoBoard is the error of [Tracker.Observe] while Pac-Man is off the board.
var ErrNoBoard = errors.New("no frame shows Pac-Man on the board now")

// Observe returns what Pac-Man will see when his next move is due, at the
// observation's Tick. The model plays the ticks until then, so an agent can think
// ahead of time. If Pac-Man would be caught meanwhile, it is the board of the tick before.
func (t *Tracker) Observe() (pacman.Observation, error) {
	if !t.onBoard || t.frame.Pacman.Absent && t.frame.Lives > 0 {
		return pacman.Observation{}, ErrNoBoard
	}
	w, events := t.world, t.events
	for w.Tick() < t.due && !w.Over() {
		next := w
		if pacbotframe.Tick(t.byTick, &next, mazes.Stop); next.Events().Died {
			break
		}
		w, events.GhostsEaten = next, events.GhostsEaten|next.Events().GhostsEaten
	}
	s := w.Snapshot()
	s.Steps, s.Events = t.steps, events
	w, err := t.env.Model().Compose(s)
	if err != nil {
		return pacman.Observation{}, err
	}
	return t.env.Model().Observe(&w, pacman.Pacman), nil
}
