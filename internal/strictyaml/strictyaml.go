// Package strictyaml reads YAML into structs, and words each mistake with its line,
// its key and the nearest valid word.
package strictyaml

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/internal/suggest"
)

// maxValues stops aliases from blowing a small file up.
const maxValues = 1_000_000

// Decoder fills in Go values and remembers the line of each. Values are named
// by paths such as "agents[1].params.depth". The zero Decoder is ready to use.
type Decoder struct {
	// Shorthand names, for a struct type, the key that a bare word stands for.
	Shorthand map[reflect.Type]string
	// Lists names, for a struct type, the Go field that takes a list in place of the struct.
	Lists map[reflect.Type]string
	// Advice says, for a struct type, where a key that it lacks may belong.
	Advice map[reflect.Type]string

	lines  map[string]int
	values int
}

// Decode fills in what target points to. Fields that the node does not mention
// keep their values. A field of type yaml.Node or [Fragment] takes its node as it is.
func (d *Decoder) Decode(node *yaml.Node, target any, path string) error {
	if d.lines == nil {
		d.lines = map[string]int{}
	}
	return d.decode(node, reflect.ValueOf(target).Elem(), path)
}

// Errorf returns an error about the value at a path. It names the line of the
// value, or else of the nearest thing around it that was written down.
func (d *Decoder) Errorf(path, format string, args ...any) error {
	path = strings.TrimPrefix(path, ".")
	err := fmt.Errorf(format, args...)
	if path != "" {
		err = fmt.Errorf("%s: %w", path, err)
	}
	for at := path; at != ""; at = at[:max(0, strings.LastIndexAny(at, ".["))] {
		if line := d.lines[at]; line > 0 {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
	return err
}

func (d *Decoder) decode(node *yaml.Node, target reflect.Value, path string) error {
	if d.values++; d.values > maxValues {
		return d.Errorf(path, "the file holds more than %d values", maxValues)
	}
	if d.lines[path] == 0 {
		d.lines[path] = node.Line
	}
	node = content(node)
	switch kind := target.Kind(); {
	case target.Type() == reflect.TypeFor[yaml.Node]():
		target.Set(reflect.ValueOf(*node))
		return nil
	case target.Type() == reflect.TypeFor[Fragment]():
		target.Set(reflect.ValueOf(Fragment{*node}))
		return nil
	case isNull(node):
		return d.null(target, path)
	case kind == reflect.Pointer:
		if target.IsNil() {
			target.Set(reflect.New(target.Type().Elem()))
		}
		return d.decode(node, target.Elem(), path)
	case readsItself(target.Type()):
		return d.custom(node, target, path)
	case kind == reflect.Struct:
		return d.structure(node, target, path)
	case kind == reflect.Map && target.Type().Key().Kind() == reflect.String:
		return d.mapping(node, target, path)
	case kind == reflect.Slice:
		return d.list(node, target, path)
	default:
		return d.scalar(node, target, path)
	}
}

func (d *Decoder) null(target reflect.Value, path string) error {
	switch target.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		target.SetZero()
	case reflect.Struct: // an empty block changes nothing
	default:
		return d.Errorf(path, "has no value, but must be %s", wanted(target.Type()))
	}
	return nil
}

func (d *Decoder) custom(node *yaml.Node, target reflect.Value, path string) error {
	var err error
	if reader, ok := target.Addr().Interface().(textReader); ok && node.Kind == yaml.ScalarNode {
		err = reader.UnmarshalText([]byte(node.Value))
	} else {
		err = node.Load(target.Addr().Interface(), yaml.WithKnownFields())
	}
	if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
		return d.Errorf(path, "%s", fault.Message)
	} else if err != nil {
		return d.Errorf(path, "%w", err)
	}
	return nil
}

func (d *Decoder) structure(node *yaml.Node, target reflect.Value, path string) error {
	if key, ok := d.Shorthand[target.Type()]; ok && node.Kind == yaml.ScalarNode {
		return d.decode(node, Field(target, key), Join(path, key))
	}
	if name, ok := d.Lists[target.Type()]; ok && node.Kind == yaml.SequenceNode {
		return d.list(node, target.FieldByName(name), path)
	}
	return d.eachPair(node, path, func(key string, value *yaml.Node) error {
		field := Field(target, key)
		if !field.IsValid() {
			return d.Errorf(Join(path, key), "%w", d.unknownKey(key, target))
		}
		return d.decode(value, field, Join(path, key))
	})
}

