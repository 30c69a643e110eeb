package qlearn

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	bias = iota
	eatsPellet
	pelletNear
	clearsBoard
	collision
	ghostMayHit
	trapped
	eatsGhost
	preyNear
	preyCount
	eatsPower
	powerNear
	powerLeft
	stops
	turnsBack
	ghostNear
	hurry
	richFeatures
)

// Rich returns the default features.
func Rich() FeatureSet {
	return FeatureSet{
		Name: "rich",
		Features: []string{
			bias: "bias", eatsPellet: "eats_pellet", pelletNear: "pellet_near", clearsBoard: "clears_board",
			collision: "collision", ghostMayHit: "ghost_may_hit", trapped: "trapped", eatsGhost: "eats_ghost",
			preyNear: "prey_near", preyCount: "prey", eatsPower: "eats_power", powerNear: "power_near", powerLeft: "power_left",
			stops: "stops", turnsBack: "turns_back", ghostNear: "ghost_near", hurry: "hurry",
		},
		New: func(model pacman.Model) Extractor { return &rich{model: model, rules: model.Rules()} },
	}
}

type rich struct {
	model   pacman.Model
	rules   pacman.Rules
	obs     *pacman.Observation
	pellets pelletMap
	threats threats
}

func (r *rich) Look(obs *pacman.Observation) {
	r.obs = obs
	r.pellets.look(obs)
}

func near(distance int) float64 { return 4 / float64(4+distance) }

func (r *rich) Extract(move mazes.Move, f []float64) {
	defer func() {
		for i := range f {
			f[i] /= scale
		}
	}()
	w := r.obs.World
	r.model.Apply(&w, move)
	events := w.Events()
	if events.Died {
		f[collision] = 1
		return
	}
	if events.Cleared {
		f[clearsBoard] = 1
		return
	}
	cell, maze := w.Pacman(), w.Maze()
	f[bias] = 1
	if events.Ate == mazes.Pellet {
		f[eatsPellet] = 1
	}
	f[pelletNear] = near(r.pellets.nearest(cell, mazes.Pellet))
	if events.GhostsEaten != 0 {
		f[eatsGhost] = 1
	}
	r.threats.reset(maze)
	for i := range w.Ghosts() {
		g := w.Ghost(i)
		if g.Status > pacman.Waiting {
			continue
		}
		gait := gait{pacmanPeriod: w.PacmanPeriod(), period: w.GhostPeriod(i), harmlessUntil: -1, halfSteps: g.Scared > 0 && r.rules.Fright.HalfSteps,
			reverses: r.rules.Ghosts.Team[i%len(r.rules.Ghosts.Team)].Reverses}
		if g.Scared > 0 {
			gait.harmlessUntil = int(g.Wait) + (w.ScaredMoves(i)-1)*gait.period
			if d := maze.Distance(cell, g.Cell); d*gait.pacmanPeriod < gait.harmlessUntil {
				f[preyNear] = max(f[preyNear], near(d))
			}
		}
		r.threats.add(g, gait)
	}
	depth := r.threats.escape(cell, 0, func(mazes.Cell) bool { return false })
	if depth == 0 {
		f[ghostMayHit] = 1
	}
	if depth <= horizon {
		f[trapped] = 1 - float64(depth)/(horizon+1)
	}
	if w.Power() == 0 {
		f[powerNear] = near(r.pellets.nearestPower(cell))
	}
}
