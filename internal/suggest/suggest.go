// Package suggest words the error for a name that is not in a list.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const longestCompared = 100

// Nearest returns the valid word that is most like the given one, or "" if there is none.
func Nearest(word string, valid []string) string {
	word = strings.ToLower(word[:min(len(word), longestCompared)])
	nearest, least := "", 0
	for _, candidate := range valid {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); nearest == "" || d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}

// Unknown returns the error for a word that is no valid thing of its kind. It
// guesses only at a likely slip, since a far-fetched guess misleads.
func Unknown(kind, word string, valid []string) error {
	if len(valid) == 0 {
		return fmt.Errorf("unknown %s %q: there are none", kind, word)
	}
	guess := ""
	if meant, ok := Meant(word, valid); ok {
		guess = fmt.Sprintf(": did you mean %q?", meant)
	}
	return fmt.Errorf("unknown %s %q%s (valid: %s)", kind, word, guess, strings.Join(valid, ", "))
}

// Meant returns the valid word that the given one likely stands for: it is a
// few slips away from that word, or one of the two begins the other.
func Meant(word string, valid []string) (meant string, ok bool) {
	const shortestPrefix = 3
	word = strings.ToLower(word[:min(len(word), longestCompared)])
	likely := slices.DeleteFunc(slices.Clone(valid), func(candidate string) bool {
		candidate = strings.ToLower(candidate)
		shorter := min(len(word), len(candidate))
		if shorter >= shortestPrefix && word[:shorter] == candidate[:shorter] {
			return false
		}
		return levenshtein.ComputeDistance(word, candidate) > (shorter+2)/3
	})
	return Nearest(word, likely), len(likely) > 0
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
