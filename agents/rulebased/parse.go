package rulebased

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/internal/textfile"
	"github.com/pacrl/pacrl/mazes"
)

const (
	format   = 1
	maxRules = 1000
)

// ruleFile is a rule file as it is written. Expressions stay nodes, which know their lines.
type ruleFile struct {
	Format   int                  `yaml:"format"`
	Name     string               `yaml:"name"`
	Plays    string               `yaml:"plays"`
	Ties     string               `yaml:"ties"`
	Reverses *bool                `yaml:"reverses"`
	Stops    *bool                `yaml:"stops"`
	Define   map[string]yaml.Node `yaml:"define"`
	Rules    []ruleEntry          `yaml:"rules"`
}

type ruleEntry struct {
	Name     string    `yaml:"name"`
	When     yaml.Node `yaml:"when"`
	Move     []string  `yaml:"move"`
	Salience yaml.Node `yaml:"salience"`
}

// reader turns one rule file into a ruleBase.
type reader struct {
	strictyaml.Decoder
	text     string
	file     ruleFile
	compiler compiler
}

func parse(text string, player role) (*ruleBase, error) {
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("a rule file may have at most %d MB", maxFileBytes>>20)
	}
	text, err := textfile.Decode(text) // errors quote it
	if err != nil {
		return nil, err
	}
	document, err := strictyaml.Parse([]byte(text))
	if err != nil {
		return nil, err
	}
	r := reader{text: text, file: ruleFile{Format: format, Plays: player.name, Ties: "random"}, compiler: newCompiler(player)}
	// A later format may have keys that this one lacks, so the format is the first complaint.
	if err = r.Decode(document, &r.file, ""); r.file.Format != format {
		return nil, r.Errorf("format", "is %d, and this version reads format %d", r.file.Format, format)
	}
	if err := cmp.Or(err, r.checkSettings(player)); err != nil {
		return nil, err
	}
	if err := r.readDefinitions(); err != nil {
		return nil, err
	}
	base := &ruleBase{
		name: r.file.Name, ordered: r.file.Ties == "ordered", reads: r.compiler.reads,
		reverses: isSet(r.file.Reverses), stops: isSet(r.file.Stops),
		rules: make([]rule, len(r.file.Rules)),
	}
	for i := range base.rules {
		if base.rules[i], err = r.readRule(i); err != nil {
			return nil, err
		}
	}
	return base, nil
}

func (r *reader) checkSettings(player role) error {
	players, ties := []string{pacmanName, ghostName}, []string{"random", "ordered"}
	switch f := &r.file; {
	case !slices.Contains(players, f.Plays):
		return r.Errorf("plays", "%w", suggest.Unknown("player", f.Plays, players))
	case f.Plays != player.name && f.Plays == ghostName:
		return r.Errorf("plays", "these are a ghost's rules: name the file among the `ghosts` (in Go, use NewGhost)")
	case f.Plays != player.name:
		return r.Errorf("plays", "these are Pac-Man's rules: give the file to the agent `rulebased` (in Go, use New)")
	case !slices.Contains(ties, f.Ties):
		return r.Errorf("ties", "%w", suggest.Unknown("way to break ties", f.Ties, ties))
	case f.Plays == pacmanName && f.Reverses != nil:
		return r.Errorf("reverses", "is for ghosts: Pac-Man may always turn back")
	case f.Plays == pacmanName && f.Stops != nil:
		return r.Errorf("stops", "is for ghosts: Pac-Man may always stop")
	case len(f.Rules) == 0 || len(f.Rules) > maxRules:
		return r.Errorf("rules", "there are %d, but there must be from 1 to %d", len(f.Rules), maxRules)
	case len(f.Define) > maxRules:
		return r.Errorf("define", "there are %d definitions, and the limit is %d", len(f.Define), maxRules)
	}
	return nil
}

// readDefinitions goes down the file, so that each may use those above it.
func (r *reader) readDefinitions() error {
	nodes := r.file.Define
	for _, name := range slices.SortedFunc(maps.Keys(nodes), func(a, b string) int {
		return cmp.Or(nodes[a].Line-nodes[b].Line, nodes[a].Column-nodes[b].Column, strings.Compare(a, b))
	}) {
		path := strictyaml.Join("define", name)
		defined, err := r.readExpression(nodes[name], path)
		if err != nil {
			return err
		}
		if err := r.compiler.define(name, defined); err != nil {
			return r.Errorf(path, "%w", err)
		}
	}
	return nil
}

