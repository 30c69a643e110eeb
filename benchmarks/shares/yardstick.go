package main

import (
	"errors"
	"math/bits"
	"strings"

	"github.com/pacrl/pacrl/benchmarks/internal/workload"
	"github.com/pacrl/pacrl/mazes"
)

// yardstick is the least work that a Pac-Man step can be: one fixed rule set,
// four random ghosts, no observation, the state changed in place. It gives a
// speed to divide by. Making it faster or slower would change every share.
func yardstick(maze *mazes.Maze) workload.Steps {
	cells, start := load(maze.String())
	return func(steps int) error {
		if play(cells, start, steps) == 0 {
			return errors.New("the yardstick ate no pellet")
		}
		return nil
	}
}

type cell struct {
	next   [4]uint16
	open   uint8
	pellet bool
}

type game struct {
	eaten    [16]uint64
	ghosts   [4]uint16
	headings [4]uint8
	pacman   uint16
}

// choice[open][k] is a direction of the set open, uniform for k in 0..11.
var choice [16][12]uint8

func init() {
	for open := 1; open < 16; open++ {
		var directions []uint8
		for d := range uint8(4) {
			if open>>d&1 == 1 {
				directions = append(directions, d)
			}
		}
		for k := range 12 {
			choice[open][k] = directions[k%len(directions)]
		}
	}
}

// load reads a walled maze of at most 1,024 cells with four numbered ghosts.
func load(text string) ([]cell, game) {
	rows := strings.Split(strings.TrimSpace(text), "\n")
	grid, width := strings.Join(rows, ""), len(rows[0])
	cells := make([]cell, len(grid))
	var start game
	ghosts := 0
	for i, symbol := range grid {
		switch symbol {
		case '%', '-':
			continue
		case 'P':
			start.pacman = uint16(i)
		case '1', '2', '3', '4':
			start.ghosts[ghosts] = uint16(i)
			ghosts++
		}
		cells[i].pellet = symbol == '.'
		for d, offset := range [4]int{-width, 1, width, -1} {
			cells[i].next[d] = uint16(i)
			if neighbour := grid[i+offset]; neighbour != '%' && neighbour != '-' {
				cells[i].next[d] = uint16(i + offset)
				cells[i].open |= 1 << d
			}
		}
	}
	return cells, start
}

// play is kept out of line, so that its code does not depend on its caller's.
//
//go:noinline
func play(cells []cell, start game, steps int) (score int) {
	g, seed := start, uint64(1)
	for range steps {
		seed += 0x9e3779b97f4a7c15
		hi, lo := bits.Mul64(seed, seed^0xd1b54a32d192ed03)
		random := hi ^ lo
		g.pacman = cells[g.pacman].next[random>>62]
		word, bit := &g.eaten[g.pacman>>6&15], uint64(1)<<(g.pacman&63)
		if cells[g.pacman].pellet && *word&bit == 0 {
			*word |= bit
			score++
		}
		for i := range g.ghosts {
			at := g.ghosts[i]
			open := cells[at].open
			if ahead := open &^ (1 << (g.headings[i] ^ 2)); ahead != 0 {
				open = ahead
			}
			g.headings[i] = choice[open&15][random&0x7fff*12>>15]
			g.ghosts[i] = cells[at].next[g.headings[i]&3]
			random >>= 15
			if at == g.pacman || g.ghosts[i] == g.pacman {
				g = start
				break
			}
		}
	}
	return score
}
