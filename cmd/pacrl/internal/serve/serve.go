// Package serve lets another process drive a batch of games over a pair of
// streams. It is the Go half of the Python package; docs/python.md describes
// the protocol.
package serve

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// greeting ends in the version of the protocol. Clients compare all of it, so
// adding a kind of request or a key must not change it.
const greeting = "pacrl serve 1\n"

// A reply has the kind of its request, or kindError.
const (
	kindOpen  = 'O'
	kindError = 'E'
)

// handlers answer the kinds of request that need an open batch.
var handlers = map[byte]func(*session, []byte) ([][]byte, error){
	'R': (*session).reset,
	'M': (*session).resetMasked,
	'S': (*session).step,
	'P': (*session).picture,
	'G': (*session).getStates,
	'L': (*session).loadStates,
	'A': (*session).agentMoves,
	'T': (*session).openTurns,
	'U': (*session).takeTurn,
	'V': (*session).observeTurn,
}

const (
	headerSize = 5
	maxRequest = 64 << 20
)

// Serve answers requests until its input ends. A request that cannot be met
// gets an error as its reply and changes nothing. Serve itself fails only if a
// stream breaks, or the input is not this protocol.
func Serve(input io.Reader, output io.Writer) error {
	requests, replies := bufio.NewReader(input), bufio.NewWriterSize(output, 32<<10)
	_, _ = replies.WriteString(greeting) // Flush reports any fault in writing
	var s session
	defer s.close()
	for {
		if err := replies.Flush(); err != nil {
			return fmt.Errorf("writing a reply: %w", err)
		}
		kind, request, err := readRequest(requests)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading a request: %w", err)
		}
		reply, err := s.answer(kind, request)
		if err != nil {
			kind, reply = kindError, [][]byte{[]byte(err.Error())}
		}
		writeReply(replies, kind, reply)
	}
}

// readRequest returns io.EOF only between messages.
func readRequest(r io.Reader) (kind byte, body []byte, err error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return 0, nil, err
	}
	if kind = header[0]; kind != kindOpen && handlers[kind] == nil {
		return 0, nil, fmt.Errorf("%q is not the start of a message", header[:])
	}
	length := binary.NativeEndian.Uint32(header[1:])
	if length > maxRequest {
		return 0, nil, fmt.Errorf("%d bytes are more than the limit of %d MiB", length, maxRequest>>20)
	}
	body = make([]byte, length)
	if _, err = io.ReadFull(r, body); errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return kind, body, err
}

func writeReply(w *bufio.Writer, kind byte, parts [][]byte) {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	_, _ = w.Write(binary.NativeEndian.AppendUint32(append(w.AvailableBuffer(), kind), uint32(length)))
	for _, part := range parts {
		_, _ = w.Write(part)
	}
}
