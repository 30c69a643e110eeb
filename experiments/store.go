package experiments

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The store keeps each finished trial in trials/KEY/RUN.games: a line of
// numbers for each game, then its [footer] as a line of JSON. A learner's trial
// also has RUN.agent, and RUN.checkpoint while it is unfinished.
const (
	storeFormat = 1
	storeFolder = "trials"

	gamesFile      = ".games"
	agentFile      = ".agent"
	checkpointFile = ".checkpoint"
)

// store is the results folder that holds the trials.
type store string

func (s store) path(t trial, extension string) string {
	return filepath.Join(string(s), storeFolder, t.key, strconv.Itoa(t.run)+extension)
}

// storeError is a fault of the disk. It ends the experiment, where a fault of
// an agent fails only its trial.
type storeError struct{ error }

func (e storeError) Unwrap() error { return e.error }

// footer is what a trial has to say besides its games.
type footer struct {
	Format int `json:"format"`
	Games  int `json:"games"`
	// Checksum of the games shows a file that a power cut damaged, so none needs to be synced.
	Checksum uint32        `json:"checksum"`
	Failure  string        `json:"failure,omitempty"`
	Curve    []learn.Point `json:"curve,omitempty"`
	// Agent is the hash of the trained agent's file.
	Agent string `json:"agent,omitempty"`
	// Thinking is the time that a sample of the moves took.
	TimedMoves int           `json:"timed_moves"`
	Thinking   time.Duration `json:"thinking_ns"`
}

// trialWriter streams a trial to disk. It has a lock because a hung agent may
// wake up after its trial was closed.
type trialWriter struct {
	mutex  sync.Mutex
	draft  *draft
	footer footer
	closed bool
}

func (w *trialWriter) update(change func(*footer)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.footer)
}

func (w *trialWriter) add(game *report.Episode) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.closed {
		return os.ErrClosed
	}
	line := appendNumbers(w.draft.AvailableBuffer(), ' ', game.Score, int(outcomeOf(game)), game.Steps, game.Ticks, game.Lives)
	for _, death := range game.Deaths {
		line = appendNumbers(line, ' ', death.Maze, int(death.Cell), death.Ghost)
	}
	line[len(line)-1] = '\n'
	w.footer.Games++
	w.footer.Checksum = crc32.Update(w.footer.Checksum, crc32.IEEETable, line)
	if _, err := w.draft.Write(line); err != nil {
		return storeError{err}
	}
	return nil
}

func (w *trialWriter) publish(target string, failure error) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.closed, w.footer.Format = true, storeFormat
	if failure != nil {
		w.footer.Failure = fmt.Sprintf("%.500s", failure)
	}
	if err := json.NewEncoder(w.draft).Encode(w.footer); err != nil {
		return err
	}
	return w.draft.publish(target)
}

func appendNumbers(line []byte, separator byte, numbers ...int) []byte {
	for _, number := range numbers {
		line = append(strconv.AppendInt(line, int64(number), 10), separator)
	}
	return line
}

func outcomeOf(game *report.Episode) pacman.Outcome {
	switch {
	case game.Won:
		return pacman.Won
	case game.TimedOut:
		return pacman.TimedOut
	}
	return pacman.Lost
}

// finished returns the footer of a trial that is stored whole.
func (s store) finished(t trial) (footer, bool) {
	end, err := s.read(t, nil)
	if err == nil && end.Agent != "" {
		hash, err := hashFile(s.path(t, agentFile))
		return end, err == nil && hash == end.Agent
	}
	return end, err == nil
}

// episode returns a stored game, or nil.
func (s store) episode(t trial, number int) (found *report.Episode) {
	_, err := s.read(t, func(game *report.Episode) error {
		if game.Episode == number {
			found = new(*game)
			found.Deaths = slices.Clone(game.Deaths)
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return found
}

// read shows each game of a stored trial to visit, unless that is nil.
func (s store) read(t trial, visit func(*report.Episode) error) (footer, error) {
	const longestLine = 256 << 20 // a footer with every evaluation and weight
	file, err := os.Open(s.path(t, gamesFile))
	if err != nil {
		return footer{}, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, longestLine)
	var checksum uint32
	game, newline := report.Episode{Run: t.run}, []byte{'\n'}
	for ; lines.Scan() && !bytes.HasPrefix(lines.Bytes(), []byte("{")); game.Episode++ {
		checksum = crc32.Update(crc32.Update(checksum, crc32.IEEETable, lines.Bytes()), crc32.IEEETable, newline)
		if visit == nil {
			continue
		}
		if err := parseGame(lines.Bytes(), &game); err != nil {
			return footer{}, fmt.Errorf("%s is damaged: %w", file.Name(), err)
		}
		if err := visit(&game); err != nil {
			return footer{}, err
		}
	}
	var end footer
	switch err := errors.Join(lines.Err(), json.Unmarshal(lines.Bytes(), &end)); {
	case end.Format > storeFormat:
		return end, fmt.Errorf("%s has format %d, and this version reads format %d", file.Name(), end.Format, storeFormat)
	case err != nil, end.Checksum != checksum, end.Games != game.Episode, end.Failure == "" && end.Games != t.episodes:
		return end, fmt.Errorf("%s is damaged", file.Name())
	}
	return end, nil
}

func parseGame(line []byte, game *report.Episode) error {
	numbers := make([]int, 0, 32)
	for word := range bytes.SplitSeq(line, []byte{' '}) {
		number, err := strconv.Atoi(string(word))
		if err != nil {
			return err
		}
		numbers = append(numbers, number)
	}
	if len(numbers) < 5 || (len(numbers)-5)%3 != 0 {
		return io.ErrUnexpectedEOF
	}
	game.Score, game.Steps, game.Ticks, game.Lives = numbers[0], numbers[2], numbers[3], numbers[4]
	game.Won, game.TimedOut = numbers[1] == int(pacman.Won), numbers[1] == int(pacman.TimedOut)
	game.Deaths = game.Deaths[:0]
	for death := numbers[5:]; len(death) > 0; death = death[3:] {
		game.Deaths = append(game.Deaths, report.Death{Maze: death[0], Cell: mazes.Cell(death[1]), Ghost: death[2]})
	}
	return nil
}
