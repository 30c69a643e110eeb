package store

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// Program identifies the code that plays the trials.
type Program struct {
	// Version is pacrl's.
	Version string `json:"version"`
	// Build is part of each trial's key, so that an edited agent's trials are
	// played again. It is the main module's version where that pins every line of
	// code, and so is the same on any platform; otherwise a hash of the executable.
	Build string `json:"build"`
}

// ThisProgram identifies the running program.
func ThisProgram() (Program, error) { return identifyOnce() }

var identifyOnce = sync.OnceValues(identifyProgram)

func identifyProgram() (Program, error) {
	if info, ok := debug.ReadBuildInfo(); ok && !slices.ContainsFunc(modules(info), unpinned) {
		return Program{Version(), info.Path + "@" + info.Main.Version}, nil
	}
	executable, err := os.Executable()
	if err != nil {
		return Program{}, fmt.Errorf("identifying this program: %w", err)
	}
	hash, err := HashFile(executable)
	return Program{Version(), fmt.Sprintf("sha256:%.16s", hash)}, err
}

// Version returns the version of pacrl in the running program, as manifests
// name it. It is "(devel)" if the build recorded none.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range modules(info) {
			if m.Path == "github.com/pacrl/pacrl" && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}

func modules(info *debug.BuildInfo) []*debug.Module {
	return append(slices.Clone(info.Deps), &info.Main)
}

func unpinned(m *debug.Module) bool {
	return m.Replace != nil || !strings.HasPrefix(m.Version, "v") || strings.HasSuffix(m.Version, "+dirty")
}
