package strictyaml

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

type pair struct{ X, Y int }

type settings struct {
	Name     string
	Discount int
	Inner    pair
	Legend   map[string]string
}

func read(text string) (got settings, err error) {
	node, err := Parse([]byte(text))
	if err != nil {
		return got, err
	}
	var file struct {
		Shared []Fragment
		Params settings
	}
	err = new(Decoder).Decode(node, &file, "")
	return file.Params, err
}

func TestMerges(t *testing.T) {
	const shared = "shared: [&a {discount: 2, inner: {x: 1}}, &b {discount: 9, name: b, inner: {y: 1}}, &c {<<: *b, discount: 5}, &d {discount: wrong}]\nparams: "
	for params, want := range map[string]settings{
		"{<<: [*a, *b]}":            {Name: "b", Discount: 2, Inner: pair{X: 1}},
		"{<<: [*c, *a]}":            {Name: "b", Discount: 5, Inner: pair{Y: 1}},
		"{inner: {y: 7}, <<: *a}":   {Discount: 2, Inner: pair{Y: 7}},
		"{<<: *a, <<: *b}":          {Name: "b", Discount: 9, Inner: pair{Y: 1}},
		"{<<: *d, discount: 3}":     {Discount: 3},
		"{legend: {<<: {~: wall}}}": {Legend: map[string]string{"~": "wall"}},
		`{legend: {"<<": wall}}`:    {Legend: map[string]string{"<<": "wall"}},
	} {
		got, err := read(shared + params)
		require.NoError(t, err, params)
		assert.Equal(t, want, got, params)
	}
}

func TestFilesAsProgramsSaveThem(t *testing.T) {
	const python = "{\n\t\"params\": {\"name\": \"\\ud83d\\udc7b caf\\u00e9 \\/ \\\\ud83d\"}\n}"
	const plain = "params: {name: 👻 café / \\ud83d}\n"
	for _, text := range []string{
		plain, python, "%YAML 1.2\n---\n" + plain, "# mine\r\n\r\n%YAML 1.2 # new\r\n---\r\n" + plain + "...\n", "%YAML 1.1\n---\n" + plain,
	} {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		for _, saved := range []string{text, "\ufeff" + text, utf16} {
			got, err := read(saved)
			require.NoError(t, err, "%q", saved)
			assert.Equal(t, `👻 café / \ud83d`, got.Name)
		}
	}
}

func TestRefusalsNameTheLine(t *testing.T) {
	var wide strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&wide, "k%d: 1, ", i)
	}
	for text, want := range map[string]string{
		"params:\n  name: x # caf\xe9\n": `^line 2: .*caf\\xe9.*save it as UTF-8$`,
		"p\x00a\x00":                     `^line 1: .*save it as UTF-8$`,
		"params:\n\tname: a":             `^line 2: .*not tabs$`,
		"params:\n\x1a":                  `^line 2: remove the control character`,
		"{\"params\": {\"name\": \"\\ud83d\\udc7b\",\n\"nam\": 1}}": `^line 2: params.nam`,
		"%YAML 1.2\n---\nparams: {nam: 1}":                          `^line 3: params.nam`,
		"%YAML 2.0\n---\nparams:":                                   `^line 1: .*incompatible`,
		"shared:\n- &a {nam: 1}\nparams: {<<: *a}":                  `^line 2: params.nam`,
		"params:\n  <<: {}\n  name: a\n  name: b":                   `^line 4: .*already given on line 3`,
		"params:\n  <<: 3":                                          "^line 2: `<<` merges",
		"params: &a\n  inner: {<<: *a}":                             `^line 2: \*a is used inside itself`,
		"shared:\n- &a [*a]":                                        `^line 2: \*a is used inside itself`,

		"shared: [&a {" + wide.String() + "}" + strings.Repeat(", {<<: *a}", 600) + "]": `merges more than`,
	} {
		_, err := read(text)
		require.Error(t, err, text)
		assert.Regexp(t, want, err.Error())
	}
}
