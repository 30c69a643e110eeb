package stats_test

import (
	"fmt"
	"log"

	"github.com/pacrl/pacrl/experiments/stats"
)

func Example() {
	// Each figure is one run's mean score. Both agents met the same seeds.
	mine := []float64{1210, 890, 1480, 1020, 1350, 760, 1130, 1290}
	theirs := []float64{1150, 860, 1390, 1010, 1270, 720, 1040, 1260}

	mean, err := stats.DefaultBootstrap().Estimate(stats.Scores{mine}, stats.Mean)
	if err != nil {
		log.Fatal(err)
	}
	test, err := stats.PairedT(mine, theirs, 0.95)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("mean:", mean)
	fmt.Printf("lead: %v, p = %.4f\n", test.Difference, test.P)
	// Output:
	// mean: 1141 [981.2, 1295]
	// lead: 53.75 [28.1, 79.4], p = 0.0016
}
