package checkpoints

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMessageOverTheLimitIsRefusedUnread(t *testing.T) {
	const fiveBytes = 256 - 5
	header := []byte{fiveBytes, 1, 0, 0, 0, 0} // 4 GiB follow
	source := bytes.NewReader(append(header, make([]byte, 1<<20)...))
	require.EqualError(t, NewDecoder(source).Decode(new(int)), "the checkpoint is over the limit of 4 GiB")
	assert.Greater(t, source.Len(), 1<<20-1<<13, "at most a buffer was read")
}

func TestTheLimitIsOnAllMessagesTogether(t *testing.T) {
	var stream bytes.Buffer
	encoder := gob.NewEncoder(&stream)
	for _, size := range []int{3, 200, 70_000} {
		require.NoError(t, encoder.Encode(make([]byte, size)))
	}
	read := func(limit int) ([]byte, error) {
		return io.ReadAll(&limiter{source: bufio.NewReader(bytes.NewReader(stream.Bytes())), left: uint64(limit)})
	}
	data, err := read(stream.Len())
	require.NoError(t, err)
	assert.Equal(t, stream.Bytes(), data)
	data, err = read(stream.Len() - 1)
	require.ErrorIs(t, err, errTooLarge)
	assert.Less(t, len(data), 300)
}
