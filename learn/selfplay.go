package learn

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pacman"
)

// maxTurns bounds the pools, which hold a copy of a learner for each turn.
const maxTurns = 100

// Side is one of the two learners of a [SelfPlay].
type Side struct {
	// New returns the learner to start from. It is called again for each copy in the pool.
	// The agents that a learner's Frozen returns must be able to play at the same time.
	New func() (Learner, error)
	// Options are as for [Train], with at most one stage. Their Against serves only to
	// evaluate. Without it, the learner is evaluated against the other side as it is then.
	Options Options
}

// SelfPlay trains Pac-Man and a team against each other. They learn in turns, Pac-Man first, and each
// turn ends by adding a copy of the learner to its pool. Half of a turn's episodes are against the other
// side's latest copy, and half against the earlier ones, so that neither forgets how to beat those.
type SelfPlay struct {
	pacman, team *selfPlayer
}

// selfPlayer is a side in training. Each of its turns is a stage.
type selfPlayer struct {
	*trainer
	new func() (Learner, error)
	// pool[k] is the learner after k turns, and files[k] is its file, or empty if it is as New gives it.
	pool  []Learner
	files [][]byte
}

// NewSelfPlay divides each side's budget into turns, of which there may be up to 100. The game's
// ghosts must be ghosts.Random or ghosts.RandomWalk, as for any [agents.Team].
func NewSelfPlay(env *pacman.Env, pac, team Side, turns int) (*SelfPlay, error) {
	if err := check.Range("turns", turns, 1, maxTurns); err != nil {
		return nil, err
	}
	s := &SelfPlay{&selfPlayer{}, &selfPlayer{}}
	asTeam := func(name string, get func() Learner) Opponent {
		return Opponent{Name: name, Team: func() (*agents.Team, error) { return FrozenTeam(get(), team.Options.Sharing) }}
	}
	asPacman := func(name string, get func() Learner) Opponent {
		return Opponent{Name: name, Pacman: func() (agents.Agent, error) { return get().Frozen(), nil }}
	}
	if err := s.pacman.init(env, pac, false, s.team.opponents(0, turns, asTeam)); err != nil {
		return nil, fmt.Errorf("self-play, Pac-Man: %w", err)
	}
	if err := s.team.init(env, team, true, s.pacman.opponents(1, turns, asPacman)); err != nil {
		return nil, fmt.Errorf("self-play, the team: %w", err)
	}
	return s, nil
}

// rivals has one side as the other side's opponents.
type rivals struct {
	// current is the learner itself, for evaluation.
	current Opponent
	// byTurn has the copies to train against in each turn.
	byTurn [][]Opponent
}

// opponents returns this side as rivals. In the other side's first turn the latest copy is pool[first].
// Opponents take episodes in turn, so a list such as [latest, 0, latest, 1] gives the latest copy half of them.
func (p *selfPlayer) opponents(first, turns int, as func(name string, get func() Learner) Opponent) rivals {
	r := rivals{current: as("the other side", func() Learner { return p.learner })}
	var earlier []Opponent
	for k := first; k < first+turns; k++ {
		latest := as(fmt.Sprintf("the other side after %d turns", k), func() Learner { return p.pool[k] })
		var against []Opponent
		for _, opponent := range earlier {
			against = append(against, latest, opponent)
		}
		if len(against) == 0 {
			against = []Opponent{latest}
		}
		r.byTurn, earlier = append(r.byTurn, against), append(earlier, latest)
	}
	return r
}

func (p *selfPlayer) init(env *pacman.Env, side Side, ghosts bool, other rivals) error {
	if side.New == nil {
		return check.ErrNilAgent
	}
	learner, err := side.New()
	if err != nil {
		return err
	}
	options, stage := side.Options, Stage{}
	if len(options.Stages) > 0 {
		stage = options.Stages[0]
	}
	switch {
	case !check.IsNil(learner) && playsGhosts(learner) != ghosts:
		return fmt.Errorf("this %s learner plays the other side", learner.Kind())
	case len(options.Stages) > 1 || stage.Against != nil:
		return errors.New("it can have only one stage, which names no opponents")
	case options.Against == nil:
		options.Against = []Opponent{other.current}
	}
	if p.trainer, err = newTrainer(env, learner, options); err != nil {
		return err
	}
	turns, begun, end := len(other.byTurn), p.spent(), 0
	if p.budget()-begun < turns {
		return fmt.Errorf("a budget of %d cannot be divided into %d turns", p.budget()-begun, turns)
	}
	p.new, p.Stages = side.New, nil
	for k, against := range other.byTurn {
		next := begun + (p.budget()-begun)/turns*(k+1)
		stage.Length, stage.Against, end = next-end, against, next
		p.Stages = append(p.Stages, stage)
	}
	return p.addCopy(nil)
}

// turnsHad counts the turns that have ended.
func (p *selfPlayer) turnsHad() int {
	if p.done() {
		return len(p.Stages)
	}
	return p.stageAt(p.spent())
}

// addCopy adds a learner to the pool. It is built from a file, because a frozen agent may share the original's memory.
func (p *selfPlayer) addCopy(file []byte) error {
	learner, err := p.load(file)
	if err == nil {
		p.pool, p.files = append(p.pool, learner), append(p.files, file)
	}
	return err
}

func (p *selfPlayer) load(file []byte) (Learner, error) {
	learner, err := p.new()
	if err == nil && len(file) > 0 {
		err = Load(bytes.NewReader(file), learner, p.env.Model())
	}
	return learner, err
}

// save returns the learner's file, or nothing if it has not trained yet.
func (p *selfPlayer) save() ([]byte, error) {
	if p.progress.Steps == p.Resume.Steps {
		return nil, nil
	}
	var file bytes.Buffer
	err := Save(&file, p.learner, p.env.Model())
	return file.Bytes(), err
}

// fillPool copies the learner, if a turn has ended since the last copy.
func (p *selfPlayer) fillPool() error {
	for len(p.pool) <= p.turnsHad() {
		p.Heartbeat()
		file, err := p.save()
		if err == nil {
			err = p.addCopy(file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Train trains until both budgets are spent. Call it once. To go on after an error, give a new SelfPlay a checkpoint.
func (s *SelfPlay) Train(ctx context.Context) (err error) {
	for err == nil && (!s.pacman.done() || !s.team.done()) {
		next, other, name := s.pacman, s.team, "Pac-Man"
		if s.pacman.turnsHad() > s.team.turnsHad() {
			next, other, name = s.team, s.pacman, "the team"
		}
		if err = other.fillPool(); err == nil && len(next.progress.Curve) == 0 {
			err = next.evaluate(ctx)
		}
		if err == nil {
			err = next.advance(ctx)
		}
		if err != nil {
			err = fmt.Errorf("self-play, %s: %w", name, err)
		}
	}
	return cmp.Or(err, s.pacman.players.close(), s.team.players.close())
}

// Pacman returns Pac-Man's learner, and how far it has come.
func (s *SelfPlay) Pacman() (Learner, Progress) { return s.pacman.learner, s.pacman.progress }

// Team returns the ghosts' learner, and how far it has come.
func (s *SelfPlay) Team() (Learner, Progress) { return s.team.learner, s.team.progress }
