package astar

import "github.com/pacrl/pacrl/mazes"

// Goal returns the cell that the last move was heading for.
func (a *Agent) Goal() mazes.Cell { return a.goal() }
