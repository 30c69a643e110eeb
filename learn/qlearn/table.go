package qlearn

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// row has a value for each move, indexed by [mazes.Move].
type row [5]float64

// table maps the keys of observations to rows. Keys count cells and pellets by
// number, so they mean something in one game only.
type table struct {
	rows map[string]*row
	// size is the sum of the keys' [stateCost].
	size int
	game learn.Game
	// opening is a fingerprint of the game's first position. It reveals changes that the
	// rules' name hides, such as more lives or no ghosts.
	opening []byte
	// model is the last one found compatible, which saves checking it in each episode.
	model pacman.Model
}

func newTable() *table { return &table{rows: map[string]*row{}} }

func (t *table) values(key []byte, legal mazes.Moves) agents.Values {
	q := agents.Values{Moves: legal}
	if r := t.rows[string(key)]; r != nil {
		q.Of = *r
	}
	return q
}

// row finds or adds the key's row. It returns nil rather than grow past the limit.
func (t *table) row(key []byte, limit int) *row {
	r := t.rows[string(key)]
	if r == nil && t.size+stateCost(key) <= limit {
		r = new(row)
		t.add(key, r)
	}
	return r
}

func (t *table) add(key []byte, r *row) {
	t.rows[string(key)] = r
	t.size += stateCost(key)
}

// stateCost is how many states a key counts as, so that max_states bounds the bytes.
// A key has a bit for each pellet, and on a large maze it is most of a row's memory.
func stateCost(key []byte) int { return max(1, len(key)/48) }

// bindTo records the model's game as the table's own, if the two are compatible.
func (t *table) bindTo(model pacman.Model) error {
	if model == t.model {
		return nil
	}
	if err := t.checkCompatible(model); err != nil {
		return err
	}
	t.game, t.opening, t.model = learn.Describe(model), fingerprint(model), model
	return nil
}

// checkCompatible returns an error that names both games, unless the table's keys mean
// the same in the model's.
func (t *table) checkCompatible(model pacman.Model) error {
	if model == t.model || len(t.rows) == 0 {
		return nil
	}
	game, differs := learn.Describe(model), ""
	switch {
	case game.Rules != t.game.Rules:
		differs = "the rules differ"
	case game.Layout != t.game.Layout:
		differs = "the layout differs"
	case game.Sight != t.game.Sight:
		differs = "the sight differs"
	case !bytes.Equal(fingerprint(model), t.opening):
		differs = "the lives, the ghosts, the speeds or the sensor differ"
	default:
		return nil
	}
	return fmt.Errorf("a table trained on %v cannot serve on %v, as %s: train another, or use linear-q, whose weights serve anywhere", t.game, game, differs)
}

func fingerprint(model pacman.Model) []byte {
	start := model.Start()
	obs := model.Observe(&start, pacman.Pacman)
	// The sensor's readings and the ghosts' waits are part of later keys.
	opening := fmt.Append(obs.AppendKey(nil), model.Rules().Pacman.Sensor, start.PacmanPeriod())
	for i := range start.Ghosts() {
		opening = fmt.Append(opening, ",", start.GhostPeriod(i))
	}
	return opening
}

// tableKnowledge is the stored form of a [Tabular].
type tableKnowledge struct {
	Episodes int         `json:"episodes"`
	Opening  []byte      `json:"opening"`
	Table    []storedRow `json:"table"`
}

type storedRow struct {
	Key []byte    `json:"key"`
	Q   []float64 `json:"q"`
}

// MarshalKnowledge writes the table, in the order of its keys, and how far the schedules have come.
func (t *Tabular) MarshalKnowledge() ([]byte, error) {
	empty, err := json.Marshal(tableKnowledge{t.episodes, t.table.opening, []storedRow{}})
	if err != nil {
		return nil, err
	}
	// Rows are encoded one at a time, since encoding them together takes several times the table's memory.
	const usualRowBytes = 70
	keys, size := slices.Sorted(maps.Keys(t.table.rows)), len(empty)
	for _, key := range keys {
		size += base64.StdEncoding.EncodedLen(len(key)) + usualRowBytes
	}
	text := append(make([]byte, 0, size), bytes.TrimSuffix(empty, []byte("]}"))...)
	for i, key := range keys {
		encoded, err := json.Marshal(storedRow{[]byte(key), t.table.rows[key][:]})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, encoded...)
	}
	return append(text, "]}"...), nil
}

// UnmarshalKnowledge replaces the table. It refuses one from another maze,
// rule set or sight, and then leaves the learner as it was.
func (t *Tabular) UnmarshalKnowledge(data []byte, trainedOn learn.Game, model pacman.Model) error {
	var k tableKnowledge
	err := json.Unmarshal(data, &k)
	if err == nil && (k.Table == nil || k.Episodes < 0) {
		err = errors.New("it needs a table and a count of episodes")
	}
	if err != nil {
		return fmt.Errorf("%s: the saved knowledge is damaged: %w", t.kind, err)
	}
	loaded := &table{rows: make(map[string]*row, len(k.Table)), game: trainedOn, opening: k.Opening}
	for i, stored := range k.Table {
		if len(stored.Q) != len(row{}) {
			return fmt.Errorf("%s: the saved knowledge is damaged: row %d has %d values, not %d", t.kind, i+1, len(stored.Q), len(row{}))
		}
		loaded.add(stored.Key, (*row)(stored.Q))
	}
	if err := loaded.bindTo(model); err != nil {
		return fmt.Errorf("%s: %w", t.kind, err)
	}
	t.table, t.episodes = loaded, k.Episodes
	return nil
}
