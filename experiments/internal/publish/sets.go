package publish

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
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

// SetOutputs returns the names that [Outputs] gains if the experiment has a set, or
// the folder's last one had. Otherwise a file of such a name is the user's own.
func SetOutputs(e *config.Experiment, folder store.Folder) (names []string) {
	for name, header := range map[string]string{mazesFile: "maze,part,walls,source", gapsFile: "agent,maze,run,training_mazes,"} {
		if text, _ := store.ReadLimited(folder.Path(name), 1<<30); hasSets(e) || bytes.HasPrefix(text, []byte(header)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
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
