// Package heartbeat lets an agent tell a watchdog that a wait is not a hang.
package heartbeat

import "context"

// Pause stops the watchdog's clock until resume is called. The wait needs a limit of its own.
type Pause func() (resume func())

type key struct{}

// WithPause returns a context that carries a watchdog's Pause.
func WithPause(ctx context.Context, pause Pause) context.Context {
	return context.WithValue(ctx, key{}, pause)
}

// PauseOf returns the Pause of the context's watchdog, or one that does nothing.
func PauseOf(ctx context.Context) Pause {
	if pause, ok := ctx.Value(key{}).(Pause); ok {
		return pause
	}
	return func() func() { return func() {} }
}
