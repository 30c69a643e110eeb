// Package input turns what Pac-Man or a ghost knows into the sparse input of a network.
//
// A [Memory] follows Pac-Man's observations and gives a [View]. An [Encoder] writes a
// row of features for each move of the view, and the network scores every row
// with the same weights. [Moves], [Window] and [Planes] are the built-in
// encodings for Pac-Man; a ghost has a [GhostMemory] and [Pursuit]. Trained networks
// depend on them, so they never change.
package input

import (
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
)

// Encoding is a way to describe a view to a network.
type Encoding struct {
	// Name is stored with a trained network, which loads only under the same name.
	Name string
	// Size returns the number of features in a maze.
	Size func(maze *mazes.Maze) int
	// New returns an encoder, for one goroutine.
	New func() Encoder
}

// Encoder describes views. It serves many episodes at once, so what it writes
// may depend on the view alone.
type Encoder interface {
	// Encode adds to an empty input the features that all moves share, and then
	// a row for each of the view's Moves, in order. The rows must tell the moves apart.
	Encode(view *View, in *nn.Input)
}

// Named returns the built-in encoding "moves", "window" or "planes".
func Named(name string) (Encoding, error) {
	var names []string
	for _, encoding := range []Encoding{Moves(), Window(), Planes()} {
		if names = append(names, encoding.Name); encoding.Name == name {
			return encoding, nil
		}
	}
	return Encoding{}, suggest.OneOf("input", name, names...)
}
