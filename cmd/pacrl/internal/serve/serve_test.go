package serve

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/batch"
)

// converse sends requests, each a kind and a body, and returns the replies in that form.
func converse(t *testing.T, requests ...string) (replies []string) {
	t.Helper()
	var input, output bytes.Buffer
	for _, request := range requests {
		input.Write(binary.NativeEndian.AppendUint32([]byte(request[:1]), uint32(len(request)-1)))
		input.WriteString(request[1:])
	}
	require.NoError(t, Serve(&input, &output))
	require.Equal(t, "pacrl serve 1\n", string(output.Next(len(greeting))))
	for output.Len() > 0 {
		kind := string(output.Next(1))
		replies = append(replies, kind+string(output.Next(int(binary.NativeEndian.Uint32(output.Next(4))))))
	}
	require.Len(t, replies, len(requests))
	return replies
}

func seeds(numbers ...uint64) string {
	data, _ := binary.Append([]byte("R"), binary.NativeEndian, numbers)
	return string(data)
}

func masked(mask string, numbers ...uint64) string { return "M" + seeds(numbers...)[1:] + mask }

// states returns each game's state after some requests.
func states(t *testing.T, requests ...string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(converse(t, append(requests, "G")...)[len(requests)][1:]), "\n")
}

func take[T any](t *testing.T, r io.Reader, count int) []T {
	t.Helper()
	numbers := make([]T, count)
	require.NoError(t, binary.Read(r, binary.NativeEndian, numbers))
	return numbers
}

const duel = `O{"mazes": ["%%%%%%\n%.P G%\n%%%%%%"], "rules": "berkeley", "games": 3}`

func TestRepliesAreLaidOutAsDocumented(t *testing.T) {
	replies := converse(t, duel, seeds(1, 2, 3), "S\x03\x01\x04", "S\x04\x04\x03")
	assert.Contains(t, replies[0], `O{"shape":[27],"low":-1,"high":1,"labels":["x","y",`)

	request := openRequest{Options: batch.DefaultOptions()}
	require.NoError(t, decode([]byte(duel[1:]), &request))
	env, err := request.env()
	require.NoError(t, err)
	games, err := batch.New(env, request.Options)
	require.NoError(t, err)
	want, observations := games.NewOutput(), make([]float32, 3*27)
	require.NoError(t, games.Reset([]uint64{1, 2, 3}, want))
	for n, step := range []struct {
		moves []mazes.Move
		ended []int
	}{{}, {[]mazes.Move{3, 1, 4}, []int{0, 1}}, {[]mazes.Move{4, 4, 3}, []int{2}}} {
		if step.moves != nil {
			require.NoError(t, games.Step(step.moves, want))
		}
		r := strings.NewReader(replies[n+1][1:])
		counts := take[uint32](t, r, 2)
		require.Len(t, step.ended, int(counts[1]))
		assert.Equal(t, want.Rewards, take[float64](t, r, 3))
		assert.Equal(t, want.Scores, take[int64](t, r, 3))
		indices, values := take[uint32](t, r, int(counts[0])), take[float32](t, r, int(counts[0]))
		for k, i := range indices {
			assert.NotEqual(t, observations[i], values[k])
			observations[i] = values[k]
		}
		assert.Equal(t, want.Observations, observations)
		for _, i := range step.ended {
			assert.Equal(t, want.FinalObservations[27*i:][:27], take[float32](t, r, 27))
		}
		assert.Equal(t, want.Masks, take[bool](t, r, 3*5))
		for _, i := range step.ended {
			assert.Equal(t, want.FinalMasks[5*i:][:5], take[bool](t, r, 5))
		}
		assert.Equal(t, rawBytes(want.Outcomes), take[byte](t, r, 3))
		assert.Zero(t, r.Len())
	}
}

func TestRepliesHideWhatIsOutOfSight(t *testing.T) {
	// The ghost roams a room of its own, and differently for each seed.
	const maze = `%%%%%%%\n%P....%\n%%%%%%%\n%     %\n%  G  %\n%     %\n%%%%%%%`
	for _, layout := range []string{"vector", "planes"} {
		for sight, hidden := range map[string]bool{"corridor": true, "1": true, "full": false} {
			play := func(seed uint64) []string {
				open := fmt.Sprintf(`O{"mazes": ["%s"], "rules": "berkeley", "games": 1, "max_steps": 3, "sight": %q, "observation": %q}`, maze, sight, layout)
				return converse(t, open, seeds(seed), "S\x01", "S\x01", `P{"view": "pacman"}`, "S\x04", "S\x01")
			}
			assert.Equal(t, hidden, assert.ObjectsAreEqual(play(1), play(2)), "%s, %s sight", layout, sight)
		}
	}
}

