package pacman

import "encoding/binary"

// AppendKey appends a compact key to buf, for tables and transpositions. Two
// worlds of one game with equal keys have the same future, move for move and
// reward for reward. The key leaves out what cannot affect that: the score,
// the time, the last events, and Pac-Man's heading unless a rule or ghost reads it.
//
// Looking a key up as table[string(key)] does not allocate. Trained agents
// store keys, so their bytes are the same in every release.
func (w *World) AppendKey(buf []byte) []byte {
	l := w.mustLevel()
	status := byte(w.outcome)
	if l.headingMatters {
		status |= byte(w.heading) << 2
	}
	buf = append(buf, byte(l.number), status)
	buf = appendNumbers(buf, int32(w.pacman)+1, int32(w.lives), w.powerTicks, int32(w.chain))
	for i := range l.ghostCount {
		buf = w.ghosts[i].appendKey(buf)
	}
	if l.hasClocks {
		buf = w.appendClocks(buf)
	}
	end := len(buf) + len(l.itemCells)/8 + 1
	for i := 0; len(buf) < end; i++ {
		if word := w.items.wordAt(i); end-len(buf) >= 8 {
			buf = binary.LittleEndian.AppendUint64(buf, word)
		} else {
			for ; len(buf) < end; word >>= 8 {
				buf = append(buf, byte(word))
			}
		}
	}
	return buf
}

// AppendKey appends a key that is equal for two observations of one viewer
// exactly when they show the same, score and time aside.
func (o *Observation) AppendKey(buf []byte) []byte {
	buf = o.World.AppendKey(buf)
	if o.Sight() != FullSight {
		buf = appendNumbers(buf, o.pelletsLeft, o.powerLeft)
	}
	if o.sensed {
		for _, reading := range o.readings[:o.level.ghostCount] {
			buf = appendNumbers(buf, int32(reading))
		}
	}
	return buf
}

func (g *GhostState) appendKey(buf []byte) []byte {
	if g.Status == Absent {
		return append(buf, 0)
	}
	flags := byte(g.Heading) | byte(g.Status)<<3 | g.Reversing&3<<5
	wait := g.Wait
	if g.Status == Waiting {
		wait = 0 // it will move when it is freed
	}
	if wait == 0 && g.Scared == 0 && g.Memory == 0 && !g.Between {
		return append(appendNumbers(buf, int32(g.Cell)+1), flags)
	}
	const moreFollows = 1 << 7
	buf = append(appendNumbers(buf, int32(g.Cell)+1), flags|moreFollows)
	buf = binary.AppendVarint(buf, int64(wait))
	return appendNumbers(buf, int32(g.Scared)<<1|bit(g.Between), g.Memory)
}

func (w *World) appendClocks(buf []byte) []byte {
	flags := bit(w.usesGlobal) | bit(w.afterDeath)<<1
	buf = append(buf, w.phase, byte(flags), w.pastLimit, w.personalCount, w.globalCount)
	buf = appendNumbers(buf, w.phaseTicks, w.fruitTicks, w.idleTicks, int32(w.waiting))
	if w.level.lockstep {
		buf = w.appendLockstep(buf)
	}
	toExtraLife := 0 // a way in which the score can shape the future
	if at := w.level.rules.Scores.ExtraLifeAt; at > 0 && !w.extraLifeGiven {
		toExtraLife = at - w.score
	}
	return binary.AppendVarint(buf, int64(toExtraLife))
}

// appendLockstep adds what else shapes the future in lockstep. The time says
// where beats will fall after a speed-up, and the score where it will stop.
func (w *World) appendLockstep(buf []byte) []byte {
	l := w.level
	buf = binary.AppendUvarint(append(buf, w.speedUps), uint64(w.tick%l.game.cycle))
	for _, g := range w.ghosts[:l.ghostCount] {
		buf = append(buf, g.Reversing)
	}
	if l.rules.Lockstep.MaxScore > 0 {
		buf = binary.AppendVarint(buf, int64(w.score))
	}
	return buf
}

func appendNumbers(buf []byte, numbers ...int32) []byte {
	for _, n := range numbers {
		buf = binary.AppendUvarint(buf, uint64(uint32(n)))
	}
	return buf
}

func bit(set bool) int32 {
	if set {
		return 1
	}
	return 0
}
