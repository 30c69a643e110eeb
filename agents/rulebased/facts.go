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
		"width":   count(func(s *situation) int { return s.maze.Width() }),
		"height":  count(func(s *situation) int { return s.maze.Height() }),
		"x":       count(func(s *situation) int { return s.point(s.cell).X }),
		"y":       count(func(s *situation) int { return s.point(s.cell).Y }),
		"exits":   count(func(s *situation) int { return s.maze.Exits(s.cell).Len() }),
		"heading": way(func(s *situation) mazes.Move { return s.heading }),

		"move":         way(func(s *situation) mazes.Move { return s.move }),
		"move.is_back": flag(func(s *situation) bool { return s.move != mazes.Stop && s.move == s.heading.Reverse() }),
		"move.dx":      count(func(s *situation) int { return s.step().Offset().X }),
		"move.dy":      count(func(s *situation) int { return s.step().Offset().Y }),
		"move.x":       count(func(s *situation) int { return s.point(s.target()).X }),
		"move.y":       count(func(s *situation) int { return s.point(s.target()).Y }),
		"move.exits":   count(func(s *situation) int { return s.maze.Exits(s.target()).Len() }),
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
		"score":              count(func(s *situation) int { return s.senses.obs.Score() }),
		"lives":              count(func(s *situation) int { return s.senses.obs.Lives() }),
		"level":              count(func(s *situation) int { return s.senses.obs.Level() + 1 }),
		"steps":              count(func(s *situation) int { return s.senses.obs.Steps() }),
		"power":              count(func(s *situation) int { return s.senses.obs.PowerSteps() }),
		"pellets_left":       count(func(s *situation) int { return s.senses.obs.PelletsLeft() }),
		"power_pellets_left": count(func(s *situation) int { return s.senses.obs.PowerPelletsLeft() }),

		"ghost.distance":   count(func(s *situation) int { return s.senses.nearestGhost(s.cell).steps }),
		"ghost.dx":         count(func(s *situation) int { return s.offset(s.senses.nearestGhost(s.cell).cell).X }),
		"ghost.dy":         count(func(s *situation) int { return s.offset(s.senses.nearestGhost(s.cell).cell).Y }),
		"ghost.unseen_for": count(func(s *situation) int { return s.senses.unseenFor }),
		"prey.distance":    count(func(s *situation) int { return s.senses.nearestPrey(s.cell).steps }),
		"prey.dx":          count(func(s *situation) int { return s.offset(s.senses.nearestPrey(s.cell).cell).X }),
		"prey.dy":          count(func(s *situation) int { return s.offset(s.senses.nearestPrey(s.cell).cell).Y }),

		"move.visits":                count(func(s *situation) int { return int(s.senses.visits[s.target()]) }),
		"move.ghost_distance":        count(func(s *situation) int { return s.senses.nearestGhost(s.target()).steps }),
		"move.prey_distance":         count(func(s *situation) int { return s.senses.nearestPrey(s.target()).steps }),
		"move.fruit_distance":        count(func(s *situation) int { return s.distance(s.target(), s.senses.fruit()) }),
		"move.pellet_distance":       count(func(s *situation) int { return s.senses.stepsTo(mazes.Pellet, s.step()) }),
		"move.power_pellet_distance": count(func(s *situation) int { return s.senses.stepsTo(mazes.PowerPellet, s.step()) }),
		"move.safe_steps":            count(func(s *situation) int { return s.senses.escape(s.step()).safeSteps }),
		"move.refuge_distance":       count(func(s *situation) int { return s.senses.escape(s.step()).refuge }),
	}
}

func ghostFacts() map[string]term {
	return map[string]term{
		"number":     count(func(s *situation) int { return s.index + 1 }),
		"scared":     flag(func(s *situation) bool { return s.view.Mode == pacman.Flee }),
		"scattering": flag(func(s *situation) bool { return s.view.Mode == pacman.Scatter }),
		"corner.x":   count(func(s *situation) int { return s.maze.ScatterTarget(s.index).X }),
		"corner.y":   count(func(s *situation) int { return s.maze.ScatterTarget(s.index).Y }),
		"leader.x":   count(func(s *situation) int { return s.point(s.view.Leader).X }),
		"leader.y":   count(func(s *situation) int { return s.point(s.view.Leader).Y }),

		"pacman.seen":       flag(func(s *situation) bool { return s.view.Pacman != mazes.NoCell }),
		"pacman.x":          count(func(s *situation) int { return s.point(s.view.Pacman).X }),
		"pacman.y":          count(func(s *situation) int { return s.point(s.view.Pacman).Y }),
		"pacman.dx":         count(func(s *situation) int { return s.offset(s.view.Pacman).X }),
		"pacman.dy":         count(func(s *situation) int { return s.offset(s.view.Pacman).Y }),
		"pacman.distance":   count(func(s *situation) int { return s.distance(s.cell, s.view.Pacman) }),
		"pacman.heading":    way(func(s *situation) mazes.Move { return s.view.PacmanHeading }),
		"pacman.heading.dx": count(func(s *situation) int { return s.view.PacmanHeading.Offset().X }),
		"pacman.heading.dy": count(func(s *situation) int { return s.view.PacmanHeading.Offset().Y }),

		"move.pacman_distance": count(func(s *situation) int { return s.distance(s.target(), s.view.Pacman) }),
	}
}

func count(fact func(*situation) int) term {
	return term{kind: number, value: func(s *situation) float64 { return float64(fact(s)) }}
}

func flag(fact func(*situation) bool) term {
	return term{kind: truth, value: func(s *situation) float64 { return oneIf(fact(s)) }}
}

func way(fact func(*situation) mazes.Move) term {
	return term{kind: direction, value: func(s *situation) float64 { return float64(fact(s)) }}
}
