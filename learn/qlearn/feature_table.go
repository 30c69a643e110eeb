package qlearn

import (
	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// FeatureTable has the feature vectors x(s, a) of one episode's latest two
// observations, which are all that a temporal-difference update needs.
//
// Ask about the observations in the order of play. Each is shown to the
// [Extractor] only once, however often Act and Learn ask about it.
type FeatureTable struct {
	extractor        Extractor
	latest, previous *featureRow
}

// featureRow has a vector for each legal move from one observation.
type featureRow struct {
	obs   pacman.Observation
	legal mazes.Moves
	of    [mazes.Stop + 1][]float64
}

// NewFeatureTable returns a table for a new episode of the model's game.
func NewFeatureTable(set FeatureSet, model pacman.Model) *FeatureTable {
	rows, n := new([2]featureRow), len(set.Features)
	memory := make([]float64, len(rows)*len(rows[0].of)*n)
	for i := range rows {
		for move := range rows[i].of {
			rows[i].of[move], memory = memory[:n:n], memory[n:]
		}
	}
	return &FeatureTable{set.New(model), &rows[0], &rows[1]}
}

// Features returns x(s, a). A move into a wall counts as Stop, as it does in the
// game. The slice must not be changed, and is valid while its observation is one
// of the latest two.
func (t *FeatureTable) Features(obs *pacman.Observation, move mazes.Move) []float64 {
	row := t.row(obs)
	return row.of[legalOrStop(row.legal, move)]
}

// Q returns Q(s, a) = weights · x(s, a) for each legal move. It needs a weight for each feature.
func (t *FeatureTable) Q(obs *pacman.Observation, weights []float64) (q agents.Values) {
	row := t.row(obs)
	for move := range row.legal.All() {
		q.Set(move, dot(weights, row.of[move]))
	}
	return q
}

func (t *FeatureTable) row(obs *pacman.Observation) *featureRow {
	switch {
	case t.latest.isFor(obs):
		return t.latest
	case t.previous.isFor(obs):
		return t.previous
	}
	row := t.previous
	t.previous, t.latest = t.latest, row
	row.obs, row.legal = *obs, obs.Legal()
	t.extractor.Look(&row.obs)
	for move := range row.legal.All() {
		clear(row.of[move])
		t.extractor.Extract(move, row.of[move])
	}
	return row
}

// isFor compares the steps first, which is quicker and nearly always decides.
func (r *featureRow) isFor(obs *pacman.Observation) bool {
	return r.obs.Steps() == obs.Steps() && r.obs == *obs
}

func dot(weights, features []float64) (sum float64) {
	for i, feature := range features {
		sum += float64(weights[i] * feature)
	}
	return sum
}
