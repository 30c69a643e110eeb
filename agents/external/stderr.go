package external

import (
	"fmt"
	"strings"
	"unicode"
)

// tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(data []byte) (int, error) {
	const kept = 64 << 10
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(data), nil
}

// String returns the start of each of the last lines, safe to print. A traceback ends with its exception.
func (t *tail) String() string {
	const mostLines, longestLine = 20, 240
	printable := strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || r == '\n' || r == '\r' {
			return r
		}
		return ' '
	}, string(t.text))
	lines := strings.FieldsFunc(strings.TrimSpace(printable), func(r rune) bool { return r == '\n' || r == '\r' })
	lines = lines[max(0, len(lines)-mostLines):]
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.*s", longestLine, line)
	}
	return strings.Join(lines, "\n")
}
