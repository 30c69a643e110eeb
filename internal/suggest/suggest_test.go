package suggest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyALikelySlipGetsAGuess(t *testing.T) {
	valid := []string{"seed", "alpha", "max_states", "value-iteration", "astar", "lp"}
	for word, want := range map[string]string{
		"sede": "seed", "ALHPA": "alpha", "maxstates": "max_states", "value": "value-iteration", "alpha.yaml": "alpha", "a*star": "astar",
		"ip": "lp", "sight": "", "learning_rate": "", "2": "", "": "",
	} {
		meant, ok := Meant(word, valid)
		assert.Equal(t, want, meant, word)
		assert.Equal(t, want != "", ok, word)
	}
	assert.EqualError(t, Unknown("key", "sight", valid[:2]), `unknown key "sight" (valid: seed, alpha)`)
	assert.EqualError(t, Unknown("key", "sed", valid[:2]), `unknown key "sed": did you mean "seed"? (valid: seed, alpha)`)
}
