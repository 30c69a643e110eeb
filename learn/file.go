package learn

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pacrl/pacrl/internal/safetensors"
	"github.com/pacrl/pacrl/pacman"
)

// fileFormat is the latest format of a stored learner. Format 1 lacks the options and the progress.
const fileFormat = 2

const ghostsSide = "ghosts"

// Header is what a stored learner says of itself, in any encoding.
type Header struct {
	Format int `json:"format"`
	// Agent is the learner's Kind.
	Agent string `json:"agent"`
	// Side is "ghosts" for a team, and empty for Pac-Man.
	Side string `json:"side,omitempty"`
	// Options, if known, are those that it was trained with, as `params` in a
	// config. Loading does not apply them: build the learner with them first.
	Options   json.RawMessage `json:"options,omitempty"`
	TrainedOn Game            `json:"trained_on"`
	// Progress, if known, is how far it has trained. As [Options.Resume] it
	// lets training go on with the games that would have come next.
	Progress Progress `json:"progress,omitzero"`
	// EvaluatedOn is a hash of the game in which the curve was measured.
	EvaluatedOn string `json:"evaluated_on,omitempty"`
}

// check refuses a header that this version cannot use.
func (h Header) check() error {
	switch p := h.Progress; {
	case h.Format < 1 || h.Format > fileFormat:
		return fmt.Errorf("the trained agent has format %d, and this version reads up to format %d", h.Format, fileFormat)
	case h.Side != "" && h.Side != ghostsSide:
		return fmt.Errorf("not a trained agent: its side is %q, and must be %q or left out", h.Side, ghostsSide)
	case p.Episodes < 0 || p.Steps < 0:
		return fmt.Errorf("not a trained agent: its progress is %d episodes and %d steps", p.Episodes, p.Steps)
	}
	return nil
}

// File is a stored learner.
type File struct {
	Header
	// Knowledge is what the learner's MarshalKnowledge gave, or its MarshalTensors if it is [Neural].
	Knowledge []byte
}

// NewFile returns the file, in the latest format, of a learner that was trained
// on the model's game. Fill in its options and progress before you write it.
func NewFile(learner Learner, model pacman.Model) (File, error) {
	marshal := learner.MarshalKnowledge
	if neural, ok := learner.(Neural); ok {
		marshal = neural.MarshalTensors
	}
	knowledge, err := marshal()
	if err != nil {
		return File{}, fmt.Errorf("saving %s: %w", learner.Kind(), err)
	}
	header := Header{Format: fileFormat, Agent: learner.Kind(), TrainedOn: Describe(model)}
	if playsGhosts(learner) {
		header.Side = ghostsSide
	}
	return File{header, knowledge}, nil
}

// CheckSide refuses a Pac-Man's file if team is true, and a team's file if it is false.
func (h Header) CheckSide(team bool) error {
	switch {
	case team && h.Side != ghostsSide:
		return errors.New("the file holds a trained Pac-Man, not a team of ghosts")
	case !team && h.Side == ghostsSide:
		return errors.New("the file holds a trained team of ghosts, not a Pac-Man")
	}
	return nil
}

// ReadFile reads a stored learner of any format.
func ReadFile(r io.Reader) (File, error) {
	buffered := bufio.NewReader(r)
	if start, _ := buffered.Peek(16); safetensors.Begins(start) {
		return readTensors(buffered)
	}
	return readJSON(buffered)
}

// Write writes a network as safetensors, and any other learner as JSON.
func (f File) Write(w io.Writer) error {
	if f.IsNetwork() {
		return f.writeTensors(w)
	}
	return f.writeJSON(w)
}

// Load gives the file's knowledge to a learner of the same kind, to play or
// train on in the model's game. It refuses knowledge that cannot serve there.
func (f File) Load(learner Learner, model pacman.Model) error {
	if err := f.CheckSide(playsGhosts(learner)); err != nil {
		return err
	}
	neural, isNeural := learner.(Neural)
	switch {
	case f.Agent != learner.Kind() && (!isNeural || !neural.StartsFrom(f.Agent)):
		return fmt.Errorf("the file holds a trained %q agent, not %q", f.Agent, learner.Kind())
	case isNeural && f.IsNetwork():
		return neural.UnmarshalTensors(f.Knowledge, f.TrainedOn, model)
	}
	return learner.UnmarshalKnowledge(f.Knowledge, f.TrainedOn, model)
}

// Save writes a learner that was trained on the model's game, as JSON of
// format 1 unless it is [Neural]. To store its options and progress too, use [NewFile].
func Save(w io.Writer, learner Learner, model pacman.Model) error {
	file, err := NewFile(learner, model)
	if err != nil {
		return err
	}
	if !file.IsNetwork() {
		file.Format = 1
	}
	return file.Write(w)
}

// Load is [ReadFile] and then [File.Load].
func Load(r io.Reader, learner Learner, model pacman.Model) error {
	file, err := ReadFile(r)
	if err != nil {
		return err
	}
	return file.Load(learner, model)
}

// Game identifies the game that a learner was trained on.
type Game struct {
	Rules string       `json:"rules"`
	Sight pacman.Sight `json:"sight"`
	// Ghosts and Mazes have the names of the team and of each level's maze.
	Ghosts []string `json:"ghosts"`
	Mazes  []string `json:"mazes"`
	// Layout is a hash of the mazes' text, so that renaming one changes nothing.
	Layout string `json:"layout"`
}

// Describe identifies a model's game.
func Describe(model pacman.Model) Game {
	rules := model.Rules()
	game := Game{Rules: rules.Name, Sight: rules.Pacman.Sight, Ghosts: []string{}}
	for _, behaviour := range rules.Ghosts.Team {
		game.Ghosts = append(game.Ghosts, behaviour.Name)
	}
	var layout []byte
	for level := range model.Levels() {
		game.Mazes = append(game.Mazes, model.Maze(level).Name())
		layout = append(append(layout, model.Maze(level).String()...), '\n')
	}
	game.Layout = fmt.Sprintf("%x", sha256.Sum256(layout))
	return game
}

// String describes the game for a message.
func (g Game) String() string {
	return fmt.Sprintf("maze %q under rules %q with %v sight", strings.Join(g.Mazes, ", "), g.Rules, g.Sight)
}
