// Package escape keeps names from configs plain text wherever they are written.
package escape

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"
)

// Line makes text safe to print on one line: line breaks, terminal escapes and
// marks that reverse the direction of writing become spaces.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			return ' '
		}
		return r
	}, text)
}

// Brief returns the first line of a message. If that announces a quotation, such
// as a traceback, it adds the last line, which is where the exception stands.
func Brief(message string) string {
	first, rest, _ := strings.Cut(message, "\n")
	if strings.HasSuffix(first, ":") && rest != "" {
		first += " " + strings.TrimSpace(rest[strings.LastIndexByte(rest, '\n')+1:])
	}
	return Line(fmt.Sprintf("%.800s", first))
}

// CSV puts an apostrophe before text that a spreadsheet would run as a formula.
// Text that starts with an apostrophe gets one too, so that a reader gets any
// text back by dropping one leading apostrophe. Quoting is left to encoding/csv.
func CSV(text string) string {
	if start := strings.TrimSpace(text); start != "" && strings.ContainsAny(start[:1], "=+-@'") {
		return "'" + text
	}
	return text
}

// FileName returns a short part of a file name that is safe on any system.
// A name of lower-case letters, digits and inner hyphens stays as it is. Any
// other gains a hash, so that names stay distinct even where case is ignored.
// The result has no underscore, which is therefore free to join parts.
func FileName(name string) string {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	plain := strings.Join(words, "-")
	if plain == name && name != "" && len(name) <= longest {
		return name
	}
	hash := sha256.Sum256([]byte(name))
	return strings.TrimPrefix(fmt.Sprintf("%.*s-%x", longest, plain, hash[:4]), "-")
}

// Markdown makes text literal in a paragraph, a heading or a table's cell.
func Markdown(text string) string {
	var out strings.Builder
	for _, r := range Line(text) {
		if strings.ContainsRune("\\`*_[]<>|&~#$!@", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	// Bare addresses would become links.
	return strings.NewReplacer("://", `\://`, "www.", `www\.`).Replace(out.String())
}

// LaTeX makes text literal in LaTeX's text mode.
func LaTeX(text string) string {
	var out strings.Builder
	for _, r := range Line(text) {
		switch r {
		case '&', '%', '$', '#', '_', '{', '}':
			out.WriteString(`\` + string(r))
		case '-', '\'', ',':
			if strings.HasSuffix(out.String(), string(r)) {
				out.WriteString("{}") // two would join into a dash or a quotation mark
			}
			out.WriteRune(r)
		case '[', ']', '*', '`':
			// Braces stop ligatures, and a row's \\ from taking an argument.
			out.WriteString("{" + string(r) + "}")
		case '\\':
			out.WriteString(`\textbackslash{}`)
		case '~':
			out.WriteString(`\textasciitilde{}`)
		case '^':
			out.WriteString(`\textasciicircum{}`)
		case '<':
			out.WriteString(`\textless{}`)
		case '>':
			out.WriteString(`\textgreater{}`)
		case '|':
			out.WriteString(`\textbar{}`)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
