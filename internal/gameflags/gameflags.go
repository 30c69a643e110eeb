// Package gameflags reads the flags with which several commands describe a game.
package gameflags

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/rules"
)

// RulesUsage is the help text of a --rules flag.
const RulesUsage = `a rule set's name, or one with changes as in a config: "{base: berkeley, lives: 3}"`

// ParseRules reads the value of a --rules flag as a config's `rules` are read.
func ParseRules(text string) (spec rules.Spec, err error) {
	node, err := strictyaml.Parse([]byte(text))
	if err == nil {
		decoder := strictyaml.Decoder{Shorthand: map[reflect.Type]string{reflect.TypeFor[rules.Spec](): "base"}}
		err = decoder.Decode(node, &spec, "")
	}
	if err != nil {
		return spec, fmt.Errorf("--rules: %w", err)
	}
	return spec, nil
}

// AddMazeFlags returns the options that the command's --legend and --start flags will fill.
func AddMazeFlags(command *cobra.Command) *mazes.ReadOptions {
	options := &mazes.ReadOptions{Legend: mazes.Legend{}}
	command.Flags().Func("legend", "read other symbols in a maze file: `SYMBOLS=MEANING`,... where a meaning is "+
		"wall, empty, pellet, power_pellet, door, pacman, ghost or ghost1 to ghost4",
		func(entries string) error { return addLegendEntries(options.Legend, entries) })
	command.Flags().Func("start", "start Pac-Man at `X,Y`, counted from 0 at the top left", func(text string) error {
		left, right, _ := strings.Cut(strings.Trim(text, "[]()"), ",")
		x, errX := strconv.Atoi(strings.TrimSpace(left))
		y, errY := strconv.Atoi(strings.TrimSpace(right))
		if errX != nil || errY != nil {
			return errors.New("write X,Y, as in 13,23")
		}
		options.Start = &mazes.Point{X: x, Y: y}
		return nil
	})
	return options
}

// A meaning holds no comma or equals sign, so both can be symbols too. Blanks
// before the symbols are skipped, unless the blank is the symbol.
var legendEntry = regexp.MustCompile(`^(?: *( )| *(.+?))=([^,=]+)(?:, *$|,|$)`)

func addLegendEntries(legend mazes.Legend, entries string) error {
	for entries != "" {
		match := legendEntry.FindStringSubmatch(entries)
		if match == nil {
			return errors.New("write SYMBOLS=MEANING, as in X=power_pellet")
		}
		symbols, meaning := match[1]+match[2], match[3]
		if _, twice := legend[symbols]; twice {
			return fmt.Errorf("%q is given twice", symbols)
		}
		legend[symbols], entries = meaning, entries[len(match[0]):]
	}
	return legend.Validate()
}
