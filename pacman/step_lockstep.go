package pacman

// The step under [LockstepRules]. A beat on tick T has its ghosts due at T-1,
// because Pac-Man wins a tie. The last of them to move ends the beat.

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

// advanceInLockstep plays one step: Pac-Man's move, and every beat before his next.
func (l *level) advanceInLockstep(w *World, move mazes.Move, stream dice.Stream) {
	l.movePacmanInLockstep(w, move)
	for !w.events.Died && !w.events.Cleared {
		ghosts, due := w.ghosts[:l.ghostCount], int16(0)
		for i := range ghosts {
			due = min(due, ghosts[i].Wait)
		}
		if due == 0 {
			return
		}
		random := randomAt(stream, w.tick+int(due))
		for i := range ghosts {
			if g := &ghosts[i]; g.Wait == due {
				move := l.lockstepMoves(g, i)
				if isChoice(move) {
					move = mazes.Only(l.lockstepDraw(w, i, move, random.bitsFor(i)))
				}
				l.walkInLockstep(w, i, move.First())
			}
		}
		l.endBeat(w, w.tick+int(due)+1)
	}
}

// moveGhostInLockstep makes one ghost's legal move, and ends the beat if it is the last.
func (l *level) moveGhostInLockstep(w *World, i int, move mazes.Move) {
	due := w.ghosts[i].Wait
	l.walkInLockstep(w, i, move)
	if !slices.ContainsFunc(w.ghosts[:l.ghostCount], func(g GhostState) bool { return g.Wait == due }) {
		l.endBeat(w, w.tick+int(due)+1)
	}
}

func (l *level) movePacmanInLockstep(w *World, move mazes.Move) {
	l.startStep(w)
	now, delay := w.tick, 0
	if w.pacman != mazes.NoCell {
		delay = l.stepPacman(w, min(move, mazes.Stop))
	}
	w.tick += l.pacmanPeriod(w) + delay
	if !w.events.Cleared || !l.rules.Board.LastPelletSaves {
		l.touchAll(w)
	}
	if w.events.Died || w.events.Cleared {
		l.endLifeOrLevel(w)
		w.level.resume(w, now+1)
		return
	}
	beat := l.nextBeat(w, now+1)
	for anyGhost := l.awaitBeat(w, beat); !anyGhost && beat <= w.tick; beat = l.nextBeat(w, beat+1) {
		l.countBeat(w) // no ghost is there to end it
	}
}

// stepPacman moves Pac-Man and lets him eat, and returns how long that delays him.
func (l *level) stepPacman(w *World, move mazes.Move) (delay int) {
	from := &l.tiles[w.pacman]
	if l.rules.Pacman.KeepsGoing && !from.exits.Has(move) {
		move = w.heading
	}
	if move != mazes.Stop {
		w.heading = move
	}
	if !from.exits.Has(move) {
		return 0
	}
	w.pacman = from.next[move]
	if w.fruitTicks > 0 && w.pacman == l.maze.FruitCell() {
		w.score += l.pace.Fruit
		w.events.AteFruit, w.fruitTicks = true, 0
	}
	at := &l.tiles[w.pacman]
	if !w.items.has(at.slot) {
		return 0
	}
	delay = l.eat(w, at)
	left := w.itemsLeft()
	if w.fruitTicks == 0 && slices.Contains(l.rules.Board.FruitAfter, len(l.itemCells)-left) {
		w.fruitTicks = int32(l.rules.Board.FruitLasts)
	}
	if slices.Contains(l.rules.Lockstep.AngerAt, left) {
		l.speedUp(w)
		l.startPhase(w, 1)
	}
	return delay
}

// touchAll resolves Pac-Man's contacts. If one ghost kills him, he eats none.
func (l *level) touchAll(w *World) {
	ghosts := w.ghosts[:l.ghostCount]
	for i := range ghosts {
		if g := &ghosts[i]; g.Cell == w.pacman && g.Dangerous() {
			l.resolveContact(w, i)
		}
	}
	for i := range ghosts {
		if g := &ghosts[i]; g.Cell == w.pacman && g.Scared > 0 && !w.events.Died {
			l.scoreGhost(w, i)
			*g = GhostState{Cell: l.revivalCell(i), Heading: mazes.Stop, Wait: g.Wait, Status: Returning, Reversing: g.Reversing &^ (reversesNext | reversesSecond)}
		}
	}
	l.awardExtraLife(w)
	l.capScore(w)
}

func (l *level) capScore(w *World) {
	if most := l.rules.Lockstep.MaxScore; most > 0 {
		w.score = min(w.score, most)
	}
}

