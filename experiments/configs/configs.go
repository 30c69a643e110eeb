// Package configs holds the built-in experiments. Each is an ordinary config,
// and a good start for one of your own.
package configs

import (
	"embed"
	"io/fs"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/internal/suggest"
)

//go:embed *.yaml
var files embed.FS

// Names returns the names of the built-in experiments in alphabetical order.
func Names() []string {
	names, _ := fs.Glob(files, "*.yaml") // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}

// Text returns the config of a built-in experiment.
func Text(name string) ([]byte, error) {
	text, err := files.ReadFile(name + ".yaml")
	if err != nil {
		return nil, suggest.Unknown("experiment", name, Names())
	}
	return text, nil
}

// Description returns what a built-in experiment's config says of itself.
func Description(name string) (string, error) {
	text, err := Text(name)
	if err != nil {
		return "", err
	}
	var config struct{ Description string }
	err = yaml.Unmarshal(text, &config)
	return strings.TrimSpace(config.Description), err
}
