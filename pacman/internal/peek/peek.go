// Package peek lets package batch read a world's ghosts where they lie. An
// exported method would let any caller change them, past the checks of SetGhost.
package peek

// Ghosts is a func(*pacman.World) []pacman.GhostState. Package pacman sets it,
// and cannot be imported here. The slice is only for reading, until the world changes.
var Ghosts any
