package experiments

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// program identifies the code that plays the trials.
type program struct {
	// Version is pacrl's.
	Version string `json:"version"`
	// Build is part of each trial's key, so that an edited agent never passes for
	// its old self. It is the main module's version where that pins every line of
	// code, and so is the same on any platform; otherwise a hash of the executable.
	Build string `json:"build"`
}

// thisProgram reads the executable only once.
var thisProgram = sync.OnceValues(identifyProgram)

func identifyProgram() (program, error) {
	const module = "github.com/pacrl/pacrl"
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		modules := append(slices.Clone(info.Deps), &info.Main)
		if i := slices.IndexFunc(modules, func(m *debug.Module) bool { return m.Path == module && m.Version != "" }); i >= 0 {
			version = modules[i].Version
		}
		if !slices.ContainsFunc(modules, unpinned) {
			return program{version, info.Path + "@" + info.Main.Version}, nil
		}
	}
	executable, err := os.Executable()
	if err != nil {
		return program{}, fmt.Errorf("identifying this program: %w", err)
	}
	hash, err := hashFile(executable)
	return program{version, fmt.Sprintf("sha256:%.16s", hash)}, err
}

func unpinned(m *debug.Module) bool {
	return m.Replace != nil || !strings.HasPrefix(m.Version, "v") || strings.HasSuffix(m.Version, "+dirty")
}
