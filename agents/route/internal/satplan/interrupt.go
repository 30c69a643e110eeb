//go:build !race

package satplan

const canInterrupt = true
