package belief

import (
	"errors"
	"slices"

	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	maxHorizon = 10_000
	largeMaze  = 4096 // cells
)

// Forecast tells how dangerous a path is, by carrying a belief along it. Paths
// are built a move at a time, as a depth-first search needs. Begin with a
// successful Reset of the zero value.
type Forecast struct {
	predict predictor
	// stages has the forecast after 0, 1, 2... moves.
	stages []stage
	moves  int

	// The slowest that Pac-Man and the fastest that each ghost can be, as periods.
	slowest int
	fastest [mazes.MaxGhosts]int
	level   int
}

type stage struct {
	world  pacman.World // without ghosts
	groups []hypotheses // the hypotheses that Pac-Man has survived, and that may yet matter
	killed []float64    // by group: the probability that they have killed Pac-Man
	exact  bool
}

// Reset begins an empty path from a filter's belief. The path may grow to
// horizon moves; ghosts too far away to matter by then are left out.
func (fc *Forecast) Reset(f *Filter, horizon int) error {
	if !f.updated {
		return errors.New("a forecast needs a filter that has had an observation")
	}
	if err := check.Range("horizon", horizon, 0, maxHorizon); err != nil {
		return err
	}
	if fc.predict.replies.Model != f.model || fc.level != f.known.Level() {
		fc.boundSpeeds(f.model.Rules(), f.known.Level())
	}
	fc.predict.configure(f.model, f.options, dice.New(0))
	fc.stages, fc.moves = resized(fc.stages, horizon+1), 0
	for i := range fc.stages {
		s := &fc.stages[i]
		s.groups, s.killed = resized(s.groups, len(f.groups)), resized(s.killed, len(f.groups))
	}
	first := &fc.stages[0]
	first.world, first.exact = f.known, true
	removeGhosts(&first.world)
	for i := range f.groups {
		fc.keepNear(&first.groups[i], &f.groups[i])
		first.killed[i], first.exact = 0, first.exact && f.groups[i].exact
	}
	return nil
}

// Push adds a move to the path. It reports false, and does nothing, if the path
// has reached the horizon or cleared the board.
func (fc *Forecast) Push(move mazes.Move) bool {
	from := &fc.stages[fc.moves]
	if fc.moves+1 == len(fc.stages) || from.world.Over() || from.world.Level() != fc.level {
		return false
	}
	fc.moves++
	to := &fc.stages[fc.moves]
	to.world, to.exact = from.world, from.exact
	fc.predict.replies.Model.Advance(&to.world, move, 0)
	for i := range to.groups {
		h := &to.groups[i]
		fc.predict.enumerate(h, &from.groups[i], &from.world, move)
		to.killed[i], to.exact = from.killed[i]+fc.predict.killed, to.exact && h.exact
		fc.keepNear(h, h)
	}
	return true
}

// Pop takes back the last move, if there is one.
func (fc *Forecast) Pop() { fc.moves = max(fc.moves-1, 0) }

// World returns the board at the end of the path, without its ghosts. It is
// valid until the next Push or Reset, and must not be changed.
func (fc *Forecast) World() *pacman.World { return &fc.stages[fc.moves].world }

// Risk returns the probability that Pac-Man dies on the path, if he keeps to it
// whatever he sees on the way. Groups of ghosts are independent, so it is 1 - Π(1 - killed).
func (fc *Forecast) Risk() (risk float64) {
	for _, killed := range fc.stages[fc.moves].killed {
		risk += float64((1 - risk) * killed)
	}
	return min(risk, 1)
}

// Safe reports whether the path is proven safe: the belief is exact, and no
// ghost can kill Pac-Man from any state that it could be in, whatever it chooses.
func (fc *Forecast) Safe() bool { return fc.stages[fc.moves].exact && fc.Risk() == 0 }

// keepNear copies the hypotheses in which a ghost could meet Pac-Man before the
// horizon. The two sets may be the same.
func (fc *Forecast) keepNear(to, from *hypotheses) {
	all, w, left := *from, fc.World(), len(fc.stages)-1-fc.moves
	to.reset(all.ghosts, all.exact)
	if left == 0 || w.Over() || w.Level() != fc.level {
		return
	}
	to.states, to.weights = resized(to.states, len(all.states)), resized(to.weights, all.len())
	kept := 0
	for k, weight := range all.weights {
		row := all.row(k)
		for column := range row {
			if fc.canMeet(w, all.ghosts[column], &row[column], left) {
				for i, into := 0, to.row(kept); i < len(row); i++ { // rows are too short for copy to pay
					into[i] = row[i]
				}
				to.weights[kept] = max(weight, minWeight)
				kept++
				break
			}
		}
	}
	to.states, to.weights = to.states[:kept*len(all.ghosts)], to.weights[:kept]
}

// canMeet reports whether the ghost might meet Pac-Man within the given steps.
// It assumes the worst speeds, so false means that they cannot meet.
func (fc *Forecast) canMeet(w *pacman.World, ghost int, g *pacman.GhostState, steps int) bool {
	ticks, free := steps*fc.slowest, steps
	switch g.Status {
	case pacman.Absent:
		return false
	case pacman.Returning:
		return true
	case pacman.Roaming:
		ticks -= int(g.Wait)
	case pacman.Waiting:
	}
	if g.Between {
		free++
	}
	// Pac-Man covers the free part of the distance, and the ghost must begin its last move in time.
	covers := func(distance int) bool { return distance <= free || (distance-free-1)*fc.fastest[ghost] < ticks }
	// A maze too large for a table of distances would search all the way to a far ghost.
	maze := w.Maze()
	if maze.Cells() > largeMaze && !covers(bfs.FewestSteps(maze, g.Cell, w.Pacman())) {
		return false
	}
	return covers(maze.Distance(g.Cell, w.Pacman()))
}

func (fc *Forecast) boundSpeeds(rules pacman.Rules, level int) {
	pace := rules.Pace(level)
	fc.level = level
	fc.slowest = max(pace.Pacman, pace.PacmanPowered) + max(rules.Pacman.PelletDelay, rules.Pacman.PowerPelletDelay)
	for ghost := range fc.fastest {
		periods := []int{pace.Ghosts[ghost%len(pace.Ghosts)], pace.Scared, pace.Tunnel}
		for _, stage := range pace.Hurry {
			periods = append(periods, stage.Period)
		}
		if rules.Lockstep.SpeedUp > 0 {
			periods = append(periods, 1)
		}
		period := slices.Min(slices.DeleteFunc(periods, func(period int) bool { return period == 0 }))
		fc.fastest[ghost] = max(1, period*100/(100+level*rules.Ghosts.LevelSpeedUp))
	}
}

// resized returns a slice of length n that keeps the old one's memory.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
