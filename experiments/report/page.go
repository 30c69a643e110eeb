package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"html/template"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

//go:embed page.html page.css
var pageFiles embed.FS

// page is all that the report shows.
type page struct {
	Experiment
	Overall  *table // with several tasks
	Hardest  *table // likewise
	Profiles *figure
	Sections []section
}

// section is the part of the page on one task.
type section struct {
	Task, Anchor, Conclusion        string
	Ranking                         table
	Failures                        []string
	Matrix                          *matrix
	Dots, Curves, Weights, Sighting []*figure
	Cards                           []card
}

func (r *Results) page() (page, error) {
	p := page{Experiment: r.experiment, Hardest: r.hardestTable()}
	for _, ranking := range r.rankings() {
		s, err := r.section(ranking)
		if err != nil {
			return p, err
		}
		p.Sections = append(p.Sections, s)
	}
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

func (r *Results) section(ranking []Standing) (section, error) {
	d, err := compareAgents(ranking)
	if err != nil {
		return section{}, err
	}
	s := section{
		Task: ranking[0].Task, Anchor: "maze-" + escape.FileName(ranking[0].Task), Conclusion: d.conclusion(),
		Ranking: rankingTable(ranking, false), Matrix: d.matrix(),
		Dots: rankingFigures(ranking), Curves: curveFigures(ranking), Weights: weightFigures(ranking), Sighting: sightFigures(ranking),
	}
	for _, standing := range ranking {
		if standing.FailedRuns > 0 {
			s.Failures = append(s.Failures, failure(standing, maxReasons))
		}
	}
	s.Cards, err = cards(ranking)
	return s, err
}

func (p page) figures() []*figure {
	var all []*figure
	if p.Profiles != nil {
		all = append(all, p.Profiles)
	}
	for _, s := range p.Sections {
		all = slices.Concat(all, s.Dots, s.Curves, s.Weights, s.Sighting)
	}
	return all
}

func (p page) tables() []table {
	var all []table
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
	}
	return all
}

// html needs the figures drawn. Pictures go in as images, which run no script.
func (p page) html() ([]byte, error) {
	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"line":    escape.Line,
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
