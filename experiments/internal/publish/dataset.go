package publish

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/npz"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/variation"
)

const datasetFormat = 1

// column is an array with a row for each step.
type column struct {
	name, elementType string
	rowShape          []int
	appendRow         func(row []byte, game int, step *agents.Step) []byte
}

// smallColumns are all but the observations.
func smallColumns() []column {
	return []column{
		{"actions", npz.Int64, nil, func(row []byte, _ int, s *agents.Step) []byte { return appendInt(row, int(s.Move)) }},
		{"rewards", npz.Float32, nil, func(row []byte, _ int, s *agents.Step) []byte { return appendFloats(row, float32(s.Reward)) }},
		{"terminations", npz.Bool, nil, func(row []byte, _ int, s *agents.Step) []byte { return appendBools(row, s.Terminated) }},
		{"truncations", npz.Bool, nil, func(row []byte, _ int, s *agents.Step) []byte { return appendBools(row, s.Truncated) }},
		{"masks", npz.Bool, []int{batch.Actions}, func(row []byte, _ int, s *agents.Step) []byte {
			mask := batch.Mask(s.Before)
			return appendBools(row, mask[:]...)
		}},
		{"episodes", npz.Int64, nil, func(row []byte, game int, _ *agents.Step) []byte { return appendInt(row, game) }},
	}
}

// WriteDataset plays a series' stored games again, and writes their steps as an
// .npz file. It leaves out the runs that failed or are not stored.
func (p Publisher) WriteDataset(ctx context.Context, w io.Writer, s *trial.Series, layout batch.Layout, progress func(done, total int)) (games, steps int, err error) {
	varied, err := s.Games()
	if err != nil {
		return 0, 0, err
	}
	encoder, err := batch.NewVariedEncoder(s.Env().Model(), layout, varied.Options())
	if err = cmp.Or(err, p.MayPlay(s.Agent)); err != nil {
		return 0, 0, err
	}
	trials, steps, err := p.finishedRuns(s) // an array's header has its length
	if err != nil {
		return 0, 0, err
	}
	d := dataset{file: npz.NewWriter(w), encoder: encoder, numbers: make([]float32, encoder.Size()), columns: smallColumns()}
	defer d.removeSpills()
	if err := d.start(steps); err != nil {
		return 0, 0, err
	}
	progress(0, len(trials))
	for i, t := range trials {
		if err := p.playAgain(ctx, t, varied, d.addStep); err != nil {
			return 0, 0, fmt.Errorf("%v: %w", t, err)
		}
		progress(i+1, len(trials))
	}
	return len(trials) * s.Episodes, steps, cmp.Or(d.finish(steps), d.file.Text("observation_layout", string(layout)), d.file.Close())
}

// finishedRuns returns the trials that are stored and did not fail, and counts their steps.
func (p Publisher) finishedRuns(s *trial.Series) (trials []trial.Trial, steps int, err error) {
	for t := range trial.Each([]*trial.Series{s}) {
		length := 0
		end, err := p.Store.ReadTrial(t.ID(), func(game *store.Game) error {
			length += game.Steps
			return nil
		})
		if err == nil && end.Failure == "" {
			trials, steps = append(trials, t), steps+length
		}
	}
	if len(trials) == 0 {
		return nil, 0, fmt.Errorf("%s has no finished run of %s on %s: `pacrl run %[1]s` plays them", p.Store.Dir, s.Agent.Entry.Name, s.Task.Name)
	}
	if left := s.Runs - len(trials); left > 0 {
		p.Note("left out %d of %d runs, which failed or are not stored", left, s.Runs)
	}
	return trials, steps, nil
}

// playAgain shows every step of a trial's games, which must go as they are
// stored. As in the trial, one agent plays them all in order.
func (p Publisher) playAgain(ctx context.Context, t trial.Trial, games *variation.Games, show func(game int, step *agents.Step) error) error {
	return watchdog.Run(ctx, p.Experiment.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) (err error) {
		built, playing, err := p.TestedAgent(t)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, config.Close(built)) }()
		_, err = p.Store.ReadTrial(t.ID(), func(stored *store.Game) error {
			end, err := t.Play(ctx, games, playing, stored.Episode, agents.OnStep(func(step agents.Step) error {
				if heart.Beat(); ctx.Err() != nil { // a hung agent has woken, and the file is no longer ours
					return ctx.Err()
				}
				return show(t.Run*t.Episodes+stored.Episode, &step)
			}))
			if err == nil && (end.Score() != stored.Score || end.Steps() != stored.Steps || end.Outcome() != stored.Outcome) {
				return fmt.Errorf("episode %d does not repeat: it scored %d in %d steps, and now %d in %d. The agent has changed, or does not play by its seed alone",
					stored.Episode, stored.Score, stored.Steps, end.Score(), end.Steps())
			}
			return err
		})
		return err
	})
}

// dataset is a file while it is written. An archive takes one array at a time,
// so the observations go straight into it and the others wait in temporary files.
type dataset struct {
	file         npz.Writer
	encoder      *batch.Encoder
	observations io.Writer
	columns      []column
	spills       []spill
	numbers      []float32
	row          []byte
}

type spill struct {
	*bufio.Writer
	file *os.File
}

func (d *dataset) start(steps int) (err error) {
	for range d.columns {
		file, err := os.CreateTemp("", "pacrl-export-")
		if err != nil {
			return err
		}
		_ = os.Remove(file.Name()) // where an open file can be removed, not even a kill leaves it behind
		d.spills = append(d.spills, spill{bufio.NewWriter(file), file})
	}
	format, err := d.file.Array("format", npz.Int64)
	if err != nil {
		return err
	}
	if _, err := format.Write(appendInt(nil, datasetFormat)); err != nil {
		return err
	}
	d.observations, err = d.file.Array("observations", npz.Float32, append([]int{steps}, d.encoder.Shape()...)...)
	return err
}

func (d *dataset) addStep(game int, step *agents.Step) error {
	if err := d.encoder.Encode(d.numbers, step.Before); err != nil {
		return err
	}
	d.row = appendFloats(d.row[:0], d.numbers...)
	_, err := d.observations.Write(d.row)
	for i, c := range d.columns {
		_, failed := d.spills[i].Write(c.appendRow(d.row[:0], game, step))
		err = cmp.Or(err, failed)
	}
	return err
}

func (d *dataset) finish(steps int) error {
	for i, c := range d.columns {
		array, err := d.file.Array(c.name, c.elementType, append([]int{steps}, c.rowShape...)...)
		if err = cmp.Or(err, d.spills[i].Flush()); err != nil {
			return err
		}
		if _, err := io.Copy(array, io.NewSectionReader(d.spills[i].file, 0, math.MaxInt64)); err != nil {
			return err
		}
	}
	return nil
}

func (d *dataset) removeSpills() {
	for _, s := range d.spills {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}

func appendInt(row []byte, n int) []byte { return binary.LittleEndian.AppendUint64(row, uint64(n)) }

func appendFloats(row []byte, numbers ...float32) []byte {
	for _, x := range numbers {
		row = binary.LittleEndian.AppendUint32(row, math.Float32bits(x))
	}
	return row
}

func appendBools(row []byte, flags ...bool) []byte {
	row, _ = binary.Append(row, binary.LittleEndian, flags) // bools have a fixed size
	return row
}
