package report_test

import (
	"log"
	"os"

	"github.com/pacrl/pacrl/experiments/report"
)

func Example() {
	results, err := report.New(report.Experiment{
		Agents: []report.Agent{{Name: "mine", Sight: "full"}},
		Tasks:  []report.Task{{Name: "small"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	row, err := results.Row("mine", "small")
	if err != nil {
		log.Fatal(err)
	}
	for run, scores := range [][]int{{900, 950}, {980, -400}, {940, 960}, {910, 990}, {-380, 970}} {
		for episode, score := range scores {
			if err := row.AddEpisode(report.Episode{Run: run, Episode: episode, Score: score, Won: score > 0}); err != nil {
				log.Fatal(err)
			}
		}
	}
	if err := results.WriteTable(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// small: 5 runs of 2 games
	//  #  agent  sight  mean score     95% interval  win rate    95% interval
	// ────────────────────────────────────────────────────────────────────────
	//  1  mine   full        682.0  [240.3, 1123.7]     80.0%  [49.0%, 94.3%]
	//
	// Score intervals: Student's t over runs. Win intervals of fixed agents: Wilson over games.
}
