package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// python is a running rounds.py, with the package and the program of this source tree.
type python struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	folder   string
}

func startPython(interpreter string) (_ *python, err error) {
	if exec.Command(interpreter, "-c", "import gymnasium").Run() != nil {
		return nil, fmt.Errorf("%s cannot import Gymnasium: name another with -python", interpreter)
	}
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return nil, fmt.Errorf("finding the source: %w", err)
	}
	root, p := strings.TrimSpace(string(module)), new(python)
	if p.folder, err = os.MkdirTemp("", "pacrl-shares"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			p.close()
		}
	}()
	if words, err := exec.Command("go", "build", "-C", root, "-o", p.folder, "./cmd/pacrl").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building pacrl: %w: %s", err, words)
	}
	p.process = exec.Command(interpreter, filepath.Join(root, "benchmarks", "shares", "rounds.py"))
	p.process.Env = append(os.Environ(), "PACRL="+filepath.Join(p.folder, "pacrl"), "PYTHONPATH="+filepath.Join(root, "python", "src"))
	p.process.Stderr = os.Stderr
	if p.requests, err = p.process.StdinPipe(); err != nil {
		return nil, err
	}
	replies, err := p.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.replies = bufio.NewReader(replies)
	return p, p.process.Start()
}

func (p *python) timer(rules, options string, wall bool) timer {
	return func(steps int) (took time.Duration, err error) {
		if _, err = fmt.Fprintf(p.requests, "[%q, %s, %d, %t]\n", rules, options, steps, wall); err == nil {
			_, err = fmt.Fscanln(p.replies, &took)
		}
		return took, err
	}
}

func (p *python) close() {
	if p == nil {
		return
	}
	if p.requests != nil {
		_ = p.requests.Close()
		_ = p.process.Wait() // it has reported any fault itself
	}
	_ = os.RemoveAll(p.folder)
}
