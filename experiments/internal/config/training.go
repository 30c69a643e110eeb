package config

import (
	"cmp"
	"math"

	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Training is an agent's `train` block, or a stage of its curriculum.
type Training struct {
	Episodes      *int                `yaml:"episodes,omitempty"`
	Steps         *int                `yaml:"steps,omitempty"`
	EvalEvery     *int                `yaml:"eval_every"`
	EvalEpisodes  *int                `yaml:"eval_episodes"`
	TargetWinRate float64             `yaml:"target_win_rate,omitempty"`
	Mazes         []MazeSource        `yaml:"mazes,omitempty"`
	Rules         *rules.Spec         `yaml:"rules,omitempty,flow"`
	Sticky        *float64            `yaml:"sticky,omitempty"`
	RandomStart   *bool               `yaml:"random_start,omitempty"`
	Shaping       strictyaml.Fragment `yaml:"shaping,omitempty"`
	Against       rules.Names         `yaml:"against,omitempty,flow"`
	Turns         *int                `yaml:"turns,omitempty"`

	// Stages is set if `train` is a list. Loading then fills in the budget and the evaluations of the whole.
	Stages []Training `yaml:"-"`
}

// MarshalYAML writes a curriculum as its list.
func (t Training) MarshalYAML() (any, error) {
	type block Training
	if t.Stages != nil {
		return t.Stages, nil
	}
	return block(t), nil
}

const pointsOnCurve = 20

// maxTrainingSteps is days of training.
const maxTrainingSteps = 1 << 36

// Budget returns the length of the training: in steps if it has Steps, and otherwise in episodes.
func (t *Training) Budget() int { return *cmp.Or(t.Steps, t.Episodes) }

func (t *Training) unit() string {
	if t.Steps != nil {
		return "steps"
	}
	return "episodes"
}

// most returns the largest budget.
func (t *Training) most() int {
	if t.Steps != nil {
		return min(maxTrainingSteps, math.MaxInt)
	}
	return MaxEpisodes
}

// Spent returns how far a progress has come, in the budget's unit.
func (t *Training) Spent(p learn.Progress) int {
	if t.Steps != nil {
		return p.Steps
	}
	return p.Episodes
}

// resolveLearning checks `load` and `train`. A learner with neither trains by its defaults.
func (l *loader) resolveLearning(a *Agent, path string) error {
	entry := &a.Entry
	loads := entry.Load != "" || entry.LoadEach != nil
	switch {
	case !a.Kind.Learns() && entry.Train != nil:
		return l.Errorf(path+".train", "%s does not learn", entry.Agent)
	case !a.Kind.Learns() && loads:
		return l.Errorf(path+".load", "%s does not learn, so there is nothing to load", entry.Agent)
	case loads:
		if err := l.resolveLoads(a, path); err != nil {
			return err
		}
	case a.Kind.Learns() && entry.Train == nil:
		entry.Train = &Training{}
	}
	if entry.Train == nil {
		return nil
	}
	if path += ".train"; entry.Train.Stages != nil {
		return l.resolveCurriculum(a, path)
	}
	return cmp.Or(l.resolveStage(a, entry.Train, path), l.resolveTraining(a, entry.Train, path))
}

// resolveTraining fills in the defaults of a `train` block or a stage, and checks it.
func (l *loader) resolveTraining(a *Agent, t *Training, path string) error {
	switch {
	case t.Episodes != nil && t.Steps != nil:
		return l.Errorf(path+".steps", "give either `episodes` or `steps`, not both")
	case t.Episodes != nil || t.Steps != nil:
	case a.Kind.TrainSteps > 0:
		t.Steps = new(a.Kind.TrainSteps)
	default:
		t.Episodes = new(cmp.Or(a.Kind.TrainEpisodes, 1000))
	}
	unit, least, most := t.unit(), 0, t.most()
	if t.Steps != nil || a.Kind.Neural() { // an untrained network has no weights to store
		least = 1
	}
	t.EvalEvery = cmp.Or(t.EvalEvery, new(max(1, (t.Spent(a.Loaded(0).Progress)+t.Budget())/pointsOnCurve)))
	t.EvalEpisodes = cmp.Or(t.EvalEpisodes, new(20))
	if err := cmp.Or(
		l.checkCount(path+"."+unit, t.Budget(), least, most),
		l.checkCount(path+".eval_every", *t.EvalEvery, 0, most),
		l.checkCount(path+".eval_episodes", *t.EvalEpisodes, 0, MaxEpisodes),
	); err != nil {
		return err
	}
	switch evaluates := *t.EvalEvery > 0 && *t.EvalEpisodes > 0; {
	case evaluates && t.Budget() / *t.EvalEvery > maxEvaluations:
		return l.Errorf(path+".eval_every", "makes %d evaluations in a run, and the limit is %d", t.Budget() / *t.EvalEvery, maxEvaluations)
	case t.TargetWinRate < 0 || t.TargetWinRate > 1:
		return l.Errorf(path+".target_win_rate", "is %v, but must be from 0 to 1", t.TargetWinRate)
	case t.TargetWinRate > 0 && !evaluates:
		return l.Errorf(path+".target_win_rate", "needs eval_every and eval_episodes above 0")
	}
	return nil
}

// games returns about how many episodes the training plays, evaluations included.
func (t *Training) games() float64 {
	if t == nil {
		return 0
	}
	if t.Stages != nil {
		total := 0.0
		for i := range t.Stages {
			total += t.Stages[i].games()
		}
		return total
	}
	evaluations := 2
	if *t.EvalEvery > 0 {
		evaluations += t.Budget() / *t.EvalEvery
	}
	episodes := float64(t.Budget())
	if t.Steps != nil {
		episodes /= 100 // about the steps of a short game
	}
	return episodes + float64(evaluations)*float64(*t.EvalEpisodes)
}
