package strictyaml

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/internal/textfile"
)

// Parse reads one YAML or JSON document, and carries out its merges ("<<"). Empty text is an empty mapping.
func Parse(data []byte) (*yaml.Node, error) {
	text, err := textfile.Decode(string(data))
	if err != nil {
		return nil, err
	}
	if err := checkEncoding(text); err != nil {
		return nil, err
	}
	var documents []yaml.Node
	if err := yaml.Load([]byte(asYAML11(text)), &documents, yaml.WithAllDocuments()); err != nil {
		if fault, ok := errors.AsType[*yaml.LoadError](err); ok && fault.Mark.Line > 0 {
			return nil, fmt.Errorf("line %d: not valid YAML: %s%s", fault.Mark.Line, fault.Message, culprit(text, fault.Mark.Line))
		}
		return nil, fmt.Errorf("not valid YAML: %w", err)
	}
	documents = slices.DeleteFunc(documents, func(document yaml.Node) bool { return isNull(content(&document)) })
	switch len(documents) {
	case 0:
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	case 1:
		return &documents[0], (&merger{open: map[*yaml.Node]bool{}}).mergeAll(&documents[0])
	default:
		return nil, fmt.Errorf("line %d: a second document begins, but a file holds only one", documents[1].Line)
	}
}

// checkEncoding names the line of a byte that the library would refuse without one.
func checkEncoding(text string) error {
	forbidden := func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\r", r) }
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return fmt.Errorf("line %d: the file is not in UTF-8, at %.60q: save it as UTF-8", i+1, strings.TrimFunc(line, unicode.IsSpace))
		}
		if at := strings.IndexFunc(line, forbidden); at >= 0 {
			return fmt.Errorf("line %d: remove the control character %q", i+1, line[at])
		}
	}
	return nil
}

var (
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	version12  = regexp.MustCompile(`^((?:\s*[#%].*\n)*\s*%YAML[ \t]+)1\.2\b`)
)

// asYAML11 respells, line for line, the two parts of YAML 1.2 that the library
// refuses: its version, and JSON's strings with their surrogate pairs.
func asYAML11(text string) string {
	if !json.Valid([]byte(text)) {
		return version12.ReplaceAllString(text, "${1}1.1")
	}
	return jsonString.ReplaceAllStringFunc(text, func(quoted string) string {
		var value string
		_ = json.Unmarshal([]byte(quoted), &value) // it is valid
		return strconv.Quote(value)
	})
}

// culprit quotes the line of a syntax error. A no-break space, which text pasted
// from a page may hold, cannot be seen and often upsets only the line after it.
func culprit(text string, number int) string {
	lines := strings.Split(text, "\n")
	lines = lines[:min(number, len(lines))]
	for i := max(0, len(lines)-2); i < len(lines); i++ {
		if strings.Contains(lines[i], "\u00a0") {
			return fmt.Sprintf(" (line %d has a no-break space: %.60q)", i+1, lines[i])
		}
	}
	if last := lines[len(lines)-1]; strings.HasPrefix(strings.TrimLeft(last, " "), "\t") {
		return fmt.Sprintf(", in %.60q: indent with spaces, not tabs", last)
	}
	if last := strings.TrimSpace(lines[len(lines)-1]); last != "" {
		return fmt.Sprintf(", in %.60q", last)
	}
	return ""
}
