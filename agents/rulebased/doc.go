// Package rulebased plays Pac-Man, or a ghost, by the rules in a YAML file, in
// the manner of the Drools rule engine's Pac-Man example:
//
//	rules:
//	  - name: flee
//	    when: ghost.distance <= 3
//	    salience: 100 + move.ghost_distance
//	  - name: eat
//	    salience: -move.pellet_distance
//
// At each turn every rule is tried with each of its legal moves. Of the pairs
// whose condition holds, the one with the highest salience is played. Rules
// only choose moves; the game itself stays in package pacman.
//
// [New] makes Pac-Man's agent from a file, and [NewGhost] a ghost's behaviour.
// The format and the facts are in docs/rulebased.md.
package rulebased
