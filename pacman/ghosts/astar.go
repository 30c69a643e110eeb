package ghosts

import (
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Direct takes the shortest route to Pac-Man.
//
// Direct, [Behind], [Ahead] and [Roamer] plan with A*, over routes that turn
// back only in a dead end. Scared, they make for the cell farthest from
// Pac-Man, round him if they can. They know no scatter phases, and the three
// chasers move at random while they cannot see him.
func Direct() pacman.Behaviour {
	direct := chaser("direct", func(mazes.Move) mazes.Move { return mazes.Stop })
	direct.IgnoresPacmanHeading = true
	return direct
}

// Behind comes at Pac-Man from behind: the cell ahead of him costs ten steps.
func Behind() pacman.Behaviour {
	return chaser("behind", func(heading mazes.Move) mazes.Move { return heading })
}

// Ahead cuts Pac-Man off: the cell behind him costs ten steps.
func Ahead() pacman.Behaviour { return chaser("ahead", mazes.Move.Reverse) }

// chaser returns a ghost that shuns one side of Pac-Man, or none for Stop.
func chaser(name string, shunnedSide func(heading mazes.Move) mazes.Move) pacman.Behaviour {
	return pacman.Behaviour{Name: name, New: func(setting pacman.Setting) pacman.Policy {
		n := &navigator{Setting: setting}
		return pacman.Policy{Choose: func(view pacman.View) mazes.Moves {
			if view.Pacman == mazes.NoCell {
				return view.Legal
			}
			if view.Mode == pacman.Flee {
				return n.flee(view)
			}
			shunned := mazes.NoCell
			if side := shunnedSide(view.PacmanHeading); side != mazes.Stop {
				shunned = n.Maze.Next(view.Pacman, side)
			}
			return n.firstMove(trip{from: view.Cell, legal: view.Legal, goal: view.Pacman, tariff: shunMark, mark: shunned})
		}}
	}}
}

// Roamer travels from one random goal to the next. A cell costs its squared
// straight-line distance to Pac-Man, so the route bends towards him.
//
// Its [pacman.GhostState.Memory] is the goal's cell plus one, or 0 or less
// between goals.
func Roamer() pacman.Behaviour {
	return pacman.Behaviour{Name: "roamer", IgnoresPacmanHeading: true, New: func(setting pacman.Setting) pacman.Policy {
		n := &navigator{Setting: setting}
		return pacman.Policy{Choose: n.roam, Remember: n.renewGoal}
	}}
}

func (n *navigator) roam(view pacman.View) mazes.Moves {
	goal, hasGoal := n.goalOf(view)
	switch sees := view.Pacman != mazes.NoCell; {
	case sees && view.Mode == pacman.Flee:
		return n.flee(view)
	case !hasGoal:
		return view.Legal
	case sees:
		return n.firstMove(trip{from: view.Cell, legal: view.Legal, goal: goal, tariff: hugMark, mark: view.Pacman})
	default:
		return n.firstMove(trip{from: view.Cell, legal: view.Legal, goal: goal, tariff: shunMark, mark: mazes.NoCell})
	}
}

func (n *navigator) goalOf(view pacman.View) (goal mazes.Cell, ok bool) {
	return mazes.Cell(view.Memory - 1), view.Memory > 0 && int(view.Memory) <= n.Maze.Cells()
}

// renewGoal is the roamer's memory. A policy has no dice, or the model's odds
// could not be exact. So a roamer with no goal takes a random turn at the next
// junction, and hashes that turn, its last goal and Pac-Man's cell into a new one.
func (n *navigator) renewGoal(view pacman.View) int32 {
	if goal, ok := n.goalOf(view); ok {
		if goal == view.Cell {
			return -view.Memory
		}
		return view.Memory
	}
	previous := n.Maze.Neighbour(view.Cell, view.Heading.Reverse())
	if previous == mazes.NoCell || n.Maze.Exits(previous).Len() < 3 {
		return view.Memory
	}
	n.ready.Do(n.prepare)
	goals := n.chart.goals
	turn := uint64(view.Cell)<<8 | uint64(view.Heading)<<4 | uint64(n.Ghost)
	roll := dice.NewStream(turn).At(uint64(view.Memory)<<32 | uint64(view.Pacman+1))
	return int32(goals[roll%uint64(len(goals))]) + 1
}

func (n *navigator) flee(view pacman.View) mazes.Moves {
	return n.firstMove(trip{from: view.Cell, legal: view.Legal, goal: mazes.NoCell, tariff: fleeMark, mark: view.Pacman})
}
