package strictyaml

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/mergekey"
)

// merger replaces each "<<" of a document with the pairs that it stands for. The
// library chooses them, and they stay nodes, so they keep their lines.
type merger struct {
	open   map[*yaml.Node]bool // the nodes around the current one
	values int
}

// mergeAll works in the order of the text, so an anchor is merged before its aliases use it.
func (m *merger) mergeAll(node *yaml.Node) error {
	if m.open[node.Alias] {
		return fmt.Errorf("line %d: *%s is used inside itself", node.Line, node.Value)
	}
	m.open[node] = true
	defer delete(m.open, node)
	for _, child := range node.Content {
		if err := m.mergeAll(child); err != nil {
			return err
		}
	}
	if node.Kind != yaml.MappingNode {
		return nil
	}
	return m.merge(node)
}

func (m *merger) merge(mapping *yaml.Node) error {
	var own, sources []*yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].ShortTag() == "!!merge" {
			sources = slices.Concat(elements(content(pair[1])), sources) // a second "<<" wins over the first
		} else {
			own = append(own, pair...)
		}
	}
	mapping.Content = own
	if len(sources) == 0 {
		return nil
	}
	for i, source := range sources {
		if sources[i] = content(source); sources[i].Kind != yaml.MappingNode {
			return fmt.Errorf("line %d: `<<` merges `key: value` pairs, but found %s", source.Line, found(sources[i]))
		}
		if m.values += 1 + len(sources[i].Content); m.values > maxValues {
			return fmt.Errorf("line %d: the file merges more than %d values", source.Line, maxValues)
		}
	}
	merged, err := new(mergekey.Plugin).MergeMappings(yaml.MergeKeyInput{
		Target: mapping, Sources: sources, Key: func(key *yaml.Node) (any, error) { return content(key).Value, nil },
	})
	if err == nil {
		mapping.Content = merged.Content
	}
	return err
}
