package learn

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"

	"github.com/pacrl/pacrl/learn/internal/checkpoints"
)

const selfPlayFormat = 1

type selfPlayCheckpoint struct {
	Format int
	Sides  [2]sideCheckpoint // Pac-Man, then the team
}

type sideCheckpoint struct {
	Progress Progress
	// File and Checkpoint are the learner's. They are empty until it has trained.
	File, Checkpoint []byte
	// Pool has the file of each copy.
	Pool [][]byte
}

// WriteCheckpoint writes both learners, their progress and their pools. Call it from either side's AfterEpisode.
func (s *SelfPlay) WriteCheckpoint(w io.Writer) (err error) {
	saved := selfPlayCheckpoint{Format: selfPlayFormat}
	for i, p := range []*selfPlayer{s.pacman, s.team} {
		side := sideCheckpoint{Progress: p.progress, Pool: p.files}
		if side.File, err = p.save(); err != nil {
			return err
		}
		if checkpointer, ok := p.learner.(Checkpointer); ok && side.File != nil {
			var state bytes.Buffer
			if err := checkpointer.WriteCheckpoint(&state); err != nil {
				return err
			}
			side.Checkpoint = state.Bytes()
		}
		saved.Sides[i] = side
	}
	return gob.NewEncoder(w).Encode(saved)
}

// ReadCheckpoint puts a new SelfPlay, made with the same arguments, where the checkpoint was written.
// It refuses one over 4 GiB. After an error the SelfPlay cannot be used, so make another.
func (s *SelfPlay) ReadCheckpoint(r io.Reader) error {
	var saved selfPlayCheckpoint
	if err := checkpoints.NewDecoder(r).Decode(&saved); err != nil {
		return err
	}
	if err := checkpoints.CheckFormat(saved.Format, selfPlayFormat); err != nil {
		return err
	}
	for i, p := range []*selfPlayer{s.pacman, s.team} {
		if err := p.restore(saved.Sides[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p *selfPlayer) restore(saved sideCheckpoint) (err error) {
	p.progress, p.pool, p.files = saved.Progress, nil, nil
	if len(saved.Pool) == 0 || len(saved.Pool) > p.turnsHad()+1 || p.progress.Steps < p.Resume.Steps || p.progress.Episodes < p.Resume.Episodes {
		return errors.New("the checkpoint is of another self-play: its progress does not fit")
	}
	for _, file := range saved.Pool {
		p.Heartbeat()
		if err := p.addCopy(file); err != nil {
			return err
		}
	}
	if p.learner, err = p.load(saved.File); err != nil {
		return err
	}
	if checkpointer, ok := p.learner.(Checkpointer); ok && len(saved.File) > 0 {
		return checkpointer.ReadCheckpoint(bytes.NewReader(saved.Checkpoint))
	}
	return nil
}
