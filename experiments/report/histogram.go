package report

const maxBins = 2048

// histogram counts games by score. Bins double in width whenever there are too
// many, so the result does not depend on the order of the games.
type histogram struct {
	games int
	shift int // a bin holds 1<<shift scores
	bins  map[int]bin
}

type bin struct{ games, wins int64 }

func (b bin) plus(other bin) bin { return bin{b.games + other.games, b.wins + other.wins} }

func (h *histogram) add(score int, won bool) {
	if h.bins == nil {
		h.bins = map[int]bin{}
	}
	h.games++
	key := score >> h.shift
	h.bins[key] = h.bins[key].plus(bin{1, count(won)})
	for len(h.bins) > maxBins {
		wider := map[int]bin{}
		for key, b := range h.bins {
			wider[key>>1] = wider[key>>1].plus(b)
		}
		h.bins = wider
		h.shift++
	}
}

// rebin counts the games into n equal bars from the score low to high.
func (h *histogram) rebin(low, high, n int) []bin {
	bars := make([]bin, n)
	for key, b := range h.bins {
		share := (float64(key<<h.shift) - float64(low)) / (float64(high) - float64(low) + 1)
		i := min(max(int(share*float64(n)), 0), n-1)
		bars[i] = bars[i].plus(b)
	}
	return bars
}
