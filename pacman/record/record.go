// Package record stores games and replays them.
//
// A recording holds the rules, the mazes' text, the seed and Pac-Man's moves, and
// the ghosts' if they were driven. The engine is deterministic, so that is the whole game.
package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/internal/textfile"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

const (
	format = 1
	// maxBytes is far above the largest maze plus millions of moves.
	maxBytes = 64 << 20
)

// Recording is one game. Moves are the letters N, E, S and W, and "." for Stop.
type Recording struct {
	Rules rules.Spec `json:"rules"`
	// Maze is the text of the first level's maze, and LaterMazes those of any others.
	Maze       string   `json:"maze"`
	LaterMazes []string `json:"later_mazes,omitempty"`
	// MaxSteps is the step limit, or 0 for none.
	MaxSteps int    `json:"max_steps,omitempty"`
	Seed     uint64 `json:"seed"`
	Pacman   string `json:"pacman"`
	// Ghosts, if set, has each ghost's moves. Otherwise they follow their behaviours and the seed.
	Ghosts []string `json:"ghosts,omitempty"`
}

// New records the game that Pac-Man played with these moves, in an
// environment that was built from the spec. It refuses a game that the spec
// does not reproduce, as after a change to the rules that a spec cannot name.
//
// If the spec names ghosts that are not built in, or that only share a built-in
// one's name, their moves are written out and they are stored as free ghosts, so
// that the recording plays anywhere.
func New(spec rules.Spec, env *pacman.Env, seed uint64, moves []mazes.Move) (Recording, error) {
	rec := newRecording(spec, env.Model(), seed, moves)
	if _, err := spec.Rules(); err == nil {
		if err = rec.checkAgainst(env, nil); err == nil {
			return rec, nil
		} else if !namesTeam(spec, env.Model()) {
			return Recording{}, err
		}
	}
	rec.Rules.Ghosts = rules.Names{"free"}
	if err := rec.writeOutGhosts(env, moves); err != nil {
		return Recording{}, err
	}
	if err := rec.checkAgainst(env, nil); err != nil {
		return Recording{}, err
	}
	return rec, nil
}

// NewDriven is [New] for a game in which a team drove the ghosts. It also takes each ghost's
// moves, as agents.Team.Moves returns them, so the recording plays without the team.
// The spec's ghosts are replaced with the environment's.
func NewDriven(spec rules.Spec, env *pacman.Env, seed uint64, moves []mazes.Move, ghostMoves []string) (Recording, error) {
	spec.Ghosts = nil
	for _, behaviour := range env.Model().Rules().Ghosts.Team {
		spec.Ghosts = append(spec.Ghosts, behaviour.Name)
	}
	rec := newRecording(spec, env.Model(), seed, moves)
	rec.Ghosts = slices.Clone(ghostMoves)
	driven, err := rec.followScripts(mostGhosts(env.Model()))
	if err == nil {
		err = rec.checkAgainst(env, driven)
	}
	if err != nil {
		return Recording{}, err
	}
	return rec, nil
}

func newRecording(spec rules.Spec, model pacman.Model, seed uint64, moves []mazes.Move) Recording {
	rec := Recording{Rules: spec, MaxSteps: model.Rules().MaxSteps, Seed: seed, Pacman: letters(moves)}
	texts := make([]string, model.Levels())
	for level := range texts {
		texts[level] = model.Maze(level).String()
	}
	if base, _ := (rules.Spec{Base: spec.Base, Levels: spec.Levels}).Rules(); base.Levels > 0 {
		texts = shortestCycle(texts)
	}
	rec.Maze, rec.LaterMazes = texts[0], slices.Clip(texts[1:])
	if len(rec.LaterMazes) == 0 {
		rec.LaterMazes = nil
	}
	return rec
}

// namesTeam reports whether the spec lists the names of the model's ghosts.
func namesTeam(spec rules.Spec, model pacman.Model) bool {
	return len(spec.Ghosts) > 0 &&
		slices.EqualFunc(spec.Ghosts, model.Rules().Ghosts.Team, func(name string, b pacman.Behaviour) bool { return name == b.Name })
}

// checkAgainst returns an error unless the recording plays as its moves do in the environment.
// There the ghosts follow their behaviours, unless driven gives their moves.
func (r Recording) checkAgainst(env *pacman.Env, driven func(ghost int) (mazes.Move, error)) error {
	rebuilt, err := r.Env()
	if err != nil {
		return err
	}
	want := env.Reset(r.Seed)
	_, err = r.Replay(rebuilt, func(move mazes.Move, got pacman.State) error {
		if driven == nil {
			env.StepInPlace(&want, move)
		} else if err := playStep(env, &want, move, driven); err != nil {
			return fmt.Errorf("step %d: %w", got.Steps(), err)
		}
		if !reflect.DeepEqual(NewFrame(want), NewFrame(got)) {
			return fmt.Errorf("step %d goes otherwise", got.Steps())
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("the game was not played under the rules that the spec names: %w", err)
	}
	return nil
}

// shortestCycle returns the shortest prefix that, repeated, gives all the texts.
func shortestCycle(texts []string) []string {
	for n := 1; ; n++ {
		if slices.Equal(texts[n:], texts[:len(texts)-n]) {
			return texts[:n]
		}
	}
}

func (r *Recording) writeOutGhosts(env *pacman.Env, moves []mazes.Move) error {
	scripts := make([][]mazes.Move, mostGhosts(env.Model()))
	s := env.Reset(r.Seed)
	for _, move := range moves {
		err := playStep(env, &s, move, func(ghost int) (mazes.Move, error) {
			drawn := env.GhostMove(&s)
			scripts[ghost] = append(scripts[ghost], drawn)
			return drawn, nil
		})
		if err != nil {
			return err
		}
	}
	for _, script := range scripts {
		r.Ghosts = append(r.Ghosts, letters(script))
	}
	return nil
}

func letters(moves []mazes.Move) string {
	var text strings.Builder
	for _, move := range moves {
		text.WriteString(min(move, mazes.Stop).String())
	}
	return text.String()
}

// file is a recording as it is stored.
type file struct {
	Format int `json:"format"`
	Recording
}

// Write stores the recording as one line of versioned JSON.
func (r Recording) Write(w io.Writer) error { return json.NewEncoder(w).Encode(file{format, r}) }

// Read reads what [Recording.Write] stored. It refuses keys that it does not know.
func Read(reader io.Reader) (Recording, error) {
	data, err := io.ReadAll(io.LimitReader(textfile.NewReader(reader), maxBytes+1))
	if err != nil {
		return Recording{}, err
	}
	if len(data) > maxBytes {
		return Recording{}, fmt.Errorf("a recording may have at most %d MB", maxBytes>>20)
	}

	var head struct{ Format int }
	if err := json.Unmarshal(data, &head); err != nil {
		return Recording{}, locate(err, data)
	}
	switch head.Format {
	case format:
	case 0:
		return Recording{}, fmt.Errorf(`not a recording: it lacks "format": %d`, format)
	default:
		return Recording{}, fmt.Errorf("the recording has format %d, and this version reads format %d", head.Format, format)
	}
	var stored file
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&stored); err != nil {
		return Recording{}, locate(err, data)
	}
	return stored.Recording, nil
}

// locate adds the line to a syntax error.
func locate(err error, data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return fmt.Errorf("not a recording: line %d: %w", line, err)
	}
	return fmt.Errorf("not a recording: %w", err)
}
