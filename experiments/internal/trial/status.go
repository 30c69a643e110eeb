package trial

import (
	"slices"
	"sync"
	"time"

	"github.com/pacrl/pacrl/learn"
)

// Status is how far a trial has come while it is being played. experiments.TrialStatus describes the fields.
type Status struct {
	Trial        string
	Share        float64
	Steps, Games int
	Evaluation   *learn.Point
}

// running lists the trials that are being played, the oldest first.
type running struct {
	mutex  sync.Mutex
	gauges []*gauge
}

// gauge is where a trial leaves its progress, for another goroutine to read.
type gauge struct {
	trial    Trial
	mutex    sync.Mutex
	training learn.Progress
	games    int
}

func (g *gauge) setTraining(progress learn.Progress) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.training = progress // its points never change
}

func (g *gauge) setGames(games int) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.games = games
}

func (g *gauge) status() Status {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	t := g.trial
	s := Status{Trial: t.String(), Steps: g.training.Steps, Games: g.games, Share: float64(g.games) / float64(max(1, t.Episodes))}
	if train := t.Agent.Entry.Train; t.Trains() && g.games == 0 {
		spent := train.Spent(g.training) - train.Spent(t.Loaded().Progress)
		s.Share = min(1, max(0, float64(spent)/float64(max(1, train.Budget()))))
	} else if t.Trains() {
		s.Share = 1
	}
	if curve := g.training.Curve; len(curve) > 0 {
		s.Evaluation = new(curve[len(curve)-1])
		s.Evaluation.Weights = slices.Clone(s.Evaluation.Weights)
	}
	return s
}

func (r *running) add(t Trial) (g *gauge, remove func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	g = &gauge{trial: t}
	r.gauges = append(r.gauges, g)
	return g, func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.gauges = slices.DeleteFunc(r.gauges, func(other *gauge) bool { return other == g })
	}
}

func (r *running) statuses() (all []Status) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, g := range r.gauges {
		all = append(all, g.status())
	}
	return all
}

// startWatching calls Watch every second until stop, holding the lock that guards the other callbacks.
func (p *Player) startWatching(callbacks *sync.Mutex) (stop func()) {
	p.running = &running{}
	var watcher sync.WaitGroup
	stopped := make(chan struct{})
	watcher.Go(func() {
		for ticks := time.Tick(time.Second); ; {
			select {
			case <-stopped:
				return
			case <-ticks:
				callbacks.Lock()
				p.Watch(p.running.statuses())
				callbacks.Unlock()
			}
		}
	})
	return func() { close(stopped); watcher.Wait() }
}
