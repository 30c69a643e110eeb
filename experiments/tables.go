package experiments

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"strconv"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/report"
)

const (
	episodesHeader = "agent,maze,run,episode,seed,score,outcome,steps,ticks,lives\n"
	curvesHeader   = "agent,maze,run,trained_episodes,trained_steps,mean_score,win_rate\n"
)

// tabulator turns stored trials into the lines of episodes.csv and curves.csv,
// and adds them to the results. It holds one game at a time.
type tabulator struct {
	store            store
	episodes, curves io.Writer
	results          *report.Results
	failed           int
	line             []byte
}

func (tab *tabulator) writeHeaders() error {
	_, errEpisodes := io.WriteString(tab.episodes, episodesHeader)
	_, errCurves := io.WriteString(tab.curves, curvesHeader)
	return cmp.Or(errEpisodes, errCurves)
}

func (tab *tabulator) add(t trial) (footer, error) {
	row, err := tab.results.Row(t.entry.Name, t.task.name)
	if err != nil {
		return footer{}, err
	}
	prefix := csvPrefix(t.entry.Name, t.task.name, strconv.Itoa(t.run))
	end, err := tab.store.read(t, func(game *report.Episode) error {
		return cmp.Or(row.AddEpisode(*game), tab.writeGame(prefix, t, game, outcomeOf(game).String()))
	})
	if err != nil {
		return end, err
	}
	row.AddTime(end.TimedMoves, end.Thinking)
	if end.Failure != "" {
		tab.failed++
		err = row.Fail(t.run, end.Failure)
	}
	for episode := end.Games; episode < t.episodes && err == nil; episode++ {
		err = tab.writeGame(prefix, t, &report.Episode{Episode: episode}, "failed")
	}
	return end, cmp.Or(err, tab.addCurve(prefix, t, end, row))
}

// writeGame formats by hand: encoding/csv would cost a tenth of a quick agent's game.
func (tab *tabulator) writeGame(prefix []byte, t trial, game *report.Episode, outcome string) error {
	line := tab.line[:0]
	line = append(line, prefix...)
	line = appendNumbers(line, ',', game.Episode)
	line = append(strconv.AppendUint(line, t.episodeSeed(game.Episode), 10), ',')
	line = appendNumbers(line, ',', game.Score)
	line = append(append(line, outcome...), ',')
	line = appendNumbers(line, ',', game.Steps, game.Ticks, game.Lives)
	line[len(line)-1] = '\n'
	tab.line = line
	_, err := tab.episodes.Write(line)
	return err
}

func (tab *tabulator) addCurve(prefix []byte, t trial, end footer, row *report.Row) error {
	for _, point := range end.Curve {
		line := appendNumbers(bytes.Clone(prefix), ',', point.Episodes, point.Steps)
		_, err := tab.curves.Write(append(line, decimal(point.MeanScore)+","+decimal(point.WinRate)+"\n"...))
		err = cmp.Or(err, row.AddCurvePoint(report.CurvePoint{
			Run: t.run, TrainedEpisodes: point.Episodes, MeanScore: point.MeanScore, WinRate: point.WinRate,
		}))
		for _, weight := range point.Weights {
			err = cmp.Or(err, row.AddWeight(weight.Name, point.Episodes, weight.Value))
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

// writeVerdicts writes sweep.csv.
func writeVerdicts(w io.Writer, verdicts []verdict) error {
	records := [][]string{{"agent", "params", "mean_score", "win_rate", "games", "failed", "winner"}}
	for _, v := range verdicts {
		score, winRate := "", ""
		if !v.failed {
			score, winRate = decimal(v.meanScore()), decimal(v.winRate())
		}
		records = append(records, []string{
			escape.CSV(v.entry.Name), v.choice, score, winRate,
			strconv.FormatInt(v.games, 10), strconv.FormatBool(v.failed), strconv.FormatBool(v.winner),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}