func (d *Decoder) unknownKey(key string, target reflect.Value) error {
	err := suggest.Unknown("key", key, keys(target))
	if _, isSlip := suggest.Meant(key, keys(target)); !isSlip && d.Advice[target.Type()] != "" {
		return fmt.Errorf("%w; %s", err, d.Advice[target.Type()])
	}
	return err
}

func (d *Decoder) mapping(node *yaml.Node, target reflect.Value, path string) error {
	target.Set(reflect.MakeMap(target.Type()))
	return d.eachPair(node, path, func(key string, value *yaml.Node) error {
		element := reflect.New(target.Type().Elem()).Elem()
		err := d.decode(value, element, Join(path, key))
		target.SetMapIndex(reflect.ValueOf(key).Convert(target.Type().Key()), element)
		return err
	})
}

// eachPair visits the keys of a mapping, and refuses one that is given twice.
func (d *Decoder) eachPair(node *yaml.Node, path string, visit func(key string, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return d.Errorf(path, "expected `key: value` pairs, but found %s", found(node))
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := content(pair[0]).Value
		if pair[0].Line > 0 {
			d.lines[Join(path, key)] = pair[0].Line
		}
		if line, twice := seen[key]; twice {
			return d.Errorf(Join(path, key), "is already given on line %d", line)
		}
		seen[key] = pair[0].Line
		if err := visit(key, pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) list(node *yaml.Node, target reflect.Value, path string) error {
	nodes := elements(node)
	target.Set(reflect.MakeSlice(target.Type(), len(nodes), len(nodes)))
	for i, element := range nodes {
		if err := d.decode(element, target.Index(i), Index(path, i)); err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) scalar(node *yaml.Node, target reflect.Value, path string) error {
	if target.Kind() == reflect.String && node.Kind == yaml.ScalarNode {
		target.SetString(node.Value)
		return nil
	}
	whole := target.CanInt() || target.CanUint()
	var number float64
	isNumber := node.Kind == yaml.ScalarNode && target.Kind() != reflect.Bool && node.Load(&number) == nil
	switch {
	case isNumber && (math.IsNaN(number) || math.IsInf(number, 0)):
		return d.Errorf(path, "is %s, but must be a finite number", node.Value)
	case isNumber && len(node.Value) > 1 && node.Value[0] == '0' && strings.Trim(node.Value, "0123456789") == "":
		return d.Errorf(path, "%s could be decimal or octal: leave out the leading zero", node.Value)
	case whole && isNumber && math.Abs(number) >= 1<<63 && node.ShortTag() != "!!int":
		return d.Errorf(path, "%s is too large", node.Value)
	case whole && (number != math.Trunc(number) || target.CanUint() && number < 0), node.Load(target.Addr().Interface()) != nil:
		return d.Errorf(path, "is %s, but must be %s", found(node), wanted(target.Type()))
	}
	return nil
}

// Join returns the path of a key within a path.
func Join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

// Index returns the path of a list's element.
func Index(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }

// content looks through documents and aliases.
func content(node *yaml.Node) *yaml.Node {
	switch {
	case node.Kind == yaml.DocumentNode && len(node.Content) == 1:
		return content(node.Content[0])
	case node.Kind == yaml.AliasNode:
		return node.Alias
	}
	return node
}

// elements lets a single value stand for a list of one.
func elements(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

func isNull(node *yaml.Node) bool {
	return node.Kind == 0 || node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}

func found(node *yaml.Node) string {
	switch {
	case node.Kind == yaml.MappingNode:
		return "a mapping"
	case node.Kind == yaml.SequenceNode:
		return "a list"
	case node.ShortTag() == "!!str":
		return fmt.Sprintf("the text %.60q", node.Value)
	}
	return fmt.Sprintf("%.60s", node.Value)
}

func wanted(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case readsItself(t), t.Kind() == reflect.String:
		return "text"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case zero.CanInt():
		return "a whole number"
	case zero.CanUint():
		return "a whole number, 0 or more"
	case zero.CanFloat():
		return "a number"
	}
	return "a " + t.String()
}
