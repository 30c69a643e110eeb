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
	"github.com/pacrl/pacrl/internal/memory"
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
	// keyBytes sums the keys' lengths, and checkedAt is that sum when the memory last sufficed.
	keyBytes, checkedAt int
	game                learn.Game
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

// row finds or adds the key's row. It returns an error rather than grow past the limit or the memory.
func (t *table) row(key []byte, limit int) (*row, error) {
	if r := t.rows[string(key)]; r != nil {
		return r, nil
	}
	if len(t.rows) >= limit {
		return nil, fmt.Errorf("the table has reached max_states, %d", limit)
	}
	if err := t.checkMemory(); err != nil {
		return nil, err
	}
	r := new(row)
	t.add(key, r)
	return r, nil
}

func (t *table) add(key []byte, r *row) {
	t.rows[string(key)] = r
	t.keyBytes += len(key)
}

// checkMemory fails one table before the whole process runs out. A key has a bit for each
// pellet, so max_states alone does not bound a large maze's table. Saving a table
// takes several times its size, and tables that train side by side share the heap.
func (t *table) checkMemory() error {
	const checkEvery, share = 32 << 20, 6
	if t.keyBytes < t.checkedAt+checkEvery {
		return nil
	}
	if limit := memory.Limit(); memory.Exceeds(limit / share) {
		return fmt.Errorf("the table has %d states, and more could not be saved in %d MB of memory (fewer workers leave it more)", len(t.rows), limit>>20)
	}
	t.checkedAt = t.keyBytes
	return nil
}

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
	// Add the sensor and the periods, which the first key does not show but later keys depend on.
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
