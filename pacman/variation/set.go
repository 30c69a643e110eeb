package variation

import (
	"crypto/sha256"
	"fmt"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

// MaxMazes is the most mazes that a [Set] may have.
const MaxMazes = 50_000

// maxArea bounds the sum of each maze's width times height.
const maxArea = 30_000_000

// Set is a list of mazes. It keeps them as text, which takes a hundredth of the
// memory of a maze in play. The zero Set is empty. Once filled, it is safe to share.
type Set struct {
	members []member
	area    int
	bounds  Bounds
	layouts sharedCache[layoutKey, layout]
}

type member struct {
	name, text, walls string
	size              mazes.Point
}

// Bounds are the most that any maze of a set has.
type Bounds struct{ Width, Height, Ghosts int }

// Add appends a maze, unless the set would have over [MaxMazes], or over 30 million cells in all.
func (s *Set) Add(maze *mazes.Maze) error { return s.add(maze, Walls(maze)) }

func (s *Set) add(maze *mazes.Maze, walls string) error {
	width, height := maze.Width(), maze.Height()
	if err := checkSize(s.Len()+1, s.area+width*height); err != nil {
		return err
	}
	s.members = append(s.members, member{maze.Name(), maze.String(), walls, mazes.Point{X: width, Y: height}})
	s.area += width * height
	s.bounds = s.bounds.with(Bounds{width, height, len(maze.GhostStarts())})
	return nil
}

func checkSize(count, area int) error {
	if count > MaxMazes || area > maxArea {
		return fmt.Errorf("a set may have %d mazes, with %d cells together", MaxMazes, maxArea)
	}
	return nil
}

func (b Bounds) with(other Bounds) Bounds {
	return Bounds{max(b.Width, other.Width), max(b.Height, other.Height), max(b.Ghosts, other.Ghosts)}
}

// Len returns the number of mazes.
func (s *Set) Len() int { return len(s.members) }

// Name returns the name of maze i.
func (s *Set) Name(i int) string { return s.members[i].name }

// Text returns maze i as [mazes.Maze.String] writes it.
func (s *Set) Text(i int) string { return s.members[i].text }

// Size returns the width and height of maze i.
func (s *Set) Size(i int) mazes.Point { return s.members[i].size }

// Walls returns the [Walls] of maze i.
func (s *Set) Walls(i int) string { return s.members[i].walls }

// Maze builds maze i anew.
func (s *Set) Maze(i int) *mazes.Maze {
	return must(mazes.ReadOptions{Literal: true}.Parse(s.Text(i))).WithName(s.Name(i))
}

// Draw returns the index of the maze that the episode with that seed plays.
func (s *Set) Draw(seed uint64) int { return int(dice.Derive(seed, "maze") % uint64(s.Len())) }

// Bounds returns the largest width, height and number of ghosts, so that one tensor
// can serve every maze. For a part of a [Split] they are those of all its parts.
func (s *Set) Bounds() Bounds { return s.bounds }

// Hash identifies the mazes and their order, whatever their names.
func (s *Set) Hash() string {
	hash := sha256.New()
	for _, m := range s.members {
		_, _ = fmt.Fprintln(hash, m.text) // a hash cannot fail
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Walls returns a hash of a maze's size and walls. Pellets, doors and starts make no difference.
func Walls(maze *mazes.Maze) string {
	picture := make([]byte, 0, (maze.Width()+1)*maze.Height())
	for y := range maze.Height() {
		for x := range maze.Width() {
			if maze.At(mazes.Point{X: x, Y: y}) == mazes.NoCell {
				picture = append(picture, '%')
			} else {
				picture = append(picture, ' ')
			}
		}
		picture = append(picture, '\n')
	}
	// The letter keeps a spreadsheet from reading the hash as a number.
	return fmt.Sprintf("w%.8x", sha256.Sum256(picture))
}

// must panics on an error. It is for rebuilding a maze or a game that was built once already.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("variation: a maze that was checked cannot be played: %w", err))
	}
	return value
}
