package qlearn

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Rich returns the default features. They describe the board just after
// Pac-Man's move, before the ghosts reply:
//
//	bias           Pac-Man is still alive
//	pellet_near    how near the nearest pellet is
//	power_near     how near the nearest power pellet is, unless there is prey already
//	prey_near      how near the nearest scared ghost is that he has time to reach
//	clears_board   he has earned the bonus for clearing the board
//	collision      he has walked into a deadly ghost
//	ghost_may_hit  a ghost can catch him before he moves again
//	trapped        how soon the ghosts can catch him on his best way out, within 10 moves
//
// Nearness is 4/(4+d) at maze distance d, and what he has just eaten is at 0.
// A ghost that he has just eaten threatens him from where it respawns. With
// limited sight he remembers what he has eaten, and ghosts for a few moves.
func Rich() FeatureSet {
	return FeatureSet{
		Name: "rich",
		Features: []string{
			bias: "bias", pelletNear: "pellet_near", powerNear: "power_near", preyNear: "prey_near",
			clearsBoard: "clears_board", collision: "collision", ghostMayHit: "ghost_may_hit", trapped: "trapped",
		},
		New: func(model pacman.Model) Extractor { return &rich{model: model, rules: model.Rules()} },
	}
}

const (
	bias = iota
	pelletNear
	powerNear
	preyNear
	clearsBoard
	collision
	ghostMayHit
	trapped
)

// ghostMemory is for how many moves Pac-Man fears a ghost that has left his sight.
const ghostMemory = 8

type rich struct {
	model      pacman.Model
	rules      pacman.Rules
	obs        *pacman.Observation
	pellets    pelletMap
	seen       [mazes.MaxGhosts]sighting
	threats    threatMap
	threatsFor threatKey
}

// sighting is a ghost as Pac-Man last saw it.
type sighting struct {
	ghost pacman.GhostState
	tick  int
	// forgetAt is the step at which the sighting no longer counts.
	forgetAt int
}

// threatKey is all that Pac-Man's move can change about the threat map.
type threatKey struct {
	tick, power int
	eaten       uint16
}

func (r *rich) Look(obs *pacman.Observation) {
	r.obs, r.threatsFor = obs, threatKey{}
	r.pellets.look(obs)
	events := obs.Events()
	for i := range obs.Ghosts() {
		if g := obs.Ghost(i); g.Dangerous() {
			r.seen[i] = sighting{g, obs.Tick(), obs.Steps() + ghostMemory}
		} else if events.Died || events.Cleared || obs.Power() > 0 {
			r.seen[i] = sighting{}
		}
	}
}

func (r *rich) Extract(move mazes.Move, f []float64) {
	after := r.obs.World
	r.model.Apply(&after, move)
	switch events := after.Events(); {
	case events.Died:
		f[collision], f[ghostMayHit], f[trapped] = 1, 1, 1
	case events.Cleared:
		f[bias], f[pelletNear] = 1, 1
		// If a clear earns no points, this feature would predict only that rewards
		// stop, and Pac-Man would put off winning.
		if r.rules.Scores.Clear > 0 {
			f[clearsBoard] = 1
		}
	default:
		f[bias] = 1
		r.describeRewards(&after, f)
		r.describeDangers(&after, f)
	}
	for i := range f {
		f[i] /= scale
	}
}

func nearness(distance int) float64 {
	if distance == mazes.Unreachable {
		return 0
	}
	return 4 / float64(4+distance)
}

func (r *rich) describeRewards(after *pacman.World, f []float64) {
	cell := after.Pacman()
	if r.obs.PelletsLeft() > 0 {
		f[pelletNear] = nearness(r.pellets.nearest(cell, mazes.Pellet))
	} else { // only power pellets stand between Pac-Man and the win
		f[pelletNear] = nearness(r.pellets.nearestPower(cell))
	}
	f[preyNear] = nearness(nearestPrey(after))
	if r.obs.PowerPelletsLeft() > 0 && (r.obs.Power() == 0 || f[preyNear] == 0) {
		f[powerNear] = nearness(r.pellets.nearestPower(cell))
	}
}

// nearestPrey returns the distance to the nearest ghost that will still be scared when Pac-Man gets there.
func nearestPrey(w *pacman.World) int {
	if w.Events().GhostsEaten != 0 {
		return 0
	}
	nearest := mazes.Unreachable
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Scared > 0 {
			distance := w.Maze().Distance(w.Pacman(), g.Cell)
			if distance < nearest && distance*w.PacmanPeriod() < w.ScaredMoves(i)*w.GhostPeriod(i) {
				nearest = distance
			}
		}
	}
	return nearest
}

func (r *rich) describeDangers(after *pacman.World, f []float64) {
	// Most moves share one threat map, so it is built again only when its key changes.
	if now := (threatKey{after.Tick(), after.Power(), after.Events().GhostsEaten}); now != r.threatsFor {
		r.threatsFor = now
		r.threats.reset(after.Maze())
		for i := range after.Ghosts() {
			if w := r.motion(after, i); w.Status == pacman.Roaming || w.Status == pacman.Waiting {
				r.threats.markReachable(w)
			}
		}
	}
	caught := r.threats.survivalTime(after.Pacman(), 0, r.isRefuge)
	if caught == 0 {
		f[ghostMayHit] = 1
	}
	f[trapped] = float64(horizon+1-caught) / (horizon + 1)
}

// motion returns ghost i as Pac-Man sees or remembers it.
func (r *rich) motion(after *pacman.World, i int) ghostMotion {
	g, team := after.Ghost(i), r.rules.Ghosts.Team
	w := ghostMotion{
		GhostState: g, nextMove: int(g.Wait), period: after.GhostPeriod(i), pacmanPeriod: after.PacmanPeriod(),
		frightEnds: -1, reverses: team[i%len(team)].Reverses,
	}
	switch seen := r.seen[i]; {
	case g.Scared > 0:
		w.frightEnds, w.halfSteps = int(g.Scared), r.rules.Fright.HalfSteps
		if r.rules.Fright.Unit == pacman.GhostMoves {
			w.frightEnds = w.nextMove + int(g.Scared-1)*w.period
		}
	case g.Status == pacman.Absent && r.obs.Steps() < seen.forgetAt && after.Power() == 0:
		w.GhostState, w.hiddenFrom = seen.ghost, r.obs
		w.nextMove = seen.tick + int(seen.ghost.Wait) - after.Tick()
	}
	return w
}

// isRefuge reports whether reaching the cell scares the ghosts.
func (r *rich) isRefuge(cell mazes.Cell) bool {
	return r.pellets.Item(cell) == mazes.PowerPellet && r.rules.Pace(r.obs.Level()).Fright > 0
}
