package serve

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/batch"
)

// laterEpisodes has the keys that a game of a batch adds to a saved state.
// They decide the seeds of its later episodes, and the move that may stick.
type laterEpisodes struct {
	FirstSeed uint64 `json:"first_seed,string"`
	Episode   uint64 `json:"episode"`
	// LastMove is there under sticky actions.
	LastMove *mazes.Move `json:"last_move,omitempty"`
}

// getStates replies with a line for each game.
func (s *session) getStates([]byte) ([][]byte, error) {
	var lines []byte
	for i := range s.games() {
		snapshot := s.batch.Snapshot(i)
		state, err := s.batch.EnvOf(i).Save(snapshot.State)
		if err != nil {
			return nil, err
		}
		added := laterEpisodes{FirstSeed: snapshot.FirstSeed, Episode: snapshot.Episode}
		if s.sticky {
			added.LastMove = &snapshot.LastMove
		}
		later, err := json.Marshal(added)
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
	var episode struct {
		Seed uint64 `json:"seed,string"`
	}
	_ = json.Unmarshal(data, &episode) // Load words any fault
	state, err := s.batch.Env(episode.Seed).Load(data)
	if err != nil {
		return batch.Snapshot{}, err
	}
	later := laterEpisodes{FirstSeed: state.Seed(), LastMove: new(state.Heading())} // for a state that a Go program saved
	if err := json.Unmarshal(data, &later); err != nil {
		return batch.Snapshot{}, fmt.Errorf("saved state: %w", err)
	}
	return batch.Snapshot{State: state, FirstSeed: later.FirstSeed, Episode: later.Episode, LastMove: min(*cmp.Or(later.LastMove, new(mazes.Stop)), mazes.Stop)}, nil
}
