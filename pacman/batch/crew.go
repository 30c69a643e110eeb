package batch

import (
	"sync/atomic"
	"time"
)

// linger is how long a worker spins for more work. Waking a sleeping core can
// take as long as its part of a step of 1,024 games.
const linger = 100 * time.Microsecond

// crew shares the blocks of a step among workers. Each has its own run of
// blocks, whose games then stay in its core's cache. One that has finished takes
// blocks from the ends of the others' runs, so that nobody waits for a late starter.
//
// Worker 0 is the caller. The others are goroutines, which end once no step has
// come for [linger], so a crew needs no closing.
type crew struct {
	work    func(block int, scratch *scratch)
	blocks  int
	workers []worker
	_       cacheLines
	left    atomic.Int64  // the blocks of this step that are not finished
	done    chan struct{} // tells the caller that another worker has finished the last
	_       cacheLines
}

type worker struct {
	// run has the worker's next block in its low half, and the end of its blocks in the high half.
	run     atomic.Uint64
	running atomic.Bool
	_       cacheLines
	scratch scratch
	_       cacheLines
}

// cacheLines keeps apart what different cores write.
type cacheLines [128]byte

func newCrew(workers, blocks int, work func(int, *scratch)) *crew {
	return &crew{work: work, blocks: blocks, workers: make([]worker, workers), done: make(chan struct{}, 1)}
}

// step returns when every block is done.
func (c *crew) step() {
	if len(c.workers) == 1 {
		for block := range c.blocks {
			c.work(block, &c.workers[0].scratch)
		}
		return
	}
	c.left.Store(int64(c.blocks))
	for i := len(c.workers) - 1; i >= 0; i-- {
		w := &c.workers[i]
		w.run.Store(uint64(i*c.blocks/len(c.workers)) | uint64((i+1)*c.blocks/len(c.workers))<<32)
		if i > 0 && !w.running.Swap(true) {
			go c.help(i)
		}
	}
	if !c.share(0) {
		spin(func() bool { return len(c.done) > 0 })
		<-c.done
	}
}

func (c *crew) help(i int) {
	w := &c.workers[i]
	defer w.running.Store(false) // if a step has just begun, the others do this worker's blocks
	for again := true; again; again = spin(w.hasBlocks) {
		if c.share(i) {
			c.done <- struct{}{}
		}
	}
}

// share does worker i's share of a step, and reports whether it finished the last block.
func (c *crew) share(i int) bool {
	count := int64(0)
	for k := range c.workers {
		owner := &c.workers[(i+k)%len(c.workers)]
		for block, ok := owner.take(k == 0); ok; block, ok = owner.take(k == 0) {
			c.work(block, &c.workers[i].scratch)
			count++
		}
	}
	return count > 0 && c.left.Add(-count) == 0
}

func (w *worker) hasBlocks() bool {
	run := w.run.Load()
	return uint32(run) < uint32(run>>32)
}

// take removes the first or the last block of the worker's run.
func (w *worker) take(first bool) (block int, ok bool) {
	for {
		run := w.run.Load()
		switch next, end := int(uint32(run)), int(run>>32); {
		case next == end:
			return 0, false
		case first && w.run.CompareAndSwap(run, run+1):
			return next, true
		case !first && w.run.CompareAndSwap(run, run-1<<32):
			return end - 1, true
		}
	}
}

// spin reports whether the condition came true within [linger].
func spin(condition func() bool) bool {
	for start := time.Now(); time.Since(start) < linger; {
		if condition() {
			return true
		}
	}
	return false
}