// revivalCell returns the ghost's start, or the first start in the house if its own is outside.
func (l *level) revivalCell(i int) mazes.Cell {
	if inside := slices.IndexFunc(l.starts, l.maze.InHouse); inside >= 0 && !l.maze.InHouse(l.starts[i]) {
		return l.starts[inside]
	}
	return l.starts[i]
}

// endBeat does what follows the ghosts' moves on the given tick.
func (l *level) endBeat(w *World, tick int) {
	if l.touchAll(w); w.events.Died {
		if l.endLifeOrLevel(w); !w.Over() {
			w.level.countBeat(w)
			w.level.resume(w, tick+1)
		}
		return
	}
	l.countBeat(w)
	l.planAll(w)
	l.awaitBeat(w, l.nextBeat(w, tick+1))
}

// countBeat runs the clocks for one beat.
func (l *level) countBeat(w *World) {
	if phases := len(l.pace.Schedule); phases > 0 {
		if w.phaseTicks == 0 {
			l.startPhase(w, (int(w.phase)+1)%phases)
			l.reverseGhosts(w)
		}
		if w.itemsLeft() >= l.angerAt {
			w.phaseTicks--
		}
	}
	if rules := &l.rules.Lockstep; rules.PenaltyAfter > 0 {
		if w.idleTicks == 0 {
			l.speedUp(w)
			w.idleTicks = int32(rules.PenaltyEvery)
		}
		w.idleTicks--
	}
	w.fruitTicks = max(w.fruitTicks-1, 0)
}

func (l *level) startPhase(w *World, phase int) {
	if phase < len(l.pace.Schedule) {
		w.phase, w.phaseTicks = uint8(phase), int32(l.pace.Schedule[phase])
	}
}

func (l *level) speedUp(w *World) {
	if l.beatPeriod(w) > 1 && w.speedUps < math.MaxUint8 {
		w.speedUps++
	}
}

func (l *level) beatPeriod(w *World) int {
	return max(1, l.periods[0]-int(w.speedUps)*l.rules.Lockstep.SpeedUp)
}

// nextBeat returns the tick of the first beat from the given one on.
func (l *level) nextBeat(w *World, from int) int {
	period := l.beatPeriod(w)
	return ceilDiv(from, period) * period
}

// awaitBeat makes every ghost due on the beat, and sets the power to the ticks
// that their fright has left. It reports whether any ghost is on the board.
func (l *level) awaitBeat(w *World, beat int) (anyGhost bool) {
	ghosts, scared := w.ghosts[:l.ghostCount], 0
	for i := range ghosts {
		if g := &ghosts[i]; g.Status != Absent {
			g.Wait, scared, anyGhost = int16(beat-1-w.tick), max(scared, int(g.Scared)), true
		}
	}
	if w.powerTicks = 0; scared > 0 {
		w.powerTicks = int32(max(0, beat-w.tick+(scared-1)*l.beatPeriod(w)))
	}
	return anyGhost
}

// lineUp puts Pac-Man and the ghosts at their starts. The life begins when resume is called.
func (l *level) lineUp(w *World) {
	rules := &l.rules.Lockstep
	w.pacman, w.heading = l.maze.PacmanStart(), rules.PacmanHeading
	w.fruitTicks, w.chain = 0, 0
	if w.itemsLeft() > l.angerAt {
		l.startPhase(w, 0)
	}
	for i := range l.ghostCount {
		start := rules.Starts[i%len(rules.Starts)]
		w.ghosts[i] = l.appear(i, l.starts[i], start.Move, uint8(start.Reversals)*reversesLater)
	}
}

// resume begins a life on the first beat from the given tick on, unless the game is over.
func (l *level) resume(w *World, from int) {
	if l.capScore(w); !w.Over() {
		w.tick = l.nextBeat(w, from)
		l.countBeat(w)
		l.planAll(w)
		l.awaitBeat(w, l.nextBeat(w, w.tick+1))
	}
}

// lockstepStart returns ghost i as it would be if a life began now.
func (l *level) lockstepStart(w World, i int) GhostState {
	l.lineUp(&w)
	l.planAll(&w)
	l.awaitBeat(&w, l.nextBeat(&w, w.tick+1))
	return w.ghosts[i]
}

// beatCycle returns the ticks after which the beats of every period of the game fall as
// before: the periods' least common multiple, or math.MaxInt if that is very large.
func (g *game) beatCycle() int {
	cycle := 1
	for _, l := range g.levels {
		for period := l.periods[0]; period > 1; period -= g.rules.Lockstep.SpeedUp {
			for step := cycle; cycle%period != 0; {
				cycle += step
			}
			if cycle > maxDuration/MaxPeriod {
				return math.MaxInt
			}
			if g.rules.Lockstep.SpeedUp == 0 {
				break
			}
		}
	}
	return cycle
}
