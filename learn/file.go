package learn

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pacrl/pacrl/pacman"
)

const (
	fileFormat    = 1
	byteOrderMark = "\ufeff" // some editors start a file with it
)

// file is a stored learner.
type file struct {
	Format    int             `json:"format"`
	Agent     string          `json:"agent"`
	TrainedOn Game            `json:"trained_on"`
	Knowledge json.RawMessage `json:"knowledge"`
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

// Save writes a learner that was trained on the model's game, as versioned JSON.
func Save(w io.Writer, learner Learner, model pacman.Model) error {
	knowledge, err := learner.MarshalKnowledge()
	if err != nil {
		return fmt.Errorf("saving %s: %w", learner.Kind(), err)
	}
	return json.NewEncoder(w).Encode(file{fileFormat, learner.Kind(), Describe(model), knowledge})
}

// Load reads what [Save] wrote into a learner of the same kind, to play or
// train on in the model's game. It refuses a file that cannot serve there.
func Load(r io.Reader, learner Learner, model pacman.Model) error {
	text := bufio.NewReader(r)
	if start, _ := text.Peek(len(byteOrderMark)); string(start) == byteOrderMark {
		_, _ = text.Discard(len(byteOrderMark))
	}
	var saved file
	switch err := json.NewDecoder(text).Decode(&saved); {
	case saved.Format != 0 && saved.Format != fileFormat:
		return fmt.Errorf("the trained agent has format %d, and this version reads format %d", saved.Format, fileFormat)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("not a trained agent: the file is empty or cut short")
	case err != nil:
		return fmt.Errorf("not a trained agent: %w", err)
	case saved.Format == 0 || saved.Agent == "" || saved.Knowledge == nil:
		return fmt.Errorf("not a trained agent: it needs the keys %q, %q and %q", "format", "agent", "knowledge")
	case saved.Agent != learner.Kind():
		return fmt.Errorf("the file holds a trained %q agent, not %q", saved.Agent, learner.Kind())
	}
	return learner.UnmarshalKnowledge(saved.Knowledge, saved.TrainedOn, model)
}
