// Package pack is a team of ghosts that hunt together. Each keeps a belief about Pac-Man's
// place, and makes the move that, with its teammates where they are, leaves Pac-Man the least
// room to escape into. That is the cover heuristic of Isaza, Lu, Bulitko and Greiner (2008).
package pack

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/portable"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// reverseCost keeps a ghost from dithering between two equal ways.
	reverseCost = 0.05
	// scaredGap is how many steps a scared ghost tries to keep from Pac-Man.
	scaredGap = 3
	// staleAfter is how many steps a ghost counts on a teammate that it has lost track of.
	staleAfter = 10
)

// Options configure a [Ghost].
type Options struct {
	// Places is how many of Pac-Man's likeliest cells a move is judged against.
	Places int `yaml:"places" json:"places"`
	// RoomWeight is the weight of the logarithm of Pac-Man's room. At 0 the ghosts only chase.
	RoomWeight float64 `yaml:"room_weight" json:"room_weight"`
	// DistanceWeight is the weight of each step between the ghost and Pac-Man.
	DistanceWeight float64 `yaml:"distance_weight" json:"distance_weight"`
	// PowerPelletRoom is how many cells of room a power pellet in Pac-Man's reach counts as.
	PowerPelletRoom float64 `yaml:"power_pellet_room" json:"power_pellet_room"`
	// Noise is the most that a random draw adds to a move's cost. Without it, every
	// game against a deterministic Pac-Man would be the same game.
	Noise float64 `yaml:"noise" json:"noise"`
}

// DefaultOptions returns the options of the built-in team.
func DefaultOptions() Options {
	return Options{Places: 12, RoomWeight: 1, DistanceWeight: 0.02, PowerPelletRoom: 10, Noise: 0.05}
}

// Ghost is one ghost of the pack. Put it in an [agents.Team].
type Ghost struct {
	options Options
	random  *rand.Rand // nil before the first episode
	delay   int
	// watched is the step that the filter last took in.
	watched int
	filter  belief.PacmanFilter
	likely  []mazes.Cell
	cover   cover
}

// New returns a ghost, or an error that names the option at fault.
func New(options Options) (*Ghost, error) {
	if err := cmp.Or(
		check.Range("places", options.Places, 1, 1000),
		check.Range("room_weight", options.RoomWeight, 0, 1000),
		check.Range("distance_weight", options.DistanceWeight, 0, 1000),
		check.Range("power_pellet_room", options.PowerPelletRoom, 0, 1e6),
		check.Range("noise", options.Noise, 0, 1000),
	); err != nil {
		return nil, err
	}
	return &Ghost{options: options}, nil
}

// Start begins a ghost's episode.
func (g *Ghost) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedGhost("pack"); err != nil {
		return err
	}
	g.random, g.delay, g.watched = dice.New(episode.Seed), episode.Sharing.Delay, 0
	g.cover.reverses = slices.ContainsFunc(episode.Model.Rules().Ghosts.Team, func(b pacman.Behaviour) bool { return b.Reverses })
	return g.filter.Start(episode)
}

// Watch updates the belief.
func (g *Ghost) Watch(_ context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	if g.random == nil {
		return check.ErrNotStarted
	}
	g.filter.Watch(own, shared)
	g.watched = own.Steps()
	return nil
}

// PacmanBelief returns the probability that Pac-Man is in each cell.
func (g *Ghost) PacmanBelief() []float64 { return slices.Clone(g.filter.Cells()) }

// Act returns the legal move with the least expected cost.
func (g *Ghost) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if g.random == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	if obs.Steps() != g.watched {
		return mazes.Stop, check.ErrNotWatching
	}
	legal, me := obs.Legal(), obs.Viewer().Index()
	if legal.Len() == 1 {
		return legal.First(), nil
	}
	g.pickLikelyCells()
	g.cover.reset(&obs.World)
	for i := range obs.Ghosts() {
		if mate, age := g.filter.Ghost(i); i != me && mate.Status == pacman.Roaming && age <= g.delay+staleAfter {
			g.cover.addTeammate(i, mate)
		}
	}
	best, leastCost := legal.First(), math.Inf(1)
	for move := range (legal & mazes.Directions).All() {
		if cost := g.cost(&obs, move) + float64(g.options.Noise*g.random.Float64()); cost < leastCost {
			best, leastCost = move, cost
		}
	}
	return best, nil
}

func (g *Ghost) pickLikelyCells() {
	p := g.filter.Cells()
	g.likely = g.likely[:0]
	for cell := range mazes.Cell(len(p)) {
		if p[cell] > 0 {
			g.likely = append(g.likely, cell)
		}
	}
	slices.SortStableFunc(g.likely, func(a, b mazes.Cell) int { return cmp.Compare(p[b], p[a]) })
	g.likely = g.likely[:min(len(g.likely), g.options.Places)]
}

// cost returns Σ P(cell) (RoomWeight ln(1 + room) + DistanceWeight distance) after the move.
// With the logarithm, one cell less of room counts for more when little is left.
func (g *Ghost) cost(obs *pacman.Observation, move mazes.Move) (cost float64) {
	o, me := &g.options, obs.Viewer().Index()
	ghost := obs.Ghost(me)
	if move == ghost.Heading.Reverse() {
		cost = reverseCost
	}
	ghost.Cell, ghost.Heading = obs.Maze().Next(ghost.Cell, move), move
	ghost.Wait += int16(obs.GhostPeriod(me))
	g.cover.setMover(me, ghost)

	edible := ghost.Scared > 0 && obs.PowerSteps() > 2
	for _, cell := range g.likely {
		room, distance := g.cover.room(cell, g.filter.Items(), o.PowerPelletRoom), float64(g.cover.steps[cell])
		there := float64(o.RoomWeight*portable.Log(1+room)) + float64(o.DistanceWeight*distance)
		if edible {
			there += max(0, scaredGap-distance)
		}
		cost += float64(g.filter.Cells()[cell] * there)
	}
	return cost
}
