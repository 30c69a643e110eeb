package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

//go:embed page.html page.css
var pageFiles embed.FS

// page is all that the report shows.
type page struct {
	Experiment
	Failures     []agentFailure
	FailedSweeps []string
	Terms        []term
	Overall      *table // with several tasks
	Hardest      *table // likewise
	Profiles     *figure
	Gaps         *table // with sets of mazes
	GapFigures   []*figure
	SweepTables  []table
	Sections     []section
	// With teams, these take the place of the rankings over all tasks. Learning has only curves and weights.
	HeatMaps   []*figure
	Tournament []table
	Learning   []section
}

// section is the part of the page on one task.
type section struct {
	Task, Anchor, Setting, Conclusion string
	Ranking                           table
	Matrix                            *matrix
	Training                          *table
	Dots, Curves, Weights, BySight    []*figure
	Cards                             []card
}

func (r *Results) page() (page, error) {
	rankings := r.rankings()
	p := page{Experiment: r.experiment, Failures: agentFailures(rankings), Terms: r.terms()}
	p.Gaps, p.GapFigures = r.gapTable(), r.gapFigures()
	for _, sweep := range r.experiment.Sweeps {
		p.SweepTables = append(p.SweepTables, sweep.table())
		if text := sweep.failure(); text != "" {
			p.FailedSweeps = append(p.FailedSweeps, text)
		}
	}
	for _, ranking := range rankings {
		s, err := newSection(ranking)
		if err != nil {
			return p, err
		}
		p.Sections = append(p.Sections, s)
	}
	if t := r.tournament(); t != nil {
		p.HeatMaps, p.Tournament, p.Learning = t.figures(), t.tables(), r.learningSections()
		return p, nil
	}
	p.Hardest = r.hardestTable()
	agents := r.scaledScores()
	if len(agents) < 2 {
		return p, nil
	}
	if len(r.rows) > 1 {
		p.Overall = new(r.overallTable(agents))
	}
	if len(r.rows) > 1 || mostRuns(agents[0].scores) > 1 {
		p.Profiles = profileFigure(agents)
	}
	return p, nil
}

func newSection(ranking []Standing) (section, error) {
	d, err := compareAgents(ranking)
	if err != nil {
		return section{}, err
	}
	s := section{
		Task: ranking[0].row.task.Name, Anchor: "maze-" + escape.FileName(ranking[0].row.task.Name), Conclusion: d.conclusion(),
		Ranking: rankingTable(ranking, false), Matrix: d.matrix(),
		Setting: ranking[0].row.task.setting(), Training: trainingTable(ranking),
		Dots: rankingFigures(ranking), Curves: curveFigures(ranking), Weights: weightFigures(ranking), BySight: sightFigures(ranking),
	}
	s.Cards, err = cards(ranking)
	return s, err
}

// learningSections shows the trainings of a tournament, which belong to no pair of agent and team.
func (r *Results) learningSections() (all []section) {
	for _, rows := range r.training {
		var learners []Standing
		for _, row := range rows {
			learners = append(learners, r.standing(row))
		}
		s := section{Task: rows[0].maze, Training: trainingTable(learners), Curves: curveFigures(learners), Weights: weightFigures(learners)}
		if s.Training != nil {
			all = append(all, s)
		}
	}
	return all
}

func (p page) figures() []*figure {
	all := slices.Concat(p.HeatMaps, p.GapFigures)
	if p.Profiles != nil {
		all = append(all, p.Profiles)
	}
	for _, s := range slices.Concat(p.Learning, p.Sections) {
		all = slices.Concat(all, s.Dots, s.Curves, s.Weights, s.BySight)
	}
	return all
}

func (p page) tables() []table {
	all := slices.Clone(p.Tournament)
	for _, s := range p.Learning {
		all = append(all, *s.Training)
	}
	if p.Gaps != nil {
		all = append(all, *p.Gaps)
	}
	if p.Overall != nil {
		all = append(all, *p.Overall)
	}
	if p.Hardest != nil {
		all = append(all, *p.Hardest)
	}
	for _, s := range p.Sections {
		all = append(all, s.Ranking)
		if s.Matrix != nil {
			all = append(all, s.Matrix.Details)
		}
		if s.Training != nil {
			all = append(all, *s.Training)
		}
	}
	all = append(all, p.SweepTables...)
	for i := range all {
		if p.Partial != "" { // a table may be copied on its own
			all[i].Title += " (partial results)"
		}
	}
	return all
}

// plainLines is escape.Line for text that keeps its line breaks.
func plainLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = escape.Line(line)
	}
	return strings.Join(lines, "\n")
}

// html needs the figures drawn. Pictures go in as images, which run no script.
func (p page) html() ([]byte, error) {
	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"line":    escape.Line,
		"lines":   plainLines,
		"percent": percent,
		"plural":  plural,
		"image": func(kind string, data []byte) template.URL {
			return template.URL("data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(data))
		},
	}).ParseFS(pageFiles, "page.html", "page.css")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, p)
	return out.Bytes(), err
}
