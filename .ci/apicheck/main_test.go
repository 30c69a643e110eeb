package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// module writes a module with a package for each source, named by its key.
func module(t *testing.T, sources map[string]string) string {
	files := fstest.MapFS{"go.mod": {Data: []byte("module m\ngo 1.26\n")}}
	for name, source := range sources {
		files[name+"/"+name+".go"] = &fstest.MapFile{Data: []byte("package " + name + "\n" + source)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestBreaksAndMoves(t *testing.T) {
	const (
		kind    = "type Kind struct{ Name string }; func (Kind) Build(int) {}; type Agent interface{ Act() };"
		define  = "func Define(Kind) {};"
		aliases = `import "m/moved"; type Kind = moved.Kind; type Agent = moved.Agent;`
		user    = `import "m/a"; func Use(a.Kind) {}`
	)
	release := filepath.Join(t.TempDir(), "api.gz")
	if err := store(module(t, map[string]string{"a": kind + define, "b": user}), release); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ a, moved, want string }{
		"an addition":                {kind + define + "func New() {}", "", ""},
		"a move":                     {aliases + define, kind, ""},
		"a removed function":         {kind, "", "Define@a: removed"},
		"a variadic parameter":       {kind + "func Define(Kind, ...int) {}", "", "Define@a: changed"},
		"an interface method":        {strings.Replace(kind, "Act()", "Act(); Stop()", 1) + define, "", "Stop: added"},
		"a move that loses a field":  {aliases + define, strings.Replace(kind, "Name string", "", 1), "Name: removed"},
		"a move that alters methods": {aliases + define, strings.Replace(kind, "(int)", "(bool)", 1), "Build: changed"},
	} {
		err := check(module(t, map[string]string{"a": c.a, "b": user, "moved": c.moved}), release)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
