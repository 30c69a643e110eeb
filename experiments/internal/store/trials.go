package store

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
	"time"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// A finished trial is the file trials/KEY/RUN.games: a line of numbers for each
// game, its [Footer] as a line of JSON, and a line with the CRC-32 of all before
// it. Format 1 lacks that line, and has the CRC-32 of the games in its footer.
// A learner's trial also has RUN.agent and RUN.events, and RUN.checkpoint while it is unfinished.
const (
	trialFormat        = 2
	forfeitOutcome     = -1
	teamForfeitOutcome = -2

	gamesFile      = ".games"
	agentFile      = ".agent"
	checkpointFile = ".checkpoint"
)

// ID names a trial.
type ID struct {
	// Key is a hash of all that decides the trial but its Run.
	Key string
	Run int
	// Episodes is how many games it has unless it failed.
	Episodes int
}

func (id ID) file(extension string) string {
	return filepath.Join(trialsFolder, id.Key, strconv.Itoa(id.Run)+extension)
}

// AgentPath returns where a trial's trained agent is stored.
func (f Folder) AgentPath(id ID) string { return f.Path(id.file(agentFile)) }

// Game is how one test episode went.
type Game struct {
	Episode                    int
	Outcome                    pacman.Outcome
	Score, Steps, Ticks, Lives int
	Deaths                     []Death
	// Forfeit says that a fault ended the game: the agent's if it is lost, and the team's if it is won.
	Forfeit bool
}

// Death is where a life was lost, and to whom. Maze indexes the task's levels.
type Death struct {
	Maze  int
	Cell  mazes.Cell
	Ghost int
}

// Footer is what a trial has to say besides its games.
type Footer struct {
	Format  int    `json:"format"`
	Games   int    `json:"games"`
	Failure string `json:"failure,omitempty"`
	// Forfeit is why its first forfeit game ended.
	Forfeit string        `json:"forfeit,omitempty"`
	Curve   []learn.Point `json:"curve,omitempty"`
	// OnTraining sums up the trained agent's games on the training mazes of a set.
	OnTraining *Totals `json:"on_training,omitempty"`
	// Agent is the hash of the trained agent's file.
	Agent string `json:"agent,omitempty"`
	// Partner is the file of a team that learnt in this trial's self-play, for the team's own trial to take.
	Partner []byte `json:"partner,omitempty"`
	// Thinking is the time that a sample of the moves took.
	TimedMoves int           `json:"timed_moves"`
	Thinking   time.Duration `json:"thinking_ns"`
	// TeamThinking is the time that all of a driven team's ghosts took, over TeamSteps of Pac-Man's.
	TeamSteps    int           `json:"team_steps,omitempty"`
	TeamThinking time.Duration `json:"team_thinking_ns,omitempty"`
}

// Totals sum up some games.
type Totals struct {
	Games int   `json:"games"`
	Wins  int   `json:"wins"`
	Score int64 `json:"score"`
}

// Finished returns the footer of a trial that is stored whole.
func (f Folder) Finished(id ID) (Footer, bool) {
	end, err := f.ReadTrial(id, nil)
	if err == nil && end.Agent != "" {
		hash, err := HashFile(f.AgentPath(id))
		return end, err == nil && hash == end.Agent
	}
	return end, err == nil
}

