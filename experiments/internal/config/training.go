package config

import "cmp"

// Training is an agent's `train` block.
type Training struct {
	Episodes      *int         `yaml:"episodes"`
	EvalEvery     *int         `yaml:"eval_every"`
	EvalEpisodes  *int         `yaml:"eval_episodes"`
	TargetWinRate float64      `yaml:"target_win_rate,omitempty"`
	Mazes         []MazeSource `yaml:"mazes,omitempty"`
}

// resolveLearning checks `load` and `train`. A learner with neither trains by its defaults.
func (l *loader) resolveLearning(a *Agent, path string) (err error) {
	entry := &a.Entry
	switch {
	case !a.Kind.Learns() && entry.Train != nil:
		return l.Errorf(path+".train", "%s does not learn", entry.Agent)
	case !a.Kind.Learns() && entry.Load != "":
		return l.Errorf(path+".load", "%s does not learn, so there is nothing to load", entry.Agent)
	case entry.Load != "":
		if err := l.resolveLoad(a, path+".load"); err != nil {
			return err
		}
	case a.Kind.Learns() && entry.Train == nil:
		entry.Train = &Training{}
	}
	if entry.Train == nil {
		return nil
	}
	if entry.Train.Mazes != nil {
		if a.TrainOn, err = l.loadMazes(entry.Train.Mazes, path+".train.mazes"); err != nil {
			return err
		}
	}
	return l.resolveTraining(a, path+".train")
}

// resolveTraining fills in the defaults of a `train` block and checks it.
func (l *loader) resolveTraining(a *Agent, path string) error {
	const pointsOnCurve = 20
	t := a.Entry.Train
	t.Episodes = cmp.Or(t.Episodes, new(cmp.Or(a.Kind.TrainEpisodes, 1000)))
	t.EvalEvery = cmp.Or(t.EvalEvery, new(max(1, (a.Loaded.Progress.Episodes+*t.Episodes)/pointsOnCurve)))
	t.EvalEpisodes = cmp.Or(t.EvalEpisodes, new(20))
	if err := cmp.Or(
		l.checkCount(path+".episodes", *t.Episodes, 0, MaxEpisodes),
		l.checkCount(path+".eval_every", *t.EvalEvery, 0, MaxEpisodes),
		l.checkCount(path+".eval_episodes", *t.EvalEpisodes, 0, MaxEpisodes),
	); err != nil {
		return err
	}
	switch evaluates := *t.EvalEvery > 0 && *t.EvalEpisodes > 0; {
	case evaluates && *t.Episodes / *t.EvalEvery > maxEvaluations:
		return l.Errorf(path+".eval_every", "makes %d evaluations in a run, and the limit is %d", *t.Episodes / *t.EvalEvery, maxEvaluations)
	case t.TargetWinRate < 0 || t.TargetWinRate > 1:
		return l.Errorf(path+".target_win_rate", "is %v, but must be from 0 to 1", t.TargetWinRate)
	case t.TargetWinRate > 0 && !evaluates:
		return l.Errorf(path+".target_win_rate", "needs eval_every and eval_episodes above 0")
	}
	return nil
}

// games returns the most episodes that the training plays, evaluations included.
func (t *Training) games() float64 {
	if t == nil {
		return 0
	}
	evaluations := 2
	if *t.EvalEvery > 0 {
		evaluations += *t.Episodes / *t.EvalEvery
	}
	return float64(*t.Episodes) + float64(evaluations)*float64(*t.EvalEpisodes)
}
