//go:build !purego

package pacman

import "github.com/pacrl/pacrl/mazes"

var HasAVX, TryUsualStep = hasAVX, tryUsualStep

func AdvanceInGo(w *World, move mazes.Move, seed uint64) { w.level.advance(w, move, seed) }
