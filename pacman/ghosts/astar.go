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
// chasers move at random while they cannot see Pac-Man.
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

// chaser returns a ghost that avoids the cell on one side of Pac-Man, or none for Stop.
func chaser(name string, avoidedSide func(heading mazes.Move) mazes.Move) pacman.Behaviour {
	return pacman.Behaviour{Name: name, New: func(setting pacman.Setting) pacman.Policy {
		p := &pathfinder{Setting: setting}
		return pacman.Policy{Choose: func(view pacman.View) mazes.Moves {
			if view.Pacman == mazes.NoCell {
				return view.Legal
			}
			if view.Mode == pacman.Flee {
				return p.flee(view)
			}
			avoided := mazes.NoCell
			if side := avoidedSide(view.PacmanHeading); side != mazes.Stop {
				avoided = p.Maze.Next(view.Pacman, side)
			}
			return p.firstMove(query{from: view.Cell, legal: view.Legal, goal: view.Pacman, costs: avoidCell, focus: avoided})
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
		p := &pathfinder{Setting: setting}
		return pacman.Policy{Choose: p.roam, Remember: p.renewGoal}
	}}
}

func (p *pathfinder) roam(view pacman.View) mazes.Moves {
	goal, hasGoal := p.goalOf(view)
	switch sees := view.Pacman != mazes.NoCell; {
	case sees && view.Mode == pacman.Flee:
		return p.flee(view)
	case !hasGoal:
		return view.Legal
	case sees:
		return p.firstMove(query{from: view.Cell, legal: view.Legal, goal: goal, costs: nearPacman, focus: view.Pacman})
	default:
		return p.firstMove(query{from: view.Cell, legal: view.Legal, goal: goal, costs: avoidCell, focus: mazes.NoCell})
	}
}

func (p *pathfinder) goalOf(view pacman.View) (goal mazes.Cell, ok bool) {
	return mazes.Cell(view.Memory - 1), view.Memory > 0 && int(view.Memory) <= p.Maze.Cells()
}

// renewGoal is the roamer's [pacman.Policy.Remember]. A policy has no random numbers, or the
// model's probabilities could not be exact. So a roamer with no goal turns at
// random at the next junction, and hashes that turn, its last goal and Pac-Man's
// cell into a new goal.
func (p *pathfinder) renewGoal(view pacman.View) int32 {
	if goal, ok := p.goalOf(view); ok {
		if goal == view.Cell {
			return -view.Memory
		}
		return view.Memory
	}
	previous := p.Maze.Neighbour(view.Cell, view.Heading.Reverse())
	if previous == mazes.NoCell || p.Maze.Exits(previous).Len() < 3 {
		return view.Memory
	}
	p.ready.Do(p.prepare)
	goals := p.graph.goals
	turn := uint64(view.Cell)<<8 | uint64(view.Heading)<<4 | uint64(p.Ghost)
	hash := dice.NewStream(turn).At(uint64(view.Memory)<<32 | uint64(view.Pacman+1))
	return int32(goals[hash%uint64(len(goals))]) + 1
}

func (p *pathfinder) flee(view pacman.View) mazes.Moves {
	return p.firstMove(query{from: view.Cell, legal: view.Legal, goal: mazes.NoCell, costs: fleePacman, focus: view.Pacman})
}
