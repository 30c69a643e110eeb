package rulebased

import (
	"maps"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// role is whom a rule file plays.
type role struct {
	// name is the value of `plays`, and title is for errors.
	name, title  string
	ownFacts     func() map[string]term
	defaultRules string
}

const pacmanName, ghostName = "pacman", "ghost"

func pacmanRole() role { return role{pacmanName, "Pac-Man", pacmanFacts, defaultPacman} }
func ghostRole() role  { return role{ghostName, "a ghost", ghostFacts, defaultGhost} }

var directions = map[string]mazes.Move{
	"north": mazes.North, "east": mazes.East, "south": mazes.South, "west": mazes.West, "stop": mazes.Stop,
	"N": mazes.North, "E": mazes.East, "S": mazes.South, "W": mazes.West, ".": mazes.Stop,
}

// facts returns all the names that the player's rules may use.
func (r role) facts() map[string]term {
	facts := map[string]term{
		"far":     constant(number, far),
		"width":   numberFact(func(s *situation) int { return s.maze.Width() }),
		"height":  numberFact(func(s *situation) int { return s.maze.Height() }),
		"x":       numberFact(func(s *situation) int { return s.point(s.cell).X }),
		"y":       numberFact(func(s *situation) int { return s.point(s.cell).Y }),
		"exits":   numberFact(func(s *situation) int { return s.maze.Exits(s.cell).Len() }),
		"heading": directionFact(func(s *situation) mazes.Move { return s.heading }),

		"move":         directionFact(func(s *situation) mazes.Move { return s.move }),
		"move.is_back": boolFact(func(s *situation) bool { return s.move != mazes.Stop && s.move == s.heading.Reverse() }),
		"move.dx":      numberFact(func(s *situation) int { return s.step().Offset().X }),
		"move.dy":      numberFact(func(s *situation) int { return s.step().Offset().Y }),
		"move.x":       numberFact(func(s *situation) int { return s.point(s.target()).X }),
		"move.y":       numberFact(func(s *situation) int { return s.point(s.target()).Y }),
		"move.exits":   numberFact(func(s *situation) int { return s.maze.Exits(s.target()).Len() }),
	}
	for name, move := range directions {
		if plainName.MatchString(name) {
			facts[name] = constant(direction, float64(move))
		}
	}
	maps.Copy(facts, r.ownFacts())
	return facts
}

func pacmanFacts() map[string]term {
	return map[string]term{
		"score":              numberFact(func(s *situation) int { return s.memory.obs.Score() }),
		"lives":              numberFact(func(s *situation) int { return s.memory.obs.Lives() }),
		"level":              numberFact(func(s *situation) int { return s.memory.obs.Level() + 1 }),
		"steps":              numberFact(func(s *situation) int { return s.memory.obs.Steps() }),
		"power":              numberFact(func(s *situation) int { return s.memory.obs.PowerSteps() }),
		"pellets_left":       numberFact(func(s *situation) int { return s.memory.obs.PelletsLeft() }),
		"power_pellets_left": numberFact(func(s *situation) int { return s.memory.obs.PowerPelletsLeft() }),

		"ghost.distance":   numberFact(func(s *situation) int { return s.memory.nearestGhost(s.cell).steps }),
		"ghost.dx":         numberFact(func(s *situation) int { return s.offset(s.memory.nearestGhost(s.cell).cell).X }),
		"ghost.dy":         numberFact(func(s *situation) int { return s.offset(s.memory.nearestGhost(s.cell).cell).Y }),
		"ghost.unseen_for": numberFact(func(s *situation) int { return s.memory.unseenFor }),
		"prey.distance":    numberFact(func(s *situation) int { return s.memory.nearestPrey(s.cell).steps }),
		"prey.dx":          numberFact(func(s *situation) int { return s.offset(s.memory.nearestPrey(s.cell).cell).X }),
		"prey.dy":          numberFact(func(s *situation) int { return s.offset(s.memory.nearestPrey(s.cell).cell).Y }),

		"move.visits":                numberFact(func(s *situation) int { return int(s.memory.visits[s.target()]) }),
		"move.ghost_distance":        numberFact(func(s *situation) int { return s.memory.nearestGhost(s.target()).steps }),
		"move.prey_distance":         numberFact(func(s *situation) int { return s.memory.nearestPrey(s.target()).steps }),
		"move.fruit_distance":        numberFact(func(s *situation) int { return s.distance(s.target(), s.memory.fruit()) }),
		"move.pellet_distance":       numberFact(func(s *situation) int { return s.memory.stepsTo(mazes.Pellet, s.step()) }),
		"move.power_pellet_distance": numberFact(func(s *situation) int { return s.memory.stepsTo(mazes.PowerPellet, s.step()) }),
		"move.safe_steps":            numberFact(func(s *situation) int { return s.memory.escape(s.step()).safeSteps }),
		"move.refuge_distance":       numberFact(func(s *situation) int { return s.memory.escape(s.step()).refuge }),
	}
}

func ghostFacts() map[string]term {
	return map[string]term{
		"number":     numberFact(func(s *situation) int { return s.index + 1 }),
		"scared":     boolFact(func(s *situation) bool { return s.view.Mode == pacman.Flee }),
		"scattering": boolFact(func(s *situation) bool { return s.view.Mode == pacman.Scatter }),
		"corner.x":   numberFact(func(s *situation) int { return s.maze.ScatterTarget(s.index).X }),
		"corner.y":   numberFact(func(s *situation) int { return s.maze.ScatterTarget(s.index).Y }),
		"leader.x":   numberFact(func(s *situation) int { return s.point(s.view.Leader).X }),
		"leader.y":   numberFact(func(s *situation) int { return s.point(s.view.Leader).Y }),

		"pacman.seen":       boolFact(func(s *situation) bool { return s.view.Pacman != mazes.NoCell }),
		"pacman.x":          numberFact(func(s *situation) int { return s.point(s.view.Pacman).X }),
		"pacman.y":          numberFact(func(s *situation) int { return s.point(s.view.Pacman).Y }),
		"pacman.dx":         numberFact(func(s *situation) int { return s.offset(s.view.Pacman).X }),
		"pacman.dy":         numberFact(func(s *situation) int { return s.offset(s.view.Pacman).Y }),
		"pacman.distance":   numberFact(func(s *situation) int { return s.distance(s.cell, s.view.Pacman) }),
		"pacman.heading":    directionFact(func(s *situation) mazes.Move { return s.view.PacmanHeading }),
		"pacman.heading.dx": numberFact(func(s *situation) int { return s.view.PacmanHeading.Offset().X }),
		"pacman.heading.dy": numberFact(func(s *situation) int { return s.view.PacmanHeading.Offset().Y }),

		"move.pacman_distance": numberFact(func(s *situation) int { return s.distance(s.target(), s.view.Pacman) }),
	}
}

func numberFact(fact func(*situation) int) term {
	return term{kind: number, value: func(s *situation) float64 { return float64(fact(s)) }}
}

func boolFact(fact func(*situation) bool) term {
	return term{kind: boolean, value: func(s *situation) float64 { return oneIf(fact(s)) }}
}

func directionFact(fact func(*situation) mazes.Move) term {
	return term{kind: direction, value: func(s *situation) float64 { return float64(fact(s)) }}
}
