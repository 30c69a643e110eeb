package mazes

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed builtin/*.lay
var builtins embed.FS

// Names returns the names of the built-in mazes.
func Names() []string {
	return []string{"arcade", "classic", "drools", "medium", "pacbot2", "small", "tiny"}
}

// Builtin returns the built-in maze with one of the [Names].
func Builtin(name string) (*Maze, error) { return builtin(name, ReadOptions{}) }

func builtin(name string, options ReadOptions) (*Maze, error) {
	text, err := builtins.ReadFile("builtin/" + name + ".lay")
	if err != nil {
		return nil, fmt.Errorf("no built-in maze is named %q: use %s", name, strings.Join(Names(), ", "))
	}
	return parse(name, string(text), options)
}

// Load returns the built-in maze of that name, or else reads the file at that
// path as [Parse] does. Write ./tiny for a file named like a built-in maze.
func Load(nameOrPath string) (*Maze, error) { return Legend(nil).Load(nameOrPath) }

// Load is [Load] with the legend applied to a file. Built-in mazes ignore it.
func (l Legend) Load(nameOrPath string) (*Maze, error) {
	return ReadOptions{Legend: l}.Load(nameOrPath)
}

// Load is [Load] with the options applied. Built-in mazes take only the Start.
func (o ReadOptions) Load(nameOrPath string) (*Maze, error) {
	if err := o.Legend.Validate(); err != nil {
		return nil, err
	}
	if slices.Contains(Names(), nameOrPath) {
		return builtin(nameOrPath, ReadOptions{Start: o.Start})
	}
	text, err := readFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("maze %q is not built in (%s) and its %w",
			nameOrPath, strings.Join(Names(), ", "), fs.ErrNotExist)
	}
	if err != nil {
		return nil, err
	}
	name := filepath.Base(nameOrPath)
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" {
		name = stem
	}
	m, err := parse(name, string(text), o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	return m, nil
}

// readFile reads just enough of a huge file for the parser to refuse it.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxBytes+1))
}
