package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/stats"
)

// A player is an agent or a team in a tournament.
type player struct {
	name   string
	order  int // among those of its side
	rating stats.Estimate
	// rows has its games against every opponent on every task.
	rows []*Row
}

// meetings returns the rows of an agent against a team, one for each task.
func (r *Results) meetings(agent, team int) (rows []*Row) {
	for i := team; i < len(r.rows); i += len(r.experiment.Teams) {
		rows = append(rows, r.rows[i][agent])
	}
	return rows
}

// players rates both sides, and returns each with the strongest first. Pac-Man takes each game in which he is not caught.
func (r *Results) players() (agents, teams []player) {
	e, runs := &r.experiment, 1
	for _, row := range slices.Concat(r.rows...) {
		runs = max(runs, len(row.runs))
	}
	tallies := make([][][]stats.Tally, runs)
	for k := range tallies {
		for range e.Agents {
			tallies[k] = append(tallies[k], make([]stats.Tally, len(e.Teams)))
		}
	}
	agents, teams = make([]player, len(e.Agents)), make([]player, len(e.Teams))
	for a := range agents {
		for t := range teams {
			for _, row := range r.meetings(a, t) {
				agents[a].rows, teams[t].rows = append(agents[a].rows, row), append(teams[t].rows, row)
				for k, run := range row.runs {
					if run.finished() {
						tallies[k][a][t].Games += int(run.games)
						tallies[k][a][t].Wins += int(run.games - run.catches())
					}
				}
			}
		}
	}
	first, second, _ := stats.BradleyTerry(tallies, confidence) // the table is whole, and its counts are sound
	for a := range agents {
		agents[a].name, agents[a].order, agents[a].rating = e.Agents[a].Name, a, first[a]
	}
	for t := range teams {
		teams[t].name, teams[t].order, teams[t].rating = e.Teams[t].Name, t, second[t]
	}
	slices.SortStableFunc(agents, stronger)
	slices.SortStableFunc(teams, stronger)
	return agents, teams
}

// stronger compares ratings to six places, so that rounding does not order equals. NaN comes last.
func stronger(a, b player) int {
	return cmp.Compare(sixPlaces(b.rating.Value), sixPlaces(a.rating.Value))
}

func sixPlaces(x float64) float64 { return math.Round(x * 1e6) }

// WriteRatingsCSV writes ratings.csv: the Bradley-Terry rating of each agent and team, as log-odds
// with a 95% interval over runs. Without teams it writes only the header.
func (r *Results) WriteRatingsCSV(w io.Writer) error {
	records := [][]string{{"side", "name", "rating", "low", "high"}}
	add := func(side string, players []player) {
		for _, p := range players {
			records = append(records, append([]string{side, escape.CSV(p.name)}, csvNumbers(p.rating.Value, p.rating.Low, p.rating.High)...))
		}
	}
	if len(r.experiment.Teams) > 0 {
		agents, teams := r.players()
		add("pacman", agents)
		add("ghosts", teams)
	}
	return csv.NewWriter(w).WriteAll(records)
}
