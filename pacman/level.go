package pacman

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// level is one board at one pace. It is immutable, and its methods are the
// rules of the game.
type level struct {
	board
	rules  *Rules
	number int
	next   *level // nil for the last

	pace    Pace // with defaults and the level's speed-up filled in
	periods [mazes.MaxGhosts]int
	// hurried replaces the board's routines once hurryAt pellets are left.
	hurried routines
	hurryAt int
	// hasClocks means that a timer may run even when Pac-Man has no power.
	hasClocks bool
	starts    []mazes.Cell
}

func newLevel(rules *Rules, b *board, number int) *level {
	l := &level{board: *b, rules: rules, number: number, starts: b.maze.GhostStarts()}
	p := rules.Pace(number)
	speedUp := func(period int) int {
		percent := 100 + number*rules.Ghosts.LevelSpeedUp
		return max(min(period, 1), (100*period+percent/2)/percent)
	}
	for i := range l.periods {
		l.periods[i] = speedUp(p.Ghosts[i%len(p.Ghosts)])
	}
	p.Scared, p.Tunnel, p.Hurry = speedUp(p.Scared), speedUp(p.Tunnel), slices.Clone(p.Hurry)
	for i := range p.Hurry {
		p.Hurry[i].Period = speedUp(p.Hurry[i].Period)
	}
	p.PacmanPowered = cmp.Or(p.PacmanPowered, p.Pacman)
	l.pace = p
	l.paceRoutines()
	l.hasClocks = len(p.Schedule) > 0 || len(p.Release) > 0 || len(rules.Board.FruitAfter) > 0 || rules.Scores.ExtraLifeAt > 0
	return l
}

// begin fills the board and puts everyone in place.
func (l *level) begin(w *World) {
	w.level, w.items = l, l.allItems
	w.pelletsLeft, w.powerLeft = 0, 0
	for _, cell := range l.itemCells {
		w.tally(l.tiles[cell].item, 1)
	}
	w.clocks = clocks{extraLifeGiven: w.extraLifeGiven}
	l.placeActors(w)
}

// placeActors starts a life: everyone is at their start, and due now.
func (l *level) placeActors(w *World) {
	w.pacman, w.heading = l.maze.PacmanStart(), l.startHeading()
	l.restartClocks(w)
	w.ghosts = newTeam(l.ghostCount)
	l.fillHouse(w)
	for i := range l.ghostCount {
		*w.ghosts.at(i) = w.GhostAtStart(i)
	}
}

func (l *level) startHeading() mazes.Move {
	if l.rules.Board.StartWest {
		return mazes.West
	}
	return mazes.Stop
}

// GhostAtStart returns ghost i as it is when a life or a level has just begun,
// which everyone knows without seeing it.
func (w *World) GhostAtStart(i int) GhostState {
	l := w.level
	if uint(i) >= uint(l.ghostCount) {
		return AbsentGhost()
	}
	g := GhostState{Cell: l.starts[i], Heading: l.startHeading()}
	if w.waiting>>i&1 != 0 {
		g.Status, g.Wait = Waiting, maxWait
	} else if len(l.pace.Release) == 0 {
		g.Wait = int16(i * l.rules.House.ReleaseEvery)
	}
	return g
}

func (l *level) cleared(w *World) bool {
	return w.pelletsLeft == 0 && (w.powerLeft == 0 || !l.rules.Board.PowerPelletsCount)
}

// conclude follows up a move that killed Pac-Man or cleared the board.
func (l *level) conclude(w *World) {
	l.awardExtraLife(w)
	if w.events.Died {
		w.lives--
	}
	switch {
	case w.lives == 0:
		w.outcome, w.events.Cleared = Lost, false
	case !w.events.Cleared:
		l.regroupAfterDeath(w)
		l.placeActors(w)
	case l.next != nil:
		w.score += l.rules.Scores.Clear
		l.next.begin(w)
	default:
		w.score += l.rules.Scores.Clear
		w.outcome = Won
	}
}
