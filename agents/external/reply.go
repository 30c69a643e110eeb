package external

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
)

const notesHint = "print notes to standard error"

// parseReady reads the reply to a start message, which may ask for watch messages.
func parseReady(reply []byte) (watching bool, err error) {
	word := strings.ToLower(unquote(reply))
	if word != "ready" && word != "watch" {
		return false, errors.New("the reply to a start message is the word ready, or watch for a ghost that wants watch messages; " + notesHint)
	}
	return word == "watch", nil
}

// parseChoice reads a bare move, or an object with a move and values.
func parseChoice(reply []byte, legal mazes.Moves) (move mazes.Move, values agents.Values, err error) {
	if !bytes.HasPrefix(reply, []byte("{")) {
		move, err = parseMove(unquote(reply))
		return move, values, err
	}
	var choice struct {
		Move   json.RawMessage    `json:"move"`
		Values map[string]float64 `json:"values"`
	}
	if err := json.Unmarshal(reply, &choice); err != nil {
		return mazes.Stop, values, fmt.Errorf(`expected an object such as {"move": "N", "values": {"N": 1.5}}: %w`, err)
	}
	for _, name := range slices.Sorted(maps.Keys(choice.Values)) {
		valued, err := parseMove(name)
		if err != nil {
			return mazes.Stop, values, fmt.Errorf("the value of %.20q: %w", name, err)
		}
		if legal.Has(valued) {
			values.Set(valued, choice.Values[name])
		}
	}
	move, err = parseMove(unquote(choice.Move))
	return move, values, err
}

func parseMove(word string) (mazes.Move, error) {
	for _, spelling := range [...]string{"NESW.", "nesw.", "01234"} {
		if i := strings.Index(spelling, word); i >= 0 && len(word) == 1 {
			return mazes.Move(i), nil
		}
	}
	return mazes.Stop, errors.New("a move is one of N E S W . or 0 to 4; " + notesHint)
}

// unquote lets a program write a word as a JSON string.
func unquote(word []byte) string { return strings.Trim(string(word), `"`) }