// Game returns a stored game, or nil.
func (f Folder) Game(id ID, episode int) (found *Game) {
	_, err := f.ReadTrial(id, func(game *Game) error {
		if game.Episode == episode {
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

// ReadTrial shows each game of a stored trial to visit, unless that is nil. The game is valid only during the call.
func (f Folder) ReadTrial(id ID, visit func(*Game) error) (Footer, error) {
	const longestLine = 256 << 20 // a footer with every evaluation and weight
	file, err := os.Open(f.Path(id.file(gamesFile)))
	if err != nil {
		return Footer{}, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, longestLine)
	var game Game
	var sum checksum
	for ; lines.Scan() && !bytes.HasPrefix(lines.Bytes(), []byte("{")); game.Episode++ {
		if sum.addLine(lines.Bytes()); visit == nil {
			continue
		}
		if err := game.parse(lines.Bytes()); err != nil {
			return Footer{}, fmt.Errorf("%s is damaged: %w", file.Name(), err)
		}
		if err := visit(&game); err != nil {
			return Footer{}, err
		}
	}
	end, sound := readFooter(lines, sum)
	switch {
	case end.Format > trialFormat:
		return end, fmt.Errorf("%s has format %d, and this version reads up to format %d", file.Name(), end.Format, trialFormat)
	case !sound, end.Games != game.Episode, end.Failure == "" && end.Games != id.Episodes:
		return end, fmt.Errorf("%s is damaged", file.Name())
	}
	return end, nil
}

// readFooter reads the current line, and checks the file against its checksum. sum is that of the games.
func readFooter(lines *bufio.Scanner, sum checksum) (_ Footer, sound bool) {
	var end struct {
		Footer
		Checksum *checksum `json:"checksum"`
	}
	if errors.Join(lines.Err(), json.Unmarshal(lines.Bytes(), &end)) != nil {
		return end.Footer, false
	}
	if end.Format == 1 {
		return end.Footer, end.Checksum != nil && *end.Checksum == sum
	}
	sum.addLine(lines.Bytes())
	return end.Footer, lines.Scan() && lines.Text()+"\n" == sum.line()
}

// checksum is a running CRC-32. It shows a file that a power cut damaged, so none needs to be synced.
type checksum uint32

func (c *checksum) Write(data []byte) (int, error) {
	*c = checksum(crc32.Update(uint32(*c), crc32.IEEETable, data))
	return len(data), nil
}

func (c *checksum) addLine(line []byte) {
	_, _ = c.Write(line)
	_, _ = c.Write([]byte{'\n'})
}

func (c *checksum) line() string { return fmt.Sprintf("%08x\n", uint32(*c)) }

func (g *Game) appendLine(line []byte) []byte {
	outcome := int(g.Outcome)
	if g.Forfeit && g.Outcome == pacman.Won {
		outcome = teamForfeitOutcome
	} else if g.Forfeit {
		outcome = forfeitOutcome
	}
	line = AppendNumbers(line, ' ', g.Score, outcome, g.Steps, g.Ticks, g.Lives)
	for _, death := range g.Deaths {
		line = AppendNumbers(line, ' ', death.Maze, int(death.Cell), death.Ghost)
	}
	line[len(line)-1] = '\n'
	return line
}

func (g *Game) parse(line []byte) error {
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
	g.Score, g.Outcome, g.Steps, g.Ticks, g.Lives = numbers[0], pacman.Outcome(numbers[1]), numbers[2], numbers[3], numbers[4]
	switch g.Forfeit = numbers[1] < 0; numbers[1] {
	case forfeitOutcome:
		g.Outcome = pacman.Lost
	case teamForfeitOutcome:
		g.Outcome = pacman.Won
	}
	g.Deaths = g.Deaths[:0]
	for death := numbers[5:]; len(death) > 0; death = death[3:] {
		g.Deaths = append(g.Deaths, Death{Maze: death[0], Cell: mazes.Cell(death[1]), Ghost: death[2]})
	}
	return nil
}

// AppendNumbers appends each number and the separator after it.
func AppendNumbers(line []byte, separator byte, numbers ...int) []byte {
	for _, number := range numbers {
		line = append(strconv.AppendInt(line, int64(number), 10), separator)
	}
	return line
}

// Import copies a trial from another folder, unless this one has it already or
// both have it as failed. It reports whether it did.
func (f Folder) Import(id ID, from Folder, theirs ID) (bool, error) {
	offered, ok := from.Finished(theirs)
	if own, stored := f.Finished(id); !ok || stored && (own.Failure == "" || offered.Failure != "") {
		return false, nil
	}
	if events := from.Events(theirs); len(events) > 0 {
		if err := f.WriteBytes(id.file(eventsFile), events); err != nil {
			return false, err
		}
	}
	if offered.Agent != "" {
		if err := f.Copy(from.AgentPath(theirs), id.file(agentFile)); err != nil {
			return false, err
		}
	}
	err := f.Copy(from.Path(theirs.file(gamesFile)), id.file(gamesFile))
	return err == nil, err
}
