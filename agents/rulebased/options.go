package rulebased

import (
	"cmp"
	_ "embed" // the default rule files
	"errors"
	"fmt"
	"io"
	"os"
)

const maxFileBytes = 1 << 20

var (
	//go:embed examples/pacman.yaml
	defaultPacman string
	//go:embed examples/tracker.yaml
	defaultGhost string
)

// Options say where the rules come from. With neither a file nor a text,
// Pac-Man plays examples/pacman.yaml and a ghost examples/tracker.yaml.
type Options struct {
	// File is the path of a rule file.
	File string `yaml:"file" json:"file"`
	// Text is what such a file would hold, for programs that keep their rules in memory.
	Text string `yaml:"-" json:"-"`
}

// DefaultOptions returns the options of the rules that come with the package.
func DefaultOptions() Options { return Options{} }

func (o Options) load(player role) (*ruleBase, error) {
	switch {
	case o.File == "":
		return parse(cmp.Or(o.Text, player.defaultRules), player)
	case o.Text != "":
		return nil, errors.New("give the rules as a file or as text, not both")
	}
	file, err := os.Open(o.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	base, err := parse(string(text), player)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.File, err)
	}
	return base, nil
}
