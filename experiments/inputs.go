package experiments

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const inputsFolder = "files"

// inputs are the files that a config names. Each gets a stored name,
// files/HASH/NAME, under which the results folder keeps a copy. The resolved
// config uses the stored names, so what a file holds is part of a trial's key.
type inputs struct {
	base string // the folder that the config's paths are relative to
	// sealed inputs belong to a results folder, which may name only its own copies.
	sealed  bool
	sources map[string]string // from stored name to path
}

func newInputs(base string) *inputs { return &inputs{base: base, sources: map[string]string{}} }

// add takes in a file as the config names it, and returns its stored name.
func (in *inputs) add(name string) (string, error) {
	if in.sealed && (!filepath.IsLocal(name) || !strings.HasPrefix(path.Clean(name), inputsFolder+"/")) {
		return "", fmt.Errorf("the results folder has no copy of %s", name)
	}
	source := in.locate(name)
	stored, err := storedName(source)
	if err != nil {
		return "", err
	}
	if in.sealed && stored != name {
		return "", fmt.Errorf("%s has changed since the experiment was run", source)
	}
	in.sources[stored] = source
	return stored, nil
}

// addOnce is add for an option, which may be empty or a stored name already.
func (in *inputs) addOnce(name string) (string, error) {
	if _, known := in.sources[name]; known || name == "" {
		return name, nil
	}
	return in.add(name)
}

// locate returns where a path of the config points.
func (in *inputs) locate(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(in.base, name)
}

// copyInto gives a results folder its copies, and returns inputs that read them.
func (in *inputs) copyInto(dir string) (*inputs, error) {
	copies := newInputs(dir)
	for stored, source := range in.sources {
		target := copies.locate(stored)
		copies.sources[stored] = target
		if name, err := storedName(target); err == nil && name == stored {
			continue
		}
		if err := copyFile(dir, source, target); err != nil {
			return nil, err
		}
		if name, err := storedName(target); err != nil || name != stored {
			return nil, fmt.Errorf("%s has changed since the config was read", source)
		}
	}
	return copies, nil
}

func storedName(source string) (string, error) {
	hash, err := hashFile(source)
	return fmt.Sprintf("%s/%.16s/%s", inputsFolder, hash, filepath.Base(source)), err
}

func hashFile(source string) (string, error) {
	if info, err := os.Stat(source); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file", source)
	}
	file, err := os.Open(source)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

func readLimited(source string, limit int) ([]byte, error) {
	file, err := os.Open(source)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", source, limit>>20)
	}
	return data, err
}
