package pacbot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/coder/websocket"
)

// ErrNoServer is wrapped by the error of [Play] when it cannot reach the server, at first or again.
var ErrNoServer = errors.New("no PacBot server")

const (
	// silence is how long a connection may bring nothing. The server sends even in a pause.
	silence = 5 * time.Second
	// redialEvery is the time between attempts to connect again.
	redialEvery = 200 * time.Millisecond
	// backlog is how many frames wait for a slow agent before the server has to drop some.
	backlog = 1024
	// maxMessageBytes is the most that is read of one message. It is far more than a frame, so that the error can give a wrong size.
	maxMessageBytes = 32 << 10
)

// connection reads in a goroutine of its own, because the server waits for nobody.
type connection struct {
	socket *websocket.Conn
	// messages is closed when the connection ends, and cause then says why.
	messages chan []byte
	cause    error
	stop     context.CancelFunc
}

// dial connects, and waits for the first message.
func dial(ctx context.Context, server string) (*connection, error) {
	opening, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	socket, _, err := websocket.Dial(opening, server, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		return nil, plainCause(opening, err)
	}
	socket.SetReadLimit(maxMessageBytes)
	c := &connection{socket: socket, messages: make(chan []byte, backlog)}
	if err := c.read(ctx); err != nil {
		_ = socket.CloseNow()
		return nil, err
	}
	ctx, c.stop = context.WithCancel(ctx)
	go func() {
		defer close(c.messages)
		for c.cause == nil {
			c.cause = c.read(ctx)
		}
	}()
	return c, nil
}

func (c *connection) read(ctx context.Context) error {
	reading, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	_, message, err := c.socket.Read(reading)
	switch {
	case errors.Is(err, websocket.ErrMessageTooBig):
		return fmt.Errorf("%w: over %d kB. Is this a Pacbot-2 server?", ErrFrameSize, maxMessageBytes>>10)
	case err != nil:
		return plainCause(reading, err)
	}
	select {
	case c.messages <- message:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// plainCause shortens an error of the WebSocket library to what a user can act on.
func plainCause(ctx context.Context, err error) error {
	network, isNetwork := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("it sent nothing for %v", silence)
	case errors.Is(err, io.EOF) || websocket.CloseStatus(err) == websocket.StatusNormalClosure:
		return errors.New("the server hung up")
	case isNetwork:
		return network
	}
	return err
}

// redial tries to connect for as long as patience lasts.
func redial(ctx context.Context, server string, patience time.Duration) (*connection, error) {
	for deadline := time.Now().Add(patience); ; {
		select {
		case <-time.After(redialEvery):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if c, err := dial(ctx, server); err == nil || time.Now().After(deadline) {
			return c, err
		}
	}
}

// send gives no error: the reader finds a broken connection, and the frames show a lost command.
func (c *connection) send(ctx context.Context, command byte) {
	ctx, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	_ = c.socket.Write(ctx, websocket.MessageBinary, []byte{command})
}

func (c *connection) close() {
	c.stop()
	_ = c.socket.CloseNow()
}