func TestAMaskedResetKeepsContinuesOrSeeds(t *testing.T) {
	const stop = "S\x04\x04\x04"
	want := []string{states(t, duel, stop)[0], states(t, duel, "R")[1], states(t, duel, seeds(7, 8, 9))[2]}
	assert.Equal(t, want, states(t, duel, stop, masked("\x00\x01\x02", 7, 8, 9)))
}

func TestStatesAreThoseOfTheGoAPI(t *testing.T) {
	env, err := (&openRequest{Mazes: []string{"classic"}}).env()
	require.NoError(t, err)
	const open = `O{"games": 1}`
	got := states(t, open, seeds(5), "S\x01")[0]
	state, err := env.Load([]byte(got))
	require.NoError(t, err)
	want, _ := env.Step(env.Reset(5), mazes.East)
	assert.Equal(t, want, state)

	saved, err := env.Save(want)
	require.NoError(t, err)
	assert.Equal(t, got, states(t, open, "L["+string(saved)+"]")[0])
}

func TestPictures(t *testing.T) {
	replies := converse(t, duel, "S\x04\x04\x04", `P{"game": 2, "text": true}`, `P{"cell_size": 4}`)
	assert.Equal(t, "P%%%%%%\n%.PG %\n%%%%%%\n", replies[2])
	r := strings.NewReader(replies[3][1:])
	assert.Equal(t, []uint32{12, 24}, take[uint32](t, r, 2))
	assert.Equal(t, 12*24*3, r.Len())
}

func TestARefusedRequestChangesNothing(t *testing.T) {
	assert.Equal(t, []string{"Eno game is open"}, converse(t, "S\x00"))
	want := converse(t, duel, "S\x04\x04\x04")[1]
	moved := states(t, duel, "S\x04\x04\x04")[0]
	for request, cause := range map[string]string{
		`O{"mazes": ["nowhere"]}`:       `maze "nowhere" is not built in`,
		`O{"mazes": []}`:                "there are 0 mazes",
		`O{"mazes": ["%%%\n%P%\n%%%"]}`: "pellet",
		`O{"rules": "berkley"}`:         `did you mean "berkeley"`,
		`O{"rules": {"lifes": 3}}`:      `unknown key "lifes"`,
		`O{"sight": "far"}`:             `"far" is not a sight`,
		`O{"games": "many"}`:            "Egames must be a whole number, not this string",
		`O{"max_steps": -1}`:            "max steps is -1",
		`O{"shaping": {"deaths": 1}}`:   `unknown key "deaths"`,
		`O{`:                            "unexpected EOF",
		"R123":                          "a seed takes 8 bytes",
		seeds(1):                        "1 seeds for 3 games",
		"S\x00":                         "1 moves for 3 games",
		"S\x01\x01\x09":                 "game 2: action 9",
		"M123":                          "takes 27 bytes",
		masked("\x02\x01\x03", 1, 2, 3): "the mask has 3",
		"L[null]":                       "1 states for 3 games",
		"L[null, null, {}]":             "game 2: saved state",
		"L[" + moved + ", null, {}]":    "game 2: saved state",
		`P{"game": 3}`:                  "no game 3",
		`P{"view": "all"}`:              `unknown view "all"`,
		`P{"cell_size": 0}`:             "cell",
	} {
		replies := converse(t, duel, request, "S\x04\x04\x04")
		assert.Equal(t, byte(kindError), replies[1][0], request)
		assert.Contains(t, replies[1], cause)
		assert.Equal(t, want, replies[2], request)
	}
}

func TestBrokenInputEndsTheServer(t *testing.T) {
	for input, cause := range map[string]string{
		"hello there\n":     `"hello" is not the start of a message`,
		"S\x01":             "unexpected EOF",
		"S\x01\x00\x00\x01": "unexpected EOF",
		"O\xff\xff\xff\xff": "more than the limit of 64 MiB",
	} {
		assert.ErrorContains(t, Serve(strings.NewReader(input), io.Discard), cause)
	}
}
