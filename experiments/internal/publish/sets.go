package publish

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/pacman/variation"
)

// hasSets reports whether a task draws its mazes from a set. Only then are there mazes.csv, gaps.csv and the column walls.
func hasSets(e *config.Experiment) bool {
	return slices.ContainsFunc(e.Tasks, func(t *config.Task) bool { return t.Split != nil })
}

// OptionalOutputs returns the names that [Outputs] gains if the experiment has a set or teams, or
// the folder's last one had. Otherwise a file of such a name is the user's own.
func OptionalOutputs(e *config.Experiment, folder store.Folder) (names []string) {
	for _, file := range []struct {
		name, header string
		written      bool
	}{
		{gapsFile, "^agent,maze,(team,)?run,training_mazes,", hasSets(e)},
		{mazesFile, "^maze,part,walls,source", hasSets(e)},
		{ratingsFile, "^side,name,rating,low,high", len(e.Teams) > 0},
	} {
		if text, _ := store.ReadLimited(folder.Path(file.name), 1<<30); file.written || regexp.MustCompile(file.header).Match(text) {
			names = append(names, file.name)
		}
	}
	return names
}

// writeMazes writes mazes.csv.
func (p Publisher) writeMazes(w io.Writer) error {
	records := [][]string{{"maze", "part", "walls", "source"}}
	for _, t := range p.Experiment.Tasks {
		for _, part := range variation.Parts() {
			for i := 0; t.Split != nil && i < t.Split[part].Len(); i++ {
				records = append(records, []string{escape.CSV(t.Name), part, t.Split[part].Walls(i), escape.CSV(t.Split[part].Name(i))})
			}
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

// describeVariations tells the report how the task's episodes vary.
func describeVariations(t *config.Task, to *report.Task) {
	if to.Sticky, to.RandomStart = t.Sticky, t.RandomStart; t.Split == nil {
		return
	}
	test := t.Split[variation.Test]
	to.Mazes, to.Set = nil, &report.MazeSet{
		Train: t.Split[variation.Train].Len(), Validate: t.Split[variation.Validate].Len(), Test: test.Len(),
		Family: fmt.Sprint(test.Hash(), to.RulesInFull, t.Sticky, t.RandomStart),
	}
}
