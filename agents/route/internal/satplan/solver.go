package satplan

import (
	"runtime"

	"github.com/crillab/gophersat/solver"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

// solverLock lets one solver run at a time. All of gophersat's solvers share a
// buffer, and two at once give wrong answers.
var solverLock = make(chan struct{}, 1)

// satisfy returns a model of the formula, or nil if it has none or the meter
// stopped.
//
// gophersat has no budget and cannot be cancelled, but it can report each
// clause that it learns on a channel. Counting those meters it, and closing
// the channel stops it at the next one with a panic that is caught here.
func satisfy(f *formula, meter *walk.Meter) (model []bool) {
	select {
	case solverLock <- struct{}{}:
		defer func() { <-solverLock }()
	case <-meter.Context().Done():
		meter.Spend(0)
		return nil
	}
	s := solver.New(solver.ParseSliceNb(f.clauses, f.variables))
	learnt, outcome := make(chan string), make(chan any)
	s.Certified, s.CertChan = true, learnt
	go func() {
		defer func() { outcome <- recover() }()
		if s.Solve() == solver.Sat {
			model = s.Model()
		}
	}()
	for {
		select {
		case <-learnt:
			if !meter.Spend(1) && canInterrupt {
				close(learnt)
				learnt = nil
			}
		case failure := <-outcome:
			if _, interrupted := failure.(runtime.Error); failure != nil && (!interrupted || learnt != nil) {
				panic(failure)
			}
			if meter.Stopped() {
				return nil
			}
			return model
		}
	}
}
