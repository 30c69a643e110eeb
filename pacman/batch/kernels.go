package batch

// The kernels are in vector code where there is any. These are their twins in Go.

import "github.com/pacrl/pacrl/pacman"

// vectorJob is the arguments of writeVectors. Its slices have a row for each sketch.
type vectorJob struct {
	sketches     []sketch
	observations []float32
	masks        []bool
	itemBits     []uint64
	// A row has size numbers, with room for that many ghosts. Of its pellets, items are written.
	size, ghosts, items          int
	cellWords, itemWords, stride int // as in fastTables
	// harmless is set if it is for any sketch.
	harmless bool
}

// writeVectorsGo writes each sketch's vector and mask, with every ghost in sight as a dangerous one.
func writeVectorsGo(job *vectorJob) {
	for k := range job.sketches {
		s, row := &job.sketches[k], job.observations[k*job.size:][:job.size]
		l := s.level
		out, here, seen := (*[pacmanNumbers]float32)(row), &l.spots[s.cell], l.sight[int(s.cell)*job.stride+1:]
		*(*[Actions]bool)(job.masks[k*Actions:]) = here.mask
		out[0], out[1] = here.ghost[1], here.ghost[2]
		*(*[4]float32)(out[2:]), *(*[4]float32)(out[6:]) = headings[s.heading&7], here.open
		for i := 2; i < len(s.counts); i++ {
			out[8+i] = float32(int32(min(s.counts[i], l.most[i]))) / l.divisors[i]
		}
		s.harmless, row = false, row[pacmanNumbers:]
		for i := range job.ghosts {
			out := (*[ghostNumbers]float32)(row[i*ghostNumbers:])
			if *out = [ghostNumbers]float32{}; i < len(s.ghosts) && has(seen[:job.cellWords], s.ghosts[i].Cell) {
				ghost := &s.ghosts[i]
				at := &l.spots[ghost.Cell]
				out[0], out[1], out[2] = 1, at.ghost[1]-here.ghost[1], at.ghost[2]-here.ghost[2]
				*(*[4]float32)(out[3:]) = headings[ghost.Heading&7]
				out[9] = l.waits[min(int(uint16(ghost.Wait)), len(l.waits)-1)][1]
				s.harmless = s.harmless || ghost.Scared > 0 || ghost.Status == pacman.Returning
			}
		}
		job.harmless = job.harmless || s.harmless
		expandBits(row[job.ghosts*ghostNumbers:][:job.items], job.itemBits[k*job.itemWords:], seen[job.cellWords:])
	}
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
