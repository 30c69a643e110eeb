package mazes

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Legend gives symbols a meaning, so that mazes in other alphabets can be read.
// A key is one symbol, or several that mean the same. A value is one of
//
//	wall, empty, pellet, power_pellet, door, pacman, ghost, ghost1 ... ghost4
//
// or the .lay symbol for it. Symbols that the legend leaves out keep their
// usual meaning. The key " " may mean pellet, for the blanks that Pac-Man can reach.
type Legend map[string]string

// Validate reports an unknown meaning, or a symbol that is given two.
func (l Legend) Validate() error {
	_, err := l.alphabet()
	return err
}

// alphabet is how a text's symbols read.
type alphabet map[rune]tile

func layAlphabet() alphabet {
	a := alphabet{'#': wall, '\u00a0': blank}
	for _, symbol := range "%_ .o-PG1234" {
		a[symbol] = tile(symbol)
	}
	return a
}

func droolsAlphabet() alphabet {
	return alphabet{'*': wall, '.': pellet, '#': powerPellet, '_': floor}
}

// alphabet returns the legend's own symbols.
func (l Legend) alphabet() (alphabet, error) {
	a := alphabet{}
	for _, symbols := range slices.Sorted(maps.Keys(l)) {
		t, known := tileMeaning(l[symbols])
		switch {
		case symbols == "":
			return nil, fmt.Errorf("legend: no symbol is given for %q", l[symbols])
		case !known:
			return nil, fmt.Errorf("legend: %q has the unknown meaning %q: "+
				"use wall, empty, pellet, power_pellet, door, pacman, ghost or ghost1 to ghost4", symbols, l[symbols])
		case symbols == " " && t != pellet && t != floor:
			return nil, fmt.Errorf("legend: a blank can mean pellet or empty, but not %q", l[symbols])
		case symbols != " " && strings.ContainsFunc(symbols, unicode.IsSpace):
			return nil, fmt.Errorf("legend: %q holds a blank: list the symbols without one, or give the blank an entry of its own", symbols)
		}
		for _, symbol := range symbols {
			if earlier, twice := a[symbol]; twice && earlier != t {
				return nil, fmt.Errorf("legend: %s is given two meanings", quote(symbol))
			}
			a[symbol] = t
		}
	}
	return a, nil
}

func tileMeaning(meaning string) (tile, bool) {
	switch meaning {
	case "wall", "%", "#":
		return wall, true
	case "empty", "_", " ":
		return floor, true
	case "pellet", ".":
		return pellet, true
	case "power_pellet", "o":
		return powerPellet, true
	case "door", "-":
		return door, true
	case "pacman", "P":
		return pacman, true
	case "ghost", "G":
		return ghost, true
	case "ghost1", "ghost2", "ghost3", "ghost4", "1", "2", "3", "4":
		return tile(meaning[len(meaning)-1]), true
	}
	return 0, false
}

// quote adds the code point of a symbol that may not show or may look like another.
func quote(symbol rune) string {
	if symbol > unicode.MaxASCII {
		return fmt.Sprintf("%U %q", symbol, symbol)
	}
	return fmt.Sprintf("%q", symbol)
}
