package input

import (
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// status has the features that every built-in encoding begins with: the
// counters and clocks that are on no cell, and how a move turns.
type status struct {
	pellets, powerPellets, lives, hunger, scared, fright bins
	flags, turn                                          int
}

// The flags say which kind of game it is, so that one network can play several.
const (
	scattering = iota
	limitedSight
	stepsCost
	clearingPays
	ghostValuesRise
	powerPelletsCount
	numFlags
)

// The turns.
const (
	straightOn = iota
	sideways
	back
	stopping
	numTurns
)

func (l *layout) status() status {
	return status{
		pellets:      l.bins(0, 1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40, 50, 62, 76, 92, 110, 130, 155, 185, 220),
		powerPellets: l.bins(0, 1, 2, 3),
		lives:        l.bins(1, 2),
		hunger:       l.bins(0, 3, 10, 25, 50, 75, 100, 125),
		scared:       l.bins(0, 1, 2, 3),
		fright:       l.bins(0, 1, 2, 3, 5, 7, 10, 13, 17, 21, 26, 31, 36, 42, 50),
		flags:        l.take(numFlags),
		turn:         l.take(numTurns),
	}
}

func (s *status) addShared(v *View, in *nn.Input) {
	w, scores := &v.World, &v.Rules.Scores
	scared, fright := 0, 0
	for _, states := range v.Ghosts {
		if len(states) > 0 && states[0].Scared > 0 {
			scared, fright = scared+1, max(fright, v.frightSteps(&states[0].GhostState))
		}
	}
	s.pellets.add(in, w.PelletsLeft())
	s.powerPellets.add(in, w.PowerPelletsLeft())
	s.lives.add(in, w.Lives())
	s.hunger.add(in, v.Hunger)
	s.scared.add(in, scared)
	s.fright.add(in, fright)
	for flag, set := range [numFlags]bool{
		scattering:        w.Scattering(),
		limitedSight:      v.Rules.Pacman.Sight != pacman.FullSight,
		stepsCost:         scores.Step < 0,
		clearingPays:      scores.Clear > 0,
		ghostValuesRise:   len(scores.Ghosts) > 1,
		powerPelletsCount: v.Rules.Board.PowerPelletsCount,
	} {
		if set {
			in.Add(s.flags+flag, 1)
		}
	}
}

// newRow begins the row of a move.
func (s *status) newRow(v *View, move mazes.Move, in *nn.Input) {
	turn, heading := sideways, v.World.Heading()
	if v.Actor != pacman.Pacman {
		heading = v.World.Ghost(v.Actor.Index()).Heading
	}
	switch move {
	case mazes.Stop:
		turn = stopping
	case heading:
		turn = straightOn
	case heading.Reverse():
		turn = back
	}
	in.NewRow()
	in.Add(s.turn+turn, 1)
}

// frightSteps returns about how many of Pac-Man's moves a ghost stays edible for.
func (v *View) frightSteps(g *pacman.GhostState) int {
	if v.Rules.Fright.Unit == pacman.GhostMoves {
		return int(g.Scared)
	}
	period := v.World.PacmanPeriod()
	return (int(g.Scared) + period - 1) / period
}
