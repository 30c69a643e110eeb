package serve

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSharedMemoryHoldsTheResults(t *testing.T) {
	var shared, piped session
	ask := func(s *session, request string) [][]byte {
		reply, err := s.answer(request[0], []byte(request[1:]))
		require.NoError(t, err)
		return reply
	}
	ask(&shared, duel)
	ask(&piped, duel)
	var offer shareReply
	require.NoError(t, json.Unmarshal(ask(&shared, "H")[0], &offer))
	for _, request := range []string{seeds(1, 2, 3), "S\x03\x01\x04", "S\x04\x04\x03"} {
		assert.Empty(t, ask(&shared, request))
		ask(&piped, request)
		memory, err := os.ReadFile(offer.Path)
		require.NoError(t, err)
		out := piped.out
		for name, want := range map[string][]byte{
			"observations": rawBytes(out.Observations), "final_observations": rawBytes(out.FinalObservations),
			"masks": rawBytes(out.Masks), "final_masks": rawBytes(out.FinalMasks),
			"rewards": rawBytes(out.Rewards), "scores": rawBytes(out.Scores), "outcomes": rawBytes(out.Outcomes),
		} {
			assert.Equal(t, want, memory[offer.Offsets[name]:][:len(want)], name)
		}
	}
	_, err := shared.answer('H', nil)
	assert.ErrorContains(t, err, "already")

	ask(&shared, duel)
	assert.NotEmpty(t, ask(&shared, "R"), "a new batch replies in full")
	link, _ := os.Readlink(offer.Path)
	assert.NotContains(t, link, offer.Name, "the old memory is freed")
}
