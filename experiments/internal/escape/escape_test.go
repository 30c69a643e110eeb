package escape_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

func TestLine(t *testing.T) {
	assert.Equal(t, "a b [0m c 吃\ufffd", escape.Line("a\nb\x1b[0m\u202ec\u2028吃\xff"))
}

func TestCSV(t *testing.T) {
	for _, text := range []string{"=1+1", "+1", "-1", "@x", "\t=1", " =1", "'quoted"} {
		assert.Equal(t, "'"+text, escape.CSV(text))
	}
	for _, text := range []string{"", " ", "linear-q", "é"} {
		assert.Equal(t, text, escape.CSV(text))
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	assert.Equal(t, "linear-q", escape.FileName("linear-q"))
	long := strings.Repeat("x", 300)
	seen := map[string]bool{}
	for _, name := range []string{"", ".", "..", "a/b", "a-b", "a_b", "A-B", "-rf", "吃", "豆", long, long + "y"} {
		file := escape.FileName(name)
		assert.Regexp(t, `^[a-z0-9][a-z0-9-]{0,49}$`, file)
		assert.False(t, seen[file], file)
		seen[file] = true
	}
}

func TestMarkdown(t *testing.T) {
	assert.Equal(t, `\<b\> a\|b \\ \[x\](http\://y) www\.z`, escape.Markdown("<b>\na|b \\ [x](http://y) www.z"))
}

func TestLaTeX(t *testing.T) {
	assert.Equal(t, `\textbackslash{}x\{\} 5\% a\_b a-b-{}-c {[}1{]}`, escape.LaTeX(`\x{} 5% a_b a-b--c [1]`))
}
