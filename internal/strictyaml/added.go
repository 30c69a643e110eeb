package strictyaml

import (
	"reflect"
	"slices"

	"go.yaml.in/yaml/v4"
)

// OmitAdded removes from an encoded struct the fields that were added since
// older was encoded, if they have their defaults. The node then decodes to the
// same value as before, and is spelt as it would have been then. It reports whether it removed any.
func OmitAdded(node, older *yaml.Node, defaults any) bool {
	return omitAdded(content(node), content(older), reflect.ValueOf(defaults))
}

func omitAdded(node, older *yaml.Node, defaults reflect.Value) (removed bool) {
	switch kind := defaults.Kind(); {
	case node.Kind != older.Kind || len(node.Content) == 0 || readsItself(defaults.Type()):
	case kind == reflect.Pointer && defaults.IsNil():
		return omitAdded(node, older, reflect.Zero(defaults.Type().Elem()))
	case kind == reflect.Pointer:
		return omitAdded(node, older, defaults.Elem())
	case kind == reflect.Slice && len(older.Content) > 0: // each element is decoded into a zero value
		for _, element := range node.Content {
			removed = omitAdded(element, older.Content[0], reflect.Zero(defaults.Type().Elem())) || removed
		}
	case kind == reflect.Struct && node.Kind == yaml.MappingNode:
		var kept []*yaml.Node
		for pair := range slices.Chunk(node.Content, 2) {
			switch field, before := Field(defaults, pair[0].Value), Lookup(older, pair[0].Value); {
			case !field.IsValid():
			case before != nil:
				removed = omitAdded(pair[1], before, field) || removed
			case holds(pair[1], field):
				removed = true
				continue
			}
			kept = append(kept, pair...)
		}
		node.Content = kept
	}
	return removed
}

// holds reports whether a node is an encoding of the value.
func holds(node *yaml.Node, value reflect.Value) bool {
	var got, want any
	encoded, err := encode(value)
	return err == nil && node.Load(&got) == nil && encoded.Load(&want) == nil && reflect.DeepEqual(got, want)
}

// Lookup returns the value of a key in a mapping, or nil.
func Lookup(mapping *yaml.Node, key string) *yaml.Node {
	if mapping = content(mapping); mapping.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}
