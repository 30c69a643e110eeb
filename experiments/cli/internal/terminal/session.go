package terminal

import (
	"slices"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// restAtDeath is how long the death frame stays on the screen.
const restAtDeath = time.Second

// session is what is on the screen, and what the keys have asked for.
type session struct {
	Game
	screen tcell.Screen
	turn   turn
	// ready says that the match waits for the move of the turn that is shown.
	ready   bool
	stepped time.Time
	// steer is the way that the keys chose. Each life and level waits for one.
	steer mazes.Move
	// asked has the steps that keys have asked for during a pause.
	asked  []mazes.Move
	asSeen bool
	quit   bool
}

func newSession(screen tcell.Screen, game Game) *session {
	s := &session{Game: game, screen: screen, turn: turn{state: game.Env.Reset(game.Seed)}, steer: mazes.Stop, stepped: time.Now()}
	switch {
	case s.Speed != 0:
	case s.Agent != nil:
		s.Speed = 12
	default:
		pace := float64(game.Env.Model().Rules().TicksPerSecond) / float64(s.turn.state.PacmanPeriod())
		s.Speed = min(max(pace, minSpeed), maxSpeed)
	}
	return s
}

func (s *session) show(next turn) {
	s.turn, s.ready = next, true
	if events := next.state.Events(); events.Died || events.Cleared {
		s.steer, s.asked = mazes.Stop, nil
	}
}

// nextStep returns how long after the last step the next is due, if one is.
func (s *session) nextStep() (wait time.Duration, ok bool) {
	switch {
	case !s.ready || checkSize(s.screen) != nil:
		return 0, false
	case s.turn.deathFrame == nil && s.turn.state.Done():
		return 0, false
	case s.Paused:
		return 0, len(s.asked) > 0
	case s.turn.deathFrame != nil:
		return restAtDeath, true
	}
	return time.Duration(float64(time.Second) / s.Speed), !s.awaitsKey()
}

func (s *session) awaitsKey() bool { return s.Agent == nil && s.steer == mazes.Stop }

// step advances the display by one frame. It returns Pac-Man's move, or false if none is to be played.
func (s *session) step() (move mazes.Move, ok bool) {
	s.stepped, move = time.Now(), s.steer
	if s.Paused {
		move, s.asked = s.asked[0], s.asked[1:]
	}
	switch {
	case s.turn.deathFrame != nil:
		s.turn.deathFrame = nil
		return move, false
	case s.Agent != nil:
		move = s.turn.move
	case s.Paused && move != mazes.Stop && !s.open(move):
		return move, false
	case s.Paused:
		s.steer = move
	case !s.open(move):
		move = mazes.Stop
	}
	s.ready = false
	return move, true
}

func (s *session) open(move mazes.Move) bool {
	obs := s.Env.Observe(s.turn.state, pacman.Pacman)
	return obs.Legal().Has(move)
}

func (s *session) handle(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventResize:
		s.screen.Sync()
	case *tcell.EventError: // the terminal has gone
		s.quit = true
	case *tcell.EventKey:
		s.press(letterOf(event))
	}
}

// letterOf returns a key's letter, or the letter that does the same.
func letterOf(key *tcell.EventKey) rune {
	if key.Key() == tcell.KeyRune {
		return unicode.ToLower(key.Rune())
	}
	return map[tcell.Key]rune{
		tcell.KeyUp: 'w', tcell.KeyRight: 'd', tcell.KeyDown: 's', tcell.KeyLeft: 'a',
		tcell.KeyTab: 'v', tcell.KeyEscape: 'q', tcell.KeyCtrlC: 'q',
	}[key.Key()]
}

func (s *session) press(letter rune) {
	switch letter {
	case 'w', 'd', 's', 'a':
		s.turnTo(mazes.Move(slices.Index([]rune("wdsa"), letter)))
	case ' ', 'p':
		s.Paused, s.asked = !s.Paused, nil
	case 'n', '.':
		s.Paused, s.asked = true, append(s.asked, mazes.Stop)
	case '+', '=':
		s.Speed = nextSpeed(s.Speed, 1)
	case '-', '_':
		s.Speed = nextSpeed(s.Speed, -1)
	case 'v':
		s.asSeen = !s.asSeen
	case 'q':
		s.quit = true
	}
}

// turnTo steers Pac-Man, unless a wall is in the way. In a pause it also asks for the step.
func (s *session) turnTo(move mazes.Move) {
	switch {
	case s.Agent != nil:
	case s.Paused:
		s.asked = append(s.asked, move)
	case s.turn.deathFrame == nil && s.open(move):
		s.steer = move
	}
}

// nextSpeed returns the notch above or below a speed.
func nextSpeed(speed float64, by int) float64 {
	notches := []float64{minSpeed, 2, 3, 5, 8, 12, 20, 30, 60, maxSpeed}
	i, onNotch := slices.BinarySearch(notches, speed)
	if onNotch || by < 0 {
		i += by
	}
	return notches[min(max(i, 0), len(notches)-1)]
}
