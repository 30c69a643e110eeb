//go:build !amd64 || purego

package pacman

import "github.com/pacrl/pacrl/mazes"

// Without the kernel of fast_kernel_amd64.go, advance plays every step.

type kernelLevel struct{}

func newKernelLevel(*level) kernelLevel { return kernelLevel{} }

func tryUsualStep(*World, mazes.Move, uint64) (played bool) { return false }
