package serve

import (
	"encoding/json"
	"fmt"

	"github.com/pacrl/pacrl/pacman/batch"
)

// laterEpisodes has the keys that a game of a batch adds to a saved state.
// They decide the seeds of its later episodes.
type laterEpisodes struct {
	FirstSeed uint64 `json:"first_seed,string"`
	Episode   uint64 `json:"episode"`
}

// getStates replies with a line for each game.
func (s *session) getStates([]byte) ([][]byte, error) {
	var lines []byte
	for i := range s.games() {
		snapshot := s.batch.Snapshot(i)
		state, err := s.env.Save(snapshot.State)
		if err != nil {
			return nil, err
		}
		later, err := json.Marshal(laterEpisodes{snapshot.FirstSeed, snapshot.Episode})
		if err != nil {
			return nil, err
		}
		lines = fmt.Appendf(lines, "%s,%s\n", state[:len(state)-1], later[1:]) // the two objects as one
		if len(lines) > maxRequest {
			return nil, fmt.Errorf("the states of %d games are more than the limit of %d MiB: use at most %d games", s.games(), maxRequest>>20, i)
		}
	}
	return [][]byte{lines}, nil
}

// loadStates reads a list with a state for each game, or null to leave it alone.
func (s *session) loadStates(request []byte) ([][]byte, error) {
	var states []*json.RawMessage
	if err := decode(request, &states); err != nil {
		return nil, fmt.Errorf("saved state: %w", err)
	}
	if len(states) != s.games() {
		return nil, fmt.Errorf("there are %d states for %d games", len(states), s.games())
	}
	snapshots := map[int]batch.Snapshot{}
	for i, state := range states {
		if state == nil {
			continue
		}
		snapshot, err := s.readSnapshot(*state)
		if err != nil {
			return nil, fmt.Errorf("game %d: %w", i, err)
		}
		snapshots[i] = snapshot
	}
	for i, snapshot := range snapshots {
		if err := s.batch.Restore(i, snapshot); err != nil {
			return nil, err
		}
		s.restartAgents(i)
	}
	return s.observe()
}

func (s *session) readSnapshot(data []byte) (batch.Snapshot, error) {
	state, err := s.env.Load(data)
	if err != nil {
		return batch.Snapshot{}, err
	}
	later := laterEpisodes{FirstSeed: state.Seed()} // for a state that a Go program saved
	if err := json.Unmarshal(data, &later); err != nil {
		return batch.Snapshot{}, fmt.Errorf("saved state: %w", err)
	}
	return batch.Snapshot{State: state, FirstSeed: later.FirstSeed, Episode: later.Episode}, nil
}
