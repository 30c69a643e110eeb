package deep

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Algorithm is what a [Learner] needs to know of the algorithm that embeds it.
type Algorithm struct {
	// Kind names it in saved files.
	Kind string
	// StartsFrom names the other kinds whose networks it can load.
	StartsFrom []string
	// Values gives the number that replays show for each action. If it is nil, they show the policy.
	Values func(*Output) [5]float32
	// Player, if set, makes the agent that plays the network, in place of an [Agent].
	Player func(*Predictor) agents.Agent
}

// Learner holds a network. An algorithm that embeds it and adds a Round method is a [learn.RoundLearner].
type Learner struct {
	algorithm Algorithm
	options   Options
	// ghostRewards is nil unless it plays the ghosts. Then only the options' Training is set.
	ghostRewards *variation.GhostRewards
	encoding     input.Encoding
	net          *nn.Network // nil until it is trained or loaded
	// steps counts every step that the network was ever trained on. Episodes are numbered from it, so more training meets new ones.
	steps  int
	player agents.Agent
}

// NewLearner returns an untrained learner, or an error that names the option at fault.
func NewLearner(algorithm Algorithm, options Options) (*Learner, error) {
	encoding, err := options.encoding()
	if err = cmp.Or(err, options.validate()); err != nil {
		return nil, err
	}
	options.Hidden = slices.Clone(options.Hidden)
	return &Learner{algorithm: algorithm, options: options, encoding: encoding}, nil
}

// NewTeamLearner returns an untrained learner with one network for all the ghosts. Its algorithm must play by [Trainer.Rollout].
func NewTeamLearner(algorithm Algorithm, options TeamOptions) (*Learner, error) {
	encoding, err := options.encoding()
	if err = cmp.Or(err, options.validate(), options.Rewards.Validate()); err != nil {
		return nil, err
	}
	options.Hidden = slices.Clone(options.Hidden)
	return &Learner{algorithm: algorithm, options: Options{Training: options.Training}, ghostRewards: &options.Rewards, encoding: encoding}, nil
}

// PlaysGhosts reports whether the learner is a team's.
func (l *Learner) PlaysGhosts() bool { return l.ghostRewards != nil }

// Kind returns the algorithm's name.
func (l *Learner) Kind() string { return l.algorithm.Kind }

// StartsFrom reports whether the algorithm can load a network of another kind.
func (l *Learner) StartsFrom(kind string) bool { return slices.Contains(l.algorithm.StartsFrom, kind) }

// Network returns the network itself, or nil before any training.
func (l *Learner) Network() *nn.Network { return l.net }

// Frozen returns an agent that plays the learner's network, as Pac-Man or as one ghost. Before any training it moves at random.
func (l *Learner) Frozen() agents.Agent {
	if l.net == nil {
		return &agents.Random{}
	}
	if l.PlaysGhosts() {
		return &frozenGhost{predictor: NewPredictor(l.encoding, l.net)}
	}
	if l.algorithm.Player != nil {
		return l.algorithm.Player(NewPredictor(l.encoding, l.net))
	}
	agent := NewAgent(l.encoding, l.net)
	agent.memory.MaxStates = l.options.BeliefStates
	if l.algorithm.Values != nil {
		agent.valuesOf = l.algorithm.Values
	}
	return agent
}

// Start begins an episode that is played as Frozen plays it.
func (l *Learner) Start(ctx context.Context, episode agents.Episode) error {
	l.player = l.Frozen()
	return l.player.Start(ctx, episode)
}

// Act returns the move that Frozen would make.
func (l *Learner) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if l.player == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	return l.player.Act(ctx, obs)
}

// Learn always fails, since a network learns from rounds and not from single steps.
func (l *Learner) Learn(agents.Step) error {
	return errors.New(l.Kind() + " learns in rounds: train it with learn.Train")
}

func (l *Learner) sizes(inputs int) []int {
	return slices.Concat([]int{inputs}, l.options.Hidden, []int{numOutputs})
}
