// Package mazes is the geometry of Pac-Man: it reads, checks and generates
// mazes, and answers what is next to what, how far apart two cells are and
// which cells see each other.
//
// Get a [Maze] from [Load], [Builtin], [Parse] or [Generate]. A maze is written
// a row to a line:
//
//	% or #      wall
//	.           pellet
//	o           power pellet
//	blank or _  empty floor
//	-           door of the ghost house
//	P           Pac-Man's start
//	G or 1-4    a ghost's start
//
// Open cells that face each other on opposite borders form a tunnel. A [Legend]
// reads other alphabets, and [ReadOptions] supply a missing start or pellets.
package mazes
