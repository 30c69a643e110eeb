package tfevents

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// TensorBoard itself reads the records in python/tests/test_tensorboard.py.
func TestUpToKeepsWholeRecordsUpToAStep(t *testing.T) {
	now, scalars := time.Now(), []Scalar{{"loss", 0.5}}
	header := Header(now)
	first := Append(bytes.Clone(header), now, 0, scalars)
	second := Append(bytes.Clone(first), now, 300, scalars)

	check := func(file []byte, step int, want []byte, wantLast int) {
		t.Helper()
		kept, last := UpTo(file, step)
		assert.Equal(t, want, kept)
		assert.Equal(t, wantLast, last)
	}
	check(nil, 5, nil, -1)
	check(header, 5, header, -1)
	check(second, 299, first, 0)
	check(second, 300, second, 300)
	for i := len(first); i < len(second); i++ {
		check(second[:i], 300, first, 0)
		damaged := bytes.Clone(second)
		damaged[i] ^= 0x80
		check(damaged, 300, first, 0)
	}
}
