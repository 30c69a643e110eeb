package publish

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/npz"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/variation"
)

const datasetFormat = 1

// column is an array with a row for each step.
type column struct {
	name, elementType string
	rowShape          []int
	// row returns what [binary.Append] turns into a step's row.
	row func(game int, step *agents.Step) (any, error)
}

func columns(encoder *batch.Encoder) []column {
	numbers := make([]float32, encoder.Size())
	return []column{
		{"observations", npz.Float32, encoder.Shape(), func(_ int, s *agents.Step) (any, error) { return numbers, encoder.Encode(numbers, s.Before) }},
		{"actions", npz.Int64, nil, func(_ int, s *agents.Step) (any, error) { return int64(s.Move), nil }},
		{"rewards", npz.Float32, nil, func(_ int, s *agents.Step) (any, error) { return float32(s.Reward), nil }},
		{"terminations", npz.Bool, nil, func(_ int, s *agents.Step) (any, error) { return s.Terminated, nil }},
		{"truncations", npz.Bool, nil, func(_ int, s *agents.Step) (any, error) { return s.Truncated, nil }},
		{"masks", npz.Bool, []int{batch.Actions}, func(_ int, s *agents.Step) (any, error) { return new(batch.Mask(s.Before))[:], nil }},
		{"episodes", npz.Int64, nil, func(game int, _ *agents.Step) (any, error) { return int64(game), nil }},
	}
}

// WriteDataset plays a series' stored games again, and writes their steps as an
// .npz file. It leaves out forfeits, and the runs that failed or are not stored.
//
// An archive takes one array at a time, and an agent may be slow. So the agent
// plays once, its moves wait in a temporary file, and they are replayed for each array.
func (p Publisher) WriteDataset(ctx context.Context, w io.Writer, s *trial.Series, layout batch.Layout, progress func(done, total int)) (games, steps int, err error) {
	varied, err := s.Games()
	if err != nil {
		return 0, 0, err
	}
	encoder, err := batch.NewVariedEncoder(s.Env().Model(), layout, varied.Options())
	if err = cmp.Or(err, p.mayPlay(s)); err != nil {
		return 0, 0, err
	}
	runs, steps, err := p.finishedRuns(s, varied)
	if err != nil {
		return 0, 0, err
	}
	moves, err := os.CreateTemp("", "pacrl-export-")
	if err != nil {
		return 0, 0, err
	}
	_ = os.Remove(moves.Name()) // where an open file can be removed, not even a kill leaves it behind
	defer os.Remove(moves.Name())
	defer moves.Close()
	if err := p.recordMoves(ctx, runs, moves, progress); err != nil {
		return 0, 0, err
	}
	file := npz.NewWriter(w)
	for _, c := range columns(encoder) {
		array, err := file.Array(c.name, c.elementType, append([]int{steps}, c.rowShape...)...)
		if err != nil {
			return 0, 0, err
		}
		if err := c.write(ctx, array, runs, io.NewSectionReader(moves, 0, int64(steps))); err != nil {
			return 0, 0, err
		}
	}
	for _, run := range runs {
		games += run.Episodes - len(run.forfeits)
	}
	return games, steps, cmp.Or(file.Int("format", datasetFormat), file.Text("observation_layout", string(layout)), file.Close())
}

// exportedRun is a trial with its games, and the row of its first step.
type exportedRun struct {
	trial.Trial
	games    *variation.Games
	firstRow int
	// forfeits has the episodes that ended in a fault, which would only strike again.
	forfeits map[int]bool
	// ghostMoves has a driven team's moves, by episode and ghost.
	ghostMoves map[int][]string
}

// finishedRuns returns the trials that are stored and did not fail, and counts their steps.
func (p Publisher) finishedRuns(s *trial.Series, games *variation.Games) (runs []exportedRun, steps int, err error) {
	forfeited := 0
	for t := range trial.Each([]*trial.Series{s}) {
		length, forfeits := 0, map[int]bool{}
		end, err := p.Store.ReadTrial(t.ID(), func(game *store.Game) error {
			if game.Forfeit {
				forfeits[game.Episode] = true
			} else {
				length += game.Steps
			}
			return nil
		})
		if err == nil && end.Failure == "" {
			runs, steps = append(runs, exportedRun{t, games, steps, forfeits, map[int][]string{}}), steps+length
			forfeited += len(forfeits)
		}
	}
	if len(runs) == 0 {
		return nil, 0, fmt.Errorf("%s has no finished run of %s on %s: `pacrl run %[1]s` plays them", p.Store.Dir, s.SideNames(), s.Task.Name)
	}
	if played := len(runs) * s.Episodes; forfeited == played {
		return nil, 0, fmt.Errorf("%s forfeited every game on %s", s.SideNames(), s.Task.Name)
	} else if forfeited > 0 {
		p.Note("left out %d of %d games, which were forfeit", forfeited, played)
	}
	if left := s.Runs - len(runs); left > 0 {
		p.Note("left out %d of %d runs, which failed or are not stored", left, s.Runs)
	}
	return runs, steps, nil
}

