// Package reference gives tests the third-party reference data, which may not
// be shipped with the project.
package reference

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a file in the folder named by PACRL_REFERENCE.
// It skips the test when that variable is unset.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("PACRL_REFERENCE")
	if folder == "" {
		tb.Skip("needs the reference data: set PACRL_REFERENCE to its folder")
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}

// Read returns the text of the file at [Path].
func Read(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}
