package strictyaml

import (
	"cmp"
	"encoding"
	"iter"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v4"
)

type textReader = encoding.TextUnmarshaler

func readsItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	_, readsYAML := pointer.MethodByName("UnmarshalYAML")
	return readsYAML || pointer.Implements(reflect.TypeFor[textReader]())
}

// fields yields a struct's fields by their YAML keys.
func fields(structure reflect.Value) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for field, value := range structure.Fields() {
			key, flags, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			switch {
			case strings.Contains(flags, "inline") && value.Kind() == reflect.Struct:
				for key, inner := range fields(value) {
					if !yield(key, inner) {
						return
					}
				}
			case !field.IsExported() || key == "-" || value.Kind() == reflect.Func:
			case !yield(cmp.Or(key, strings.ToLower(field.Name)), value):
				return
			}
		}
	}
}

func keys(structure reflect.Value) (names []string) {
	for key := range fields(structure) {
		names = append(names, key)
	}
	return names
}

// Field returns the struct's field with that YAML key, or the zero Value.
func Field(structure reflect.Value, key string) reflect.Value {
	for name, value := range fields(structure) {
		if name == key {
			return value
		}
	}
	return reflect.Value{}
}

// Encode returns a value in flow style with every field spelt out, omitempty
// or not, so that decoding it gives the same value whatever the defaults are.
func Encode(value any) (*yaml.Node, error) { return encode(reflect.Indirect(reflect.ValueOf(value))) }

func encode(value reflect.Value) (*yaml.Node, error) {
	node := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	if kind := value.Kind(); (kind == reflect.Slice || kind == reflect.Map) && value.IsNil() {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Value: "null"}, nil
	}
	if value.Kind() != reflect.Struct || readsItself(value.Type()) {
		err := node.Encode(value.Interface())
		if node.Kind != yaml.ScalarNode {
			node.Style = yaml.FlowStyle
		}
		return node, err
	}
	for key, field := range fields(value) {
		encoded, err := encode(field)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, encoded)
	}
	return node, nil
}

// Text returns a node as YAML on one line.
func Text(node *yaml.Node) (string, error) {
	text, err := yaml.Dump(node, yaml.WithLineWidth(-1))
	return strings.TrimSpace(string(text)), err
}
