package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRandomSearchCoversItsSpans(t *testing.T) {
	s := Sweep{Samples: new(400), Random: map[string]Span{
		"even":  {Min: new(0.0), Max: new(10.0)},
		"log":   {Min: new(0.0001), Max: new(1.0), Log: true},
		"whole": {Min: new(1.0), Max: new(4.0), Integer: true},
		"word":  {Values: []any{"a", "b"}},
	}}
	settings := s.settings(1)
	var belowFive, belowHundredth int
	counts := map[any]int{}
	for _, setting := range settings {
		assert.InDelta(t, 5, setting["even"], 5)
		if setting["even"].(float64) < 5 {
			belowFive++
		}
		if setting["log"].(float64) < 0.01 {
			belowHundredth++
		}
		counts[setting["whole"]]++
		counts[setting["word"]]++
	}
	assert.InDelta(t, 200, belowFive, 35)
	assert.InDelta(t, 200, belowHundredth, 35)
	assert.InDeltaMapValues(t, map[any]int{int64(1): 100, int64(2): 100, int64(3): 100, int64(4): 100, "a": 200, "b": 200}, counts, 35)

	s.Samples = new(10)
	assert.Equal(t, settings[:10], s.settings(1), "more samples add to those of fewer")
}
