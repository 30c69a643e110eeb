package main

import (
	"slices"
	"time"

	"github.com/pacrl/pacrl/benchmarks/internal/workload"
	"github.com/pacrl/pacrl/pacman"
)

// timer makes some steps, a multiple of [workload.Games], and returns how long they took.
type timer func(steps int) (time.Duration, error)

var started = time.Now()

func wallTime() time.Duration { return time.Since(started) }

func timed(work workload.Steps, wall bool) timer {
	clock := processorTime
	if wall {
		clock = wallTime
	}
	return func(steps int) (time.Duration, error) {
		before := clock()
		err := work(steps)
		return clock() - before, err
	}
}

// measure returns the median steps a second of a row's two loops. They take
// turns, so that a change in the machine's speed meets both.
func (b *bench) measure(row row, r pacman.Rules) (subject, base float64, err error) {
	timers := [2]timer{1: timed(yardstick(b.classic), b.wall)}
	var steps [2]int
	for i, setup := range [2]setup{row.subject, row.base} {
		if setup != nil {
			if timers[i], err = setup(b, r); err != nil {
				return 0, 0, err
			}
		}
		if steps[i], err = stepsIn(b.round, timers[i]); err != nil {
			return 0, 0, err
		}
	}
	var rates [2][]float64
	for range b.rounds {
		for i, timer := range timers {
			took, err := timer(steps[i])
			if err != nil {
				return 0, 0, err
			}
			rates[i] = append(rates[i], float64(steps[i])/took.Seconds())
		}
	}
	return median(rates[0]), median(rates[1]), nil
}

// stepsIn finds how many steps fill a round, which also warms the loop up.
func stepsIn(round time.Duration, timer timer) (int, error) {
	const warm = 512 // steps of each game, after which their episodes end at different times
	for batches := 1; ; batches *= 2 {
		took, err := timer(batches * workload.Games)
		if err != nil {
			return 0, err
		}
		if took > round/2 && (batches >= warm || took > 10*round) {
			return max(1, int(time.Duration(batches)*round/took)) * workload.Games, nil
		}
	}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}