func (r *reader) readRule(i int) (compiled rule, err error) {
	entry, path := r.file.Rules[i], strictyaml.Index("rules", i)
	if entry.When.IsZero() && entry.Salience.IsZero() && entry.Move == nil {
		return compiled, r.Errorf(path, "a rule needs a `when`, a `move` or a `salience`")
	}
	compiled.name = cmp.Or(entry.Name, path)
	if compiled.when, err = r.readFormula(entry.When, path+".when", constant(boolean, 1)); err != nil {
		return compiled, err
	}
	if compiled.salience, err = r.readFormula(entry.Salience, path+".salience", constant(number, 0)); err != nil {
		return compiled, err
	}
	if entry.Move == nil {
		entry.Move = []string{"any"}
	}
	if len(entry.Move) == 0 {
		return compiled, r.Errorf(path+".move", "name at least one move")
	}
	for _, word := range entry.Move {
		if err := r.addMoves(&compiled, word); err != nil {
			return compiled, r.Errorf(path+".move", "%w", err)
		}
	}
	return compiled, nil
}

var (
	moveWords = []string{"any", "north", "east", "south", "west", "stop", "ahead", "back", "turn_left", "turn_right"}
	turns     = map[string]func(heading mazes.Move) mazes.Move{
		"ahead": func(heading mazes.Move) mazes.Move { return heading },
		"back":  mazes.Move.Reverse, "turn_left": mazes.Move.Left, "turn_right": mazes.Move.Right,
	}
)

func (r *reader) addMoves(to *rule, word string) error {
	move, isFixed := directions[word]
	switch {
	case word == "left" || word == "right":
		return fmt.Errorf("%q could be on the screen or as the player faces: write west or east, or turn_%s", word, word)
	case !isFixed && !slices.Contains(moveWords, word):
		return suggest.Unknown("move", word, moveWords)
	case move == mazes.Stop && r.file.Plays == ghostName && !isSet(r.file.Stops):
		return errors.New("a ghost may stop only if the file says `stops: true`")
	}
	for heading := range mazes.Stop + 1 {
		switch {
		case isFixed:
			to.moves[heading] |= mazes.Only(move)
		case word == "any":
			to.moves[heading] |= mazes.Directions
		case heading != mazes.Stop:
			to.moves[heading] |= mazes.Only(turns[word](heading))
		}
	}
	return nil
}

// readFormula reads an expression of the same kind as its default.
func (r *reader) readFormula(node yaml.Node, path string, byDefault term) (formula, error) {
	if node.IsZero() {
		return byDefault.value, nil
	}
	t, err := r.readExpression(node, path)
	if err == nil && t.kind != byDefault.kind {
		err = r.Errorf(path, "is %s, but must be %s", t.kind, byDefault.kind)
	}
	return t.value, err
}

func (r *reader) readExpression(node yaml.Node, path string) (term, error) {
	switch {
	case node.Kind != yaml.ScalarNode:
		return term{}, r.Errorf(path, "must be one expression: join conditions with `and`, and quote any that holds \": \"")
	case node.Style&yaml.TaggedStyle != 0 || node.Tag == "!":
		return term{}, r.Errorf(path, "YAML takes a leading ! for a tag: write `not`")
	case strings.TrimSpace(node.Value) == "":
		return term{}, r.Errorf(path, "has no value")
	}
	t, err := r.compiler.compile(node.Value)
	if unknown, ok := errors.AsType[unknownName](err); ok {
		return t, fmt.Errorf("line %d: %s: %w", r.lineOf(unknown.name, &node), path, err)
	} else if err != nil {
		return t, r.Errorf(path, "%w", err)
	}
	return t, nil
}

// textFrom returns the file from where a node begins.
func (r *reader) textFrom(node *yaml.Node) string {
	text := r.text
	for range node.Line - 1 {
		_, text, _ = strings.Cut(text, "\n")
	}
	column := 0
	for offset := range text {
		if column++; column == node.Column {
			return text[offset:]
		}
	}
	return ""
}

// lineOf finds a name in an expression that may run over several lines.
func (r *reader) lineOf(name string, node *yaml.Node) int {
	text := r.textFrom(node)
	if at := regexp.MustCompile(`(?:^|[^\w.])(` + regexp.QuoteMeta(name) + `)(?:$|[^\w.])`).FindStringSubmatchIndex(text); at != nil {
		return node.Line + strings.Count(text[:at[2]], "\n")
	}
	return node.Line
}

func isSet(option *bool) bool { return option != nil && *option }
