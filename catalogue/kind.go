package catalogue

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
)

// Kind is an agent as configs name it. Make one with [Define]. A kind of team is
// the agent of one ghost: its constructor is called for each of them.
type Kind struct {
	Name    string
	Summary string
	// FullSight says that it must see the whole board, so that a config which
	// shows it less is refused before any work starts.
	FullSight bool
	// Files has the keys of the string options that name files or folders. Each is
	// found relative to the config and copied into the results folder, and
	// editing it invalidates the trials that read it.
	Files []string
	// RunsCommand says that its options name a program to run. A results
	// folder plays it only if it allows commands.
	RunsCommand bool
	// TrainEpisodes is how long a learner trains unless the config says. 0 means 1000.
	TrainEpisodes int
	// TrainSteps, unless 0, is that budget in steps instead.
	TrainSteps int
	// Inherits, if set, has the only options that it takes from the file of another kind of learner.
	Inherits []string
	// OneMaze says that what a learner knows serves only in the maze that it
	// trained on, so that a config which trains it on another is refused.
	OneMaze bool
	// CheckStart says that Start is quick and changes nothing outside the agent. It is
	// then tried on every maze, so that one which it refuses is refused before any work starts.
	CheckStart bool
	// Sharing, for a kind of team, is what its ghosts tell each other unless the config says.
	Sharing agents.Sharing

	learns   bool
	neural   bool
	defaults func() any // a pointer to fresh options
	build    func(options any) (agents.Agent, error)
}

// Define describes a kind of agent by its package's DefaultOptions and New. The
// options are a struct, whose yaml tags are the keys of `params` in a config.
// If the agent is a [learn.Learner], configs can train, save and load it.
func Define[O any, A agents.Agent](name, summary string, defaults func() O, build func(O) (A, error)) Kind {
	return Kind{
		Name:     name,
		Summary:  summary,
		learns:   reflect.TypeFor[A]().Implements(reflect.TypeFor[learn.Learner]()),
		neural:   reflect.TypeFor[A]().Implements(reflect.TypeFor[learn.Neural]()),
		defaults: func() any { return new(defaults()) },
		build:    func(options any) (agents.Agent, error) { return build(*options.(*O)) },
	}
}

// Validate refuses a kind that configs could not use.
func (k Kind) Validate() error {
	if k.build == nil || k.Name == "" {
		return errors.New("a kind of agent must come from Define, and have a name")
	}
	options := reflect.ValueOf(k.defaults()).Elem()
	if options.Kind() != reflect.Struct {
		return fmt.Errorf("the options of agent %q must be a struct, not %v", k.Name, options.Type())
	}
	for _, key := range k.Files {
		if strictyaml.Field(options, key).Kind() != reflect.String {
			return fmt.Errorf("agent %q has no string option %q to name a file", k.Name, key)
		}
	}
	_, err := k.Defaults()
	return errors.Join(err, k.Sharing.Validate())
}

// Warner is an agent's options that may hold something which the user should hear of before a run.
type Warner interface {
	// Warning returns one line, or "".
	Warning() string
}

// GameChecker is an agent whose Start is slow, but which can tell quickly that a
// game is beyond it. A config with such a game is refused before any work starts.
type GameChecker interface {
	// CheckGame returns an error only if every episode of the game would fail.
	CheckGame(ctx context.Context, model pacman.Model) error
}

// Learns reports whether the kind's constructor returns a [learn.Learner].
func (k Kind) Learns() bool { return k.learns }

// Neural reports whether that learner is [learn.Neural].
func (k Kind) Neural() bool { return k.neural }

// Options returns a pointer to a fresh copy of the kind's default options.
func (k Kind) Options() any { return k.defaults() }

// New returns an agent. The options must come from [Kind.Options], changed or not.
func (k Kind) New(options any) (agents.Agent, error) { return k.build(options) }

// Defaults returns the kind's options and their defaults, as `params` in a config.
func (k Kind) Defaults() (string, error) {
	params, err := strictyaml.Encode(k.defaults())
	if err != nil {
		return "", fmt.Errorf("the options of agent %q: %w", k.Name, err)
	}
	return strictyaml.Text(params)
}
