// Package checkpoints decodes the gob streams that hold a training's state, up to a size limit.
package checkpoints

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
)

// MaxBytes is the size of the largest checkpoint that is read.
const MaxBytes = 4 << 30

var errTooLarge = fmt.Errorf("the checkpoint is over the limit of %d GiB", MaxBytes>>30)

// Decoder reads the values of one checkpoint.
type Decoder struct{ gob *gob.Decoder }

// NewDecoder returns a decoder of what a [gob.Encoder] wrote.
func NewDecoder(r io.Reader) Decoder {
	return Decoder{gob.NewDecoder(&limiter{source: bufio.NewReader(r), left: MaxBytes})}
}

// Decode reads the next value. Its error says whether the checkpoint is too large or damaged.
func (d Decoder) Decode(value any) error {
	err := d.gob.Decode(value)
	if err == nil || errors.Is(err, errTooLarge) {
		return err
	}
	return fmt.Errorf("the checkpoint is damaged: %w", err)
}

// CheckFormat refuses a checkpoint of another format.
func CheckFormat(format, want int) error {
	if format != want {
		return fmt.Errorf("the checkpoint has format %d, and this version reads format %d", format, want)
	}
	return nil
}

// limiter passes on a gob stream, in which each message begins with its length. It refuses a message that
// would pass the limit by that length alone. Behind an [io.LimitReader], gob would first fill the memory up to the limit.
type limiter struct {
	source *bufio.Reader
	// left is what later messages may take, and unread is what remains of the current one.
	left, unread uint64
}

func (l *limiter) Read(p []byte) (int, error) {
	if l.unread == 0 {
		prefix, length, err := l.peekLength()
		if err != nil {
			return 0, err
		}
		if length > l.left || prefix > l.left-length {
			return 0, errTooLarge
		}
		l.unread = prefix + length
		l.left -= l.unread
	}
	n, err := l.source.Read(p[:min(uint64(len(p)), l.unread)])
	l.unread -= uint64(n)
	return n, err
}

// peekLength returns the next message's length, and the bytes that spell it. Gob writes a number
// below 128 as one byte, and any other as its negated count of bytes and then those, highest first.
func (l *limiter) peekLength() (prefix, length uint64, err error) {
	data, err := l.source.Peek(1)
	if err != nil {
		return 0, 0, err
	}
	if data[0] < 128 {
		return 1, uint64(data[0]), nil
	}
	if data, err = l.source.Peek(1 + int(-data[0])); err != nil {
		return 0, 0, err
	}
	for _, b := range data[1:] {
		length = length<<8 | uint64(b)
	}
	return uint64(len(data)), length, nil
}
