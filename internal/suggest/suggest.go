// Package suggest words the error for a name that is not in a list.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the valid word that is most like the given one, or "" if there is none.
func Nearest(word string, valid []string) string {
	const longestCompared = 100
	word = strings.ToLower(word[:min(len(word), longestCompared)])
	nearest, least := "", 0
	for _, candidate := range valid {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); nearest == "" || d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}

// Unknown returns the error for a word that is no valid thing of its kind.
func Unknown(kind, word string, valid []string) error {
	if len(valid) == 0 {
		return fmt.Errorf("unknown %s %q: there are none", kind, word)
	}
	return fmt.Errorf("unknown %s %q: did you mean %q? (valid: %s)", kind, word, Nearest(word, valid), strings.Join(valid, ", "))
}

// OneOf returns the error of [Unknown], unless the word is among the valid ones.
func OneOf[T ~string](kind string, word T, valid ...T) error {
	if slices.Contains(valid, word) {
		return nil
	}
	words := make([]string, len(valid))
	for i, known := range valid {
		words[i] = string(known)
	}
	return Unknown(kind, string(word), words)
}