// recordMoves plays the runs in parallel, and writes each step's move as the byte at its row.
func (p Publisher) recordMoves(ctx context.Context, runs []exportedRun, file io.WriterAt, progress func(done, total int)) error {
	var mutex sync.Mutex
	done := 0
	progress(0, len(runs))
	return trial.InParallel(ctx, p.Workers, runs, func(ctx context.Context, run exportedRun) error {
		moves := bufio.NewWriter(io.NewOffsetWriter(file, int64(run.firstRow)))
		if err := p.playAgain(ctx, run, moves); err != nil {
			return fmt.Errorf("%v: %w", run, err)
		}
		mutex.Lock()
		defer mutex.Unlock()
		done++
		progress(done, len(runs))
		return moves.Flush()
	})
}

// playAgain writes the moves of a trial's games, which must go as they are
// stored. As in the trial, one agent plays them in order, and a fresh one follows a forfeit.
func (p Publisher) playAgain(ctx context.Context, t exportedRun, moves io.ByteWriter) error {
	return watchdog.Run(ctx, p.Experiment.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) (err error) {
		var sides *trial.Sides
		release := func() error {
			defer func() { sides = nil }()
			return sides.Close()
		}
		defer func() { err = errors.Join(err, release()) }()
		_, err = p.Store.ReadTrial(t.ID(), func(stored *store.Game) (err error) {
			if stored.Forfeit {
				return release()
			}
			if sides == nil {
				if sides, err = p.Sides(t.Trial); err != nil {
					return err
				}
			}
			end, err := t.Play(ctx, t.games, sides.Agent, stored.Episode, agents.DriveTeam(sides.Team), agents.OnStep(func(step agents.Step) error {
				heart.Beat()
				return moves.WriteByte(byte(step.Move))
			}))
			if err == nil && sides.Team != nil {
				t.ghostMoves[stored.Episode] = sides.Team.Moves()
			}
			if err == nil && (end.Score() != stored.Score || end.Steps() != stored.Steps || end.Outcome() != stored.Outcome) {
				return fmt.Errorf("episode %d does not repeat: it scored %d in %d steps, and now %d in %d. The agent has changed, or does not play by its seed alone",
					stored.Episode, stored.Score, stored.Steps, end.Score(), end.Steps())
			}
			return err
		})
		return err
	})
}

// write replays the moves, and writes the column's row for each step.
func (c column) write(ctx context.Context, array io.Writer, runs []exportedRun, moves io.Reader) error {
	out, agent := bufio.NewWriter(array), recordedAgent{bufio.NewReader(moves)}
	var buffer []byte
	for _, run := range runs {
		for episode := range run.Episodes {
			if run.forfeits[episode] {
				continue
			}
			team, err := recordedTeam(run.ghostMoves[episode])
			if err != nil {
				return err
			}
			if _, err := run.Play(ctx, run.games, agent, episode, agents.DriveTeam(team), agents.OnStep(func(step agents.Step) error {
				row, err := c.row(run.Run*run.Episodes+episode, &step)
				if err != nil {
					return err
				}
				buffer, _ = binary.Append(buffer[:0], binary.LittleEndian, row) // every row has a fixed size
				_, err = out.Write(buffer)
				return err
			})); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// recordedAgent makes the moves that it reads.
type recordedAgent struct{ moves io.ByteReader }

func (recordedAgent) Start(context.Context, agents.Episode) error { return nil }

func (r recordedAgent) Act(context.Context, pacman.Observation) (mazes.Move, error) {
	move, err := r.moves.ReadByte()
	return mazes.Move(move), err
}

// recordedTeam returns a team that makes the moves of [agents.Team.Moves], or nil if there are none.
func recordedTeam(letters []string) (*agents.Team, error) {
	if letters == nil {
		return nil, nil
	}
	return agents.NewTeam(func(ghost int) (agents.Agent, error) {
		var moves bytes.Buffer
		for _, letter := range letters[ghost] {
			move, _ := mazes.ParseMove(letter) // the team wrote it
			moves.WriteByte(byte(move))
		}
		return recordedAgent{&moves}, nil
	}, agents.Sharing{})
}
