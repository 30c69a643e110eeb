package publish

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"strconv"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

const (
	episodesHeader = "run,episode,seed,score,outcome,steps,ticks,lives"
	curvesHeader   = "run,trained_episodes,trained_steps,mean_score,win_rate\n"
)

// tabulator turns stored trials into the lines of episodes.csv and curves.csv,
// and adds them to the results. It holds one game at a time.
type tabulator struct {
	store            store.Folder
	episodes, curves io.Writer
	results          *report.Results
	failed           int
	line             []byte
	// With a budget in steps, runs are evaluated at slightly different places. So that
	// their weights are pooled, steps has the first place of each evaluation in the series.
	series *trial.Series
	steps  []int
	// withWalls adds that column. walls is its value for the current game.
	withWalls bool
	walls     string
	withTeams bool
}

func (p Publisher) newTabulator(trials store.Folder) *tabulator {
	return &tabulator{store: trials, withWalls: hasSets(p.Experiment), withTeams: len(p.Experiment.Teams) > 0}
}

// row returns a trial's row in the report, and the first fields of its lines.
func (tab *tabulator) row(t trial.Trial) (_ *report.Row, prefix []byte, err error) {
	names := []string{t.AgentName(), t.Task.Name}
	if tab.withTeams {
		names = append(names, t.TeamName())
	}
	row, err := tab.results.RowAgainst(t.AgentName(), t.TeamName(), t.Task.Name)
	return row, csvPrefix(append(names, strconv.Itoa(t.Run))...), err
}

func (tab *tabulator) writeHeaders() error {
	names := "agent,maze,"
	if tab.withTeams {
		names += "team,"
	}
	header := names + episodesHeader
	if tab.withWalls {
		header += ",walls"
	}
	_, errEpisodes := io.WriteString(tab.episodes, header+"\n")
	_, errCurves := io.WriteString(tab.curves, names+curvesHeader)
	return cmp.Or(errEpisodes, errCurves)
}

func (tab *tabulator) add(t trial.Trial) (store.Footer, error) {
	row, prefix, err := tab.row(t)
	if err != nil {
		return store.Footer{}, err
	}
	if tab.withWalls {
		tab.walls = variation.Walls(t.Task.Levels[0])
	}
	end, err := tab.store.ReadTrial(t.ID(), func(game *store.Game) error {
		outcome := game.Outcome.String()
		if game.Forfeit && game.Outcome == pacman.Won {
			outcome = "team_forfeit"
		} else if game.Forfeit {
			outcome = "forfeit"
		}
		return cmp.Or(row.AddEpisode(Episode(t.Run, game)), tab.writeGame(prefix, t, game, outcome))
	})
	if err != nil {
		return end, err
	}
	row.AddTime(end.TimedMoves, end.Thinking)
	row.AddTeamTime(end.TeamSteps, end.TeamThinking)
	row.ExplainForfeit(end.Forfeit)
	if end.Failure != "" {
		tab.failed++
		err = row.Fail(t.Run, end.Failure)
	}
	if on := end.OnTraining; on != nil {
		err = cmp.Or(err, row.AddTrainingGames(t.Run, on.Games, on.Wins, on.Score))
	}
	for episode := end.Games; episode < t.Episodes && err == nil; episode++ {
		err = tab.writeGame(prefix, t, &store.Game{Episode: episode}, "failed")
	}
	return end, cmp.Or(err, tab.addCurve(prefix, t, end, row))
}

// Episode returns a stored game in the report's form.
func Episode(run int, game *store.Game) report.Episode {
	episode := report.Episode{
		Run: run, Episode: game.Episode, Score: game.Score, Steps: game.Steps, Ticks: game.Ticks, Lives: game.Lives,
		Won: game.Outcome == pacman.Won, TimedOut: game.Outcome == pacman.TimedOut, Forfeit: game.Forfeit,
	}
	for _, death := range game.Deaths {
		episode.Deaths = append(episode.Deaths, report.Death{Maze: death.Maze, Cell: death.Cell, Ghost: death.Ghost})
	}
	return episode
}

// writeGame formats by hand: encoding/csv would cost a tenth of a quick agent's game.
func (tab *tabulator) writeGame(prefix []byte, t trial.Trial, game *store.Game, outcome string) error {
	line := tab.line[:0]
	line = append(line, prefix...)
	line = store.AppendNumbers(line, ',', game.Episode)
	line = append(strconv.AppendUint(line, t.EpisodeSeed(game.Episode), 10), ',')
	line = store.AppendNumbers(line, ',', game.Score)
	line = append(append(line, outcome...), ',')
	line = store.AppendNumbers(line, ',', game.Steps, game.Ticks, game.Lives)
	if set := t.Task.Split[variation.Test]; set != nil {
		tab.walls = set.Walls(set.Draw(t.EpisodeSeed(game.Episode)))
	}
	if tab.withWalls {
		line = append(append(line, tab.walls...), ',')
	}
	line[len(line)-1] = '\n'
	tab.line = line
	_, err := tab.episodes.Write(line)
	return err
}

func (tab *tabulator) addCurve(prefix []byte, t trial.Trial, end store.Footer, row *report.Row) error {
	if tab.series != t.Series {
		tab.series, tab.steps = t.Series, nil
	}
	for i, point := range end.Curve {
		addWeight, at := row.AddWeight, point.Episodes
		if t.Agent.Entry.Train.Steps != nil {
			if i == len(tab.steps) {
				tab.steps = append(tab.steps, point.Steps)
			}
			addWeight, at = row.AddWeightAtStep, tab.steps[i]
		}
		line := store.AppendNumbers(bytes.Clone(prefix), ',', point.Episodes, point.Steps)
		_, err := tab.curves.Write(append(line, decimal(point.MeanScore)+","+decimal(point.WinRate)+"\n"...))
		err = cmp.Or(err, row.AddCurvePoint(report.CurvePoint{
			Run: t.Run, TrainedEpisodes: point.Episodes, TrainedSteps: point.Steps, MeanScore: point.MeanScore, WinRate: point.WinRate,
		}))
		for _, weight := range point.Weights {
			err = cmp.Or(err, addWeight(weight.Name, at, weight.Value))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// csvPrefix returns the first fields of a line, and the comma after them.
func csvPrefix(fields ...string) []byte {
	for i, field := range fields {
		fields[i] = escape.CSV(field)
	}
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{fields}) // a buffer cannot fail
	return append(bytes.TrimSuffix(line.Bytes(), []byte("\n")), ',')
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
