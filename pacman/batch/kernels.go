package batch

// The kernels are in vector code where there is any. These are their twins in Go.

import "github.com/pacrl/pacrl/pacman"

// maxKernelItems is the most pellets that writeVectors writes. A world holds them
// inline, and they fit one AVX-512 register at any alignment.
const maxKernelItems = 64*stackWords - 16

// vectorJob is the arguments of writeVectors. Its outputs have a row for each game.
type vectorJob struct {
	games        []game
	levels       []vectorLevel
	observations []float32
	masks        []bool
	// A row has size numbers, with room for that many ghosts. Of its pellets, items are written.
	size, ghosts, items int
	cellWords, stride   int // as in fastTables
}

// writeVectorsGo writes each game's vector and mask, with every ghost in sight as a
// dangerous one. It returns a bit for each game in which one of them is scared or eaten.
func writeVectorsGo(job *vectorJob) (harmless uint64) {
	for k := range job.games {
		w, row := &job.games[k].state.World, job.observations[k*job.size:][:job.size]
		l := &job.levels[w.Level()]
		out, here, seen := (*[pacmanNumbers]float32)(row), &l.spots[w.Pacman()], l.sight[int(w.Pacman())*job.stride+1:]
		*(*[Actions]bool)(job.masks[k*Actions:]) = here.mask
		out[0], out[1] = here.ghost[1], here.ghost[2]
		*(*[4]float32)(out[2:]), *(*[4]float32)(out[6:]) = headings[w.Heading()&7], here.open
		for i, count := range [...]int{w.Power(), w.Lives(), w.PelletsLeft() + w.PowerPelletsLeft(), w.Level()} {
			out[10+i] = float32(int32(min(uint32(count), l.most[2+i]))) / l.divisors[2+i]
		}
		out[14], out[15] = flag(w.Fruit() > 0), flag(w.Scattering())
		row = row[pacmanNumbers:]
		ghosts := ghostsOf(w)
		for i := range job.ghosts {
			out := (*[ghostNumbers]float32)(row[i*ghostNumbers:])
			if *out = [ghostNumbers]float32{}; i < len(ghosts) && has(seen[:job.cellWords], ghosts[i].Cell) {
				ghost := &ghosts[i]
				at := &l.spots[ghost.Cell]
				out[0], out[1], out[2] = 1, at.ghost[1]-here.ghost[1], at.ghost[2]-here.ghost[2]
				*(*[4]float32)(out[3:]) = headings[ghost.Heading&7]
				out[9] = l.waits[min(int(uint16(ghost.Wait)), len(l.waits)-1)][1]
				if ghost.Scared > 0 || ghost.Status == pacman.Returning {
					harmless |= 1 << k
				}
			}
		}
		if job.items > 0 {
			var words [stackWords]uint64
			w.AppendItemBits(words[:0])
			expandBits(row[job.ghosts*ghostNumbers:][:job.items], words[:], seen[job.cellWords:])
		}
	}
	return harmless
}

// expandBitsGo sets dst[i] to bit i of words AND mask, as 0 or 1.
func expandBitsGo(dst []float32, words, mask []uint64) {
	for i := 0; len(dst) > 0; i++ {
		word := words[i] & mask[i]
		for range 64 / 16 {
			if len(dst) < 16 {
				for k := range dst {
					dst[k], word = nibbles[word&1][0], word>>1
				}
				return
			}
			out := (*[16]float32)(dst)
			*(*[4]float32)(out[0:]) = nibbles[word&15]
			*(*[4]float32)(out[4:]) = nibbles[word>>4&15]
			*(*[4]float32)(out[8:]) = nibbles[word>>8&15]
			*(*[4]float32)(out[12:]) = nibbles[word>>12&15]
			dst, word = dst[16:], word>>16
		}
	}
}

// nibbles has each set of four bits as numbers.
var nibbles = func() (table [16][4]float32) {
	for word := range table {
		for bit := range table[word] {
			table[word][bit] = float32(word >> bit & 1)
		}
	}
	return table
}()

func wordsFor(bits int) int { return (bits + 63) / 64 }
