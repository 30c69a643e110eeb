package strictyaml

import "go.yaml.in/yaml/v4"

// Fragment is a part of a document that is decoded later, once its type is
// known. Unlike a bare node, it can be written from many goroutines at once.
type Fragment struct{ yaml.Node }

// IsZero tells the encoder to leave out a fragment that was never set.
func (f Fragment) IsZero() bool { return f.Node.IsZero() }

// MarshalYAML returns a copy, because the encoder changes the nodes that it is given.
func (f Fragment) MarshalYAML() (any, error) { return clone(f.Node), nil }

func clone(node yaml.Node) *yaml.Node {
	children := make([]*yaml.Node, len(node.Content))
	for i, child := range node.Content {
		children[i] = clone(*child)
	}
	node.Content = children
	return &node
}
