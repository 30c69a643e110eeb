// Package external plays the moves of another program, written in any language.
//
// The [Agent] writes a line of JSON to the program's standard input for each
// episode and each move, and reads a line in reply to each. docs/external.md
// describes the protocol. A program that hangs, dies or replies nonsense is an
// error from [Agent.Start] or [Agent.Act], and is ended with all that it started.
package external

import (
	"context"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/heartbeat"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
)

// Agent asks a program for its moves. It plays Pac-Man or a ghost. One run of
// the program serves episode after episode, until [Agent.Close]. In an [agents.Team]
// each ghost has its own run, so it knows only what it is sent.
type Agent struct {
	options Options
	program *program
	encoder *batch.Encoder // nil unless the program wants tensors
	values  agents.Values
	pause   heartbeat.Pause // of the runner's watchdog, which times moves only
	// watching says that the program asked for watch messages, and belief is its reply to the last.
	watching bool
	belief   []float64
}

// New returns an agent for the options' command, which it runs no sooner than [Agent.Start].
func New(options Options) (*Agent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	options.Command = options.arguments()
	return &Agent{options: options}, nil
}

// Start runs the program unless it is running, and tells it of the episode.
func (a *Agent) Start(ctx context.Context, episode agents.Episode) (err error) {
	if layout := a.options.Observation; layout != "" {
		if err := episode.NeedPacman("an external agent with tensor observations"); err != nil {
			return err
		}
		if a.encoder, err = batch.NewEncoder(episode.Model, layout); err != nil {
			return err
		}
	}
	limit := a.options.moveLimit()
	if a.pause = heartbeat.PauseOf(ctx); a.program == nil {
		limit = a.options.startLimit()
		defer a.pause()()
		if a.program, err = launch(a.options); err != nil {
			return a.blame(err)
		}
	}
	return a.ask(ctx, newStartMessage(episode, a.encoder), limit, func(reply []byte) (err error) {
		a.belief = nil
		a.watching, err = parseReady(reply)
		return err
	})
}

// Act sends the observation, and returns the move that the program replies.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (move mazes.Move, err error) {
	if a.program == nil {
		return mazes.Stop, a.notRunning()
	}
	message, err := newActMessage(&obs, a.encoder)
	if err != nil {
		return mazes.Stop, err
	}
	err = a.ask(ctx, message, a.options.moveLimit(), func(reply []byte) (err error) {
		move, a.values, err = parseChoice(reply, obs.Legal())
		return err
	})
	return move, err
}

// Values returns the values that came with the last move, if any did.
func (a *Agent) Values() agents.Values { return a.values }

// Close ends the program's input, gives it a moment to exit, and then kills it.
func (a *Agent) Close() error {
	if a.program != nil {
		defer a.pause()()
		a.program.stop(closingTime)
		a.program = nil
	}
	return nil
}

// ask makes one exchange. After a fault the two sides may be out of step, so it ends the program.
func (a *Agent) ask(ctx context.Context, message any, limit timeLimit, read func(reply []byte) error) error {
	if a.program == nil {
		return a.notRunning()
	}
	reply, err := a.program.exchange(ctx, message, limit)
	if err == nil {
		if err = read(reply); err == nil {
			return nil
		}
		err = fmt.Errorf("replied %.200q: %w", reply, err)
	}
	a.program.stop(0)
	if words := a.program.stderr.String(); words != "" {
		err = fmt.Errorf("%w; its standard error ends:\n%s", err, words)
	}
	a.program = nil
	return a.blame(err)
}

func (a *Agent) notRunning() error { return a.blame(errors.New("is not running: call Start first")) }

func (a *Agent) blame(err error) error { return fmt.Errorf("%q %w", a.options.Command[0], err) }
