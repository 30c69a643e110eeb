package learn

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Sided is a learner that may play the ghosts. One that does is a [RoundLearner],
// and each agent that its Frozen returns plays one ghost of an [agents.Team].
type Sided interface {
	PlaysGhosts() bool
}

func playsGhosts(learner Learner) bool {
	sided, ok := learner.(Sided)
	return ok && sided.PlaysGhosts()
}

// FrozenTeam returns a team that plays what a learner of the ghosts has learnt so far.
func FrozenTeam(learner Learner, sharing agents.Sharing) (*agents.Team, error) {
	return agents.NewTeam(func(int) (agents.Agent, error) { return learner.Frozen(), nil }, sharing)
}

// Opponent is the other side of a learner's episodes. Episodes that are played side by side each need their
// own agent or team, so its functions may be called many times, from any goroutine. [Train] reuses
// what they return for later episodes, and closes it at the end.
type Opponent struct {
	// Name is for messages.
	Name string
	// Pacman makes the agent that a team learns to catch.
	Pacman func() (agents.Agent, error)
	// Team makes the team that Pac-Man learns against. Without it the game's own ghosts play.
	Team func() (*agents.Team, error)
	// Games, if set, are played in place of all others. They give an opponent its own ghosts or sight.
	Games *variation.Games
}

func validateOpponents(against []Opponent, ghosts bool) error {
	for _, o := range against {
		if ghosts && (o.Pacman == nil || o.Team != nil) {
			return fmt.Errorf("the learner plays the ghosts, so its opponent %q needs a Pacman and no Team", o.Name)
		}
		if !ghosts && o.Pacman != nil {
			return fmt.Errorf("the learner plays Pac-Man, so its opponent %q cannot", o.Name)
		}
	}
	return nil
}

// player is one instance of an opponent. It has no agent and no team if the game's own ghosts play.
type player struct {
	of     *Opponent
	pacman agents.Agent
	team   *agents.Team
	busy   bool
}

func newPlayer(o *Opponent) (p *player, err error) {
	p = &player{of: o}
	switch {
	case o.Pacman != nil:
		if p.pacman, err = o.Pacman(); err == nil && check.IsNil(p.pacman) {
			err = check.ErrNilAgent
		}
	case o.Team != nil:
		if p.team, err = o.Team(); err == nil && p.team == nil {
			err = check.ErrNilAgent
		}
	}
	return p, p.blame(err)
}

// blame names the opponent in an error.
func (p *player) blame(err error) error {
	if err == nil || p.of == nil {
		return err
	}
	return fmt.Errorf("against %s: %w", p.of.Name, err)
}

func (p *player) close() error {
	if closer, ok := p.pacman.(io.Closer); ok {
		return p.blame(closer.Close())
	}
	if p.team != nil {
		return p.blame(p.team.Close())
	}
	return nil
}

// players keeps opponents between episodes, since one may be slow to build.
type players struct {
	mutex  sync.Mutex
	all    []*player
	closed bool
}

// take returns a player that is in no other episode. A nil opponent stands for the game's own ghosts.
func (ps *players) take(o *Opponent) (*player, error) {
	if o == nil {
		return &player{}, nil
	}
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	i := slices.IndexFunc(ps.all, func(p *player) bool { return p.of == o && !p.busy })
	if i < 0 {
		p, err := newPlayer(o)
		if err != nil {
			return nil, err
		}
		i, ps.all = len(ps.all), append(ps.all, p)
	}
	ps.all[i].busy = true
	return ps.all[i], nil
}

func (ps *players) put(p *player) {
	if p.of != nil {
		ps.mutex.Lock()
		defer ps.mutex.Unlock()
		p.busy = false
	}
}

// closeIdle closes the players that are in no episode, so that those of past stages do not pile up.
func (ps *players) closeIdle() (err error) {
	ps.all = slices.DeleteFunc(ps.all, func(p *player) bool {
		idle := !p.busy || ps.closed
		if idle {
			err = errors.Join(err, p.close())
		}
		return idle
	})
	return err
}

// close closes all of them, which ends their episodes.
func (ps *players) close() error {
	ps.closed = true
	return ps.closeIdle()
}
