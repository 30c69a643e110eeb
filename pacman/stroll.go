package pacman

// stroll is the fast lane of a step. Most ghost moves are routine: a calm ghost
// walks on at its usual speed, and a table knows where to. This loop makes
// those moves for the ghosts that are due, and calls nothing, so that it runs
// in registers. It decides no rule; a test holds it to moveGhost.
//
// It stops at the first ghost that needs more, either for its move or on
// arriving, and returns its index. Otherwise it returns -1 and the next wait.
func (r *routines) stroll(ghosts []GhostState, pacman stride, due int16, throw throw) (stoppedAt int, next int16) {
	for i := range r.periods[:len(ghosts)] {
		g := &ghosts[i]
		if g.Wait != due {
			next = min(next, g.Wait)
			continue
		}
		if !g.ordinary() {
			return i, 0
		}
		strides, pose := r.strides[i], poseOf(g.Cell, g.Heading)
		if pose >= uint(len(strides)) {
			return i, 0
		}
		roll := uint64(throw.share(r.rollFactors[i])) * strideRolls >> 32
		s := strides[pose][(uint32(roll)|uint32(g.Memory))%strideSlots]
		if s == 0 || s.sharesLine(pacman) {
			return i, 0
		}
		wait := due + r.periods[i]
		g.Cell, g.Memory, g.Wait, g.Heading = s.cell(), 0, wait, s.heading()
		if uint16(s) == uint16(pacman) || s&beforePlan != 0 {
			return i, 0
		}
		next = min(next, wait)
	}
	return -1, next
}

// ordinary reports whether the ghost is calm and simply walking from cell to
// cell. The compiler reads the two bytes at once.
func (g *GhostState) ordinary() bool {
	return g.Scared == 0 && uint16(g.Status)|uint16(g.Reversing)<<8 == 0
}
