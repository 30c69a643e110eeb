// Package watchdog turns a panic or a hang in an agent's code into an error.
package watchdog

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pacrl/pacrl/internal/heartbeat"
)

// Crash is the error of work that panicked or hung.
type Crash string

func (c Crash) Error() string { return string(c) }

// Heartbeat is how work shows that it is alive.
type Heartbeat struct {
	alive  atomic.Bool
	pauses atomic.Int32
}

// Pause is a [heartbeat.Pause]. An agent finds it in its context.
func (h *Heartbeat) Pause() (resume func()) {
	h.pauses.Add(1)
	return func() {
		h.Beat()
		h.pauses.Add(-1)
	}
}

// Beat restarts the timeout. Any goroutine may call it.
func (h *Heartbeat) Beat() {
	if !h.alive.Load() { // far cheaper than a store, and this runs at every move
		h.alive.Store(true)
	}
}

// Run runs work that involves an agent's code, and returns a [Crash] if
// it panics or has no heartbeat for the timeout. Go cannot kill a goroutine, so
// work that also ignores its context is left behind: after an error the caller
// must not touch what the work writes, unless that has a lock.
func Run(ctx context.Context, timeout time.Duration, work func(context.Context, *Heartbeat) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var heart Heartbeat
	done := make(chan struct{})
	var err error = Crash("the agent ended its goroutine") // unless the work returns
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				err = Crash(fmt.Sprintf("panic: %v%s", cause, panicPlace()))
			}
			close(done)
		}()
		err = work(heartbeat.WithPause(ctx, heart.Pause), &heart)
	}()

	// Silence is counted in ticks, so that time spent suspended (Ctrl-Z) is not taken for a hang.
	const checks = 10
	ticker := time.NewTicker(timeout / checks)
	defer ticker.Stop()
	for silent := 0; ctx.Err() == nil; {
		select {
		case <-done:
			return err
		case <-ctx.Done():
		case <-ticker.C:
			if silent++; heart.alive.Swap(false) || heart.pauses.Load() > 0 {
				silent = 0
			} else if silent == checks {
				cancel(Crash(fmt.Sprintf("hung: no move for %v (the config's move_timeout)", timeout)))
			}
		}
	}
	select { // give it time to close the agent
	case <-done:
	case <-time.After(min(timeout, 3*time.Second)):
	}
	return context.Cause(ctx)
}

// panicPlace returns the line that panicked. A deferred function must call it.
func panicPlace() string {
	const ownFrames = 3
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf(" (%s:%d)", filepath.Base(frame.File), frame.Line)
		}
		if !more {
			return ""
		}
	}
}
