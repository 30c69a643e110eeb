package config

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/mazes"
)

// A trial's key hashes the options as the manifest spells them. So that an
// added option moves no key, it stays out of an older folder's manifest while
// it has its default. That default must therefore play as before.

// FromManifest reads the config of a results folder, with no more options spelt out than the manifest has.
func FromManifest(names *Catalogue, folder store.Folder, m store.Manifest) (*Experiment, error) {
	l := newLoader(names, m.Name, folder.InputsBase())
	l.inputs.fromFolder, l.mazeTexts, l.newBuiltins = true, m.Mazes, m.NewBuiltins
	e, err := l.load(m.Config)
	if err != nil {
		return nil, fmt.Errorf("the config in %s: %w", folder.Path(store.ManifestFile), err)
	}
	return e, nil
}

// Manifest returns the running program's manifest for the experiment, with every option spelt out.
func (e *Experiment) Manifest() (store.Manifest, error) {
	config, err := PlainJSON(e.File)
	if err != nil {
		return store.Manifest{}, fmt.Errorf("storing the config: %w", err)
	}
	m, err := store.NewManifest(e.File.Name, config, e.mazeTexts)
	m.NewBuiltins = e.newBuiltins
	return m, err
}

// OmitAddedOptions leaves out of a manifest the options that an older one does
// not know and that have their defaults. It reports whether there were any.
func OmitAddedOptions(names *Catalogue, m *store.Manifest, older []store.Manifest) (omitted bool, err error) {
	if len(older) == 0 {
		return false, nil
	}
	root, err := strictyaml.Parse(m.Config)
	if err != nil {
		return false, err
	}
	blocks := optionBlocks(names, root, "agent")
	for _, old := range older {
		oldRoot, err := strictyaml.Parse(old.Config)
		if err != nil {
			continue // a damaged config has no trials to keep
		}
		for _, before := range optionBlocks(names, oldRoot, "agent") {
			for _, now := range blocks {
				omitted = now.of == before.of && strictyaml.OmitAdded(now.node, before.node, now.defaults) || omitted
			}
		}
	}
	if omitted {
		m.Config, err = PlainJSON(root)
	}
	return omitted, err
}

// optionBlock is a place where a resolved config spells out a struct of options.
type optionBlock struct {
	of       string
	node     *yaml.Node
	defaults any
}

// optionBlocks finds every `params`, `belief`, `generate` and `shaping`, however deep.
// what is "team" within `teams`, and "agent" elsewhere.
func optionBlocks(names *Catalogue, node *yaml.Node, what string) (blocks []optionBlock) {
	if node.Kind != yaml.MappingNode {
		for _, child := range node.Content {
			blocks = append(blocks, optionBlocks(names, child, what)...)
		}
		return blocks
	}
	for pair := range slices.Chunk(node.Content, 2) {
		switch key, value := pair[0].Value, pair[1]; key {
		case "params":
			kinds := names.Kinds()
			if what == "team" {
				kinds = names.Teams()
			}
			if agent := strictyaml.Lookup(node, "agent"); agent != nil {
				if kind, err := findKind(what, agent.Value, kinds); err == nil {
					blocks = append(blocks, optionBlock{what + " " + kind.Name, value, kind.Options()})
				}
			}
		case "belief":
			blocks = append(blocks, optionBlock{key, value, belief.DefaultOptions()})
		case "generate":
			blocks = append(blocks, optionBlock{key, value, mazes.DefaultGenerateOptions()})
		case "shaping":
			blocks = append(blocks, optionBlock{key, value, defaultShaping()})
		case "sweep": // its keys are an agent's options, which may have any name
		case "teams":
			blocks = append(blocks, optionBlocks(names, value, "team")...)
		default:
			blocks = append(blocks, optionBlocks(names, value, what)...)
		}
	}
	return blocks
}

// spellOut encodes options. For a results folder, stored is the manifest's block
// of them, and options that it lacks are left out if they have their defaults.
func (l *loader) spellOut(options, defaults any, stored *yaml.Node) (*yaml.Node, error) {
	node, err := strictyaml.Encode(options)
	if err == nil && l.inputs.fromFolder {
		strictyaml.OmitAdded(node, stored, defaults)
	}
	return node, err
}

// checkOrigin keeps a user's agent or ghost from being taken for a later
// built-in one of the same name, or the other way round. what is "agent", "team" or "ghost".
func (l *loader) checkOrigin(what, name string, isNewBuiltin bool) error {
	entry := what + " " + name
	switch listed := slices.Contains(l.newBuiltins, entry); {
	case listed == isNewBuiltin:
	case l.inputs.fromFolder:
		return fmt.Errorf("this program's %s %q is not the one that played: open the folder with the program that made it", what, name)
	default:
		l.newBuiltins = append(l.newBuiltins, entry)
	}
	return nil
}
