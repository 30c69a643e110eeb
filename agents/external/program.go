package external

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	// maxReply bounds a line from the program, in bytes.
	maxReply = 64 << 10
	// closingTime is how long a program has to exit once its input has ended.
	closingTime = 2 * time.Second
)

// timeLimit is how long a reply may take, and the option that says so.
type timeLimit struct {
	option  string
	seconds float64
}

func (l timeLimit) duration() time.Duration { return time.Duration(l.seconds * float64(time.Second)) }

// program is a running command.
type program struct {
	cmd           *exec.Cmd
	stdin, stdout io.Closer
	requests      *json.Encoder
	replies       *bufio.Reader
	exited        chan struct{}
	stderr        tail // may be read once exited is closed
}

func launch(options Options) (*program, error) {
	p := &program{
		cmd:    exec.Command(options.Command[0], options.Command[1:]...),
		exited: make(chan struct{}),
	}
	p.cmd.Env = append(os.Environ(), "PYTHONUNBUFFERED=1") // a forgotten flush would look like a hang
	p.cmd.WaitDelay = closingTime / 10
	if p.cmd.Stderr = &p.stderr; options.ShowStderr {
		p.cmd.Stderr = io.MultiWriter(&p.stderr, os.Stderr)
	}
	if err := p.start(); err != nil {
		return nil, fmt.Errorf("cannot be started: %w", err)
	}
	releaseGuard := guardGroup(p.cmd.Process)
	go func() {
		_ = p.cmd.Wait()         // ProcessState tells the rest
		killGroup(p.cmd.Process) // its children would keep the pipes open
		releaseGuard()
		close(p.exited)
	}()
	return p, nil
}

func (p *program) start() error {
	// With StdoutPipe, Wait would drop the reply of a program that then exits.
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirs.Close()
	p.cmd.Stdout = theirs
	ownGroup(p.cmd)
	stdin, err := p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return errors.Join(err, stdout.Close())
	}
	p.stdin, p.requests = stdin, json.NewEncoder(stdin)
	p.stdout, p.replies = stdout, bufio.NewReaderSize(stdout, maxReply)
	return nil
}

// exchange sends a message and returns the reply, which is valid until the next exchange.
func (p *program) exchange(ctx context.Context, message any, limit timeLimit) ([]byte, error) {
	if extra, _ := p.replies.Peek(p.replies.Buffered()); len(extra) > 0 {
		return nil, fmt.Errorf("wrote %.200q unasked: reply with one line, and print notes to standard error", extra)
	}
	limited, cancel := context.WithTimeout(ctx, limit.duration())
	defer cancel()
	spare := context.AfterFunc(limited, func() { p.stop(0) })
	var reply []byte
	err := p.requests.Encode(message)
	if err == nil {
		reply, err = p.replies.ReadSlice('\n')
	}
	switch inTime := spare(); {
	case !inTime && ctx.Err() != nil:
		return nil, fmt.Errorf("was stopped: %w", context.Cause(ctx))
	case !inTime:
		return nil, fmt.Errorf("gave no reply in %v (its %s): does it end each line and flush its output?", limit.duration(), limit.option)
	case errors.Is(err, bufio.ErrBufferFull):
		return nil, fmt.Errorf("wrote a line longer than the limit of %d kB", maxReply>>10)
	case err != nil:
		p.stop(closingTime)
		return nil, fmt.Errorf("ended without a reply (%v)", p.cmd.ProcessState)
	}
	return bytes.TrimSpace(bytes.TrimPrefix(reply, []byte("\ufeff"))), nil
}

// stop ends the program's input, and kills it unless it exits within the grace.
// It may be called again, and from any goroutine.
func (p *program) stop(grace time.Duration) {
	_ = p.stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(grace):
		_ = p.cmd.Process.Kill()
		<-p.exited
	}
	_ = p.stdout.Close()
}
