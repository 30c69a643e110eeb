package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/pacrl/pacrl/experiments/stats"
)

// MazeSet describes a task whose episodes draw their mazes.
type MazeSet struct {
	// Train, Validate and Test count the mazes of each part.
	Train, Validate, Test int
	// Tasks of one Family differ in their training mazes alone, and share the
	// plots against the number of those. It is any text, and is never shown.
	Family string
}

// AddTrainingGames gives the totals of a run's games on the training mazes of a set, after its training.
func (r *Row) AddTrainingGames(number, games, wins int, score int64) error {
	if games < 1 || wins < 0 || wins > games {
		return r.errorf("run %d: there cannot be %d wins in %d games", number, wins, games)
	}
	if _, err := r.run(number); err != nil {
		return err
	}
	if r.onTraining == nil {
		r.onTraining = map[int]run{}
	}
	r.onTraining[number] = run{games: int64(games), wins: int64(wins), score: score}
	return nil
}

// gapRuns returns the numbers of the runs that were scored on both parts.
func (r *Row) gapRuns() []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.onTraining)), func(number int) bool { return !r.runs[number].finished() })
}

// gap estimates a measure on the training mazes, on the test mazes, and their difference within a run.
func (r *Row) gap(m measure) (training, test, gap stats.Estimate) {
	of := run.meanScore
	if m.percent {
		of = run.winRate
	}
	var seen, unseen, differences []float64
	for _, number := range r.gapRuns() {
		a, b := of(r.onTraining[number]), of(r.runs[number])
		seen, unseen, differences = append(seen, a), append(unseen, b), append(differences, a-b)
	}
	return m.mean(seen), m.mean(unseen), orUnknown(stats.Student(differences, confidence))
}

// mean estimates the measure's mean from a value for each run.
func (m measure) mean(values []float64) stats.Estimate {
	e := orUnknown(stats.Student(values, confidence))
	if m.percent {
		e.Low, e.High = max(e.Low, 0), min(e.High, 1)
	}
	return e
}

// WriteGapsCSV writes gaps.csv: each run's score and win rate on the training and on the test mazes of a set.
func (r *Results) WriteGapsCSV(w io.Writer) error {
	records := [][]string{append(r.nameColumns(), "run", "training_mazes", "training_score", "test_score", "training_win_rate", "test_win_rate")}
	for _, row := range slices.Concat(r.rows...) {
		for _, number := range row.gapRuns() {
			seen, unseen := row.onTraining[number], row.runs[number]
			records = append(records, slices.Concat(
				append(row.names(), strconv.Itoa(number), strconv.Itoa(row.task.trainingMazes())),
				csvNumbers(seen.meanScore(), unseen.meanScore(), seen.winRate(), unseen.winRate()),
			))
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (t *Task) trainingMazes() int { return cmp.Or(t.Set, &MazeSet{}).Train }

// gapTable is nil unless a learner was scored on training mazes.
func (r *Results) gapTable() *table {
	t := &table{
		Title: "Training and test mazes",
		Columns: []column{
			{Header: "agent", Text: true}, {Header: "maze", Text: true}, {Header: "training mazes"},
			{Header: "training score"}, {Header: "test score"}, {Header: "gap"}, {Header: "training wins"}, {Header: "test wins"},
		},
		Note: "The trained agent plays as many new games on its training mazes as on the test mazes. " +
			"The gap is the training score less the test score, with a 95% Student's t interval over runs (none from one run). " +
			"With few mazes in a part, some of it is how hard those happen to be.",
	}
	for _, row := range slices.Concat(r.rows...) {
		if len(row.gapRuns()) == 0 {
			continue
		}
		training, test, gap := row.gap(measures()[0])
		trainingWins, testWins, _ := row.gap(measures()[1])
		difference := tenths(gap.Value)
		if gap.HasInterval() {
			difference += fmt.Sprintf(" [%s, %s]", tenths(gap.Low), tenths(gap.High))
		}
		t.addRow(row.agent.Name, row.task.Name, strconv.Itoa(row.task.trainingMazes()),
			tenths(training.Value), tenths(test.Value), difference, percent(trainingWins.Value), percent(testWins.Value))
	}
	if len(t.Columns[0].Cells) == 0 {
		return nil
	}
	return t
}

// gapFigures draws training and test against the number of training mazes, for each family of sets.
func (r *Results) gapFigures() (figures []*figure) {
	families := map[string][][]*Row{}
	var order []string
	for _, rows := range r.rows {
		if set := rows[0].task.Set; set != nil {
			if families[set.Family] == nil {
				order = append(order, set.Family)
			}
			families[set.Family] = append(families[set.Family], rows)
		}
	}
	for _, name := range order {
		family := families[name]
		slices.SortStableFunc(family, func(a, b []*Row) int { return cmp.Compare(a[0].task.Set.Train, b[0].task.Set.Train) })
		if family[0][0].task.Set.Train == family[len(family)-1][0].task.Set.Train {
			continue
		}
		for _, m := range measures() {
			if f := gapFigure(family, m); f != nil {
				figures = append(figures, f)
			}
		}
	}
	return figures
}

// gapFigure takes the rows by task, then agent.
func gapFigure(family [][]*Row, m measure) *figure {
	ch := lineChart{x: "training mazes (log scale)", y: m.label, percent: m.percent, errorBars: true}
	for _, rows := range family {
		count := rows[0].task.Set.Train
		ch.xTicks = append(ch.xTicks, plot.Tick{Value: math.Log10(float64(count)), Label: strconv.Itoa(count)})
	}
	for a, first := range family[0] {
		seen := line{label: first.agent.Name + ", training", style: a, dashed: true}
		unseen := line{label: first.agent.Name + ", test", style: a}
		for i, rows := range family {
			if len(rows[a].gapRuns()) > 0 {
				training, test, _ := rows[a].gap(m)
				// Points are set slightly apart, so that their bars do not cover each other.
				x := ch.xTicks[i].Value + 0.02*float64(len(ch.lines)%maxLines)
				seen.points, unseen.points = append(seen.points, point{x - 0.02, training}), append(unseen.points, point{x, test})
			}
		}
		if len(seen.points) > 0 {
			ch.lines = append(ch.lines, seen, unseen)
		}
	}
	if len(ch.lines) == 0 {
		return nil
	}
	var cut string
	ch.lines, cut = firstOf(ch.lines, maxLines, "lines")
	return &figure{
		File: m.fileName("generalisation", family[0][0].task), Title: "Generalisation: " + m.label, chart: ch,
		Caption: "The " + m.label + " on the training mazes (dashed) and on the same unseen test mazes (solid), with 95% Student's t intervals over runs." + cut,
	}
}
