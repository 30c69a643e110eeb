package trial

import (
	"cmp"
	"fmt"
	"iter"
	"time"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/tfevents"
	"github.com/pacrl/pacrl/learn"
)

// FileStem names the trial in the names of files, as AGENT_MAZE_RUN or AGENT_TEAM_MAZE_RUN. A team's training is team_TEAM_MAZE_RUN.
func (t Trial) FileStem() string {
	sides := escape.FileName(t.Agent.Entry.Name)
	if t.Agent.Ghost {
		sides = "team_" + sides
	} else if t.Team != nil {
		sides += "_" + escape.FileName(t.TeamName())
	}
	return fmt.Sprintf("%s_%s_%d", sides, escape.FileName(t.Task.Name), t.Run)
}

// ShowEvents gives TensorBoard's folder the stored events that it lacks, as after a change of config or a merge.
func ShowEvents(folder store.Folder, trials iter.Seq[Trial]) error {
	for t := range trials {
		if !t.Trains() {
			continue
		}
		if err := folder.ShowEvents(t.ID(), t.FileStem()); err != nil {
			return err
		}
	}
	return nil
}

// eventLog writes a training's event file. Steps alone decide what it logs, so a
// resumed training writes the same records at the same places as the one that was
// killed, and a TensorBoard that had read further than the checkpoint reads on.
//
// A nil log does nothing.
type eventLog struct {
	file    store.EventFile
	out     *store.TrialWriter
	learner learn.Learner
	// records is the whole file. written and saved count its bytes that are in the
	// event file and stored with the trial.
	records        []byte
	written, saved int
	// points counts the curve's points that are logged, and due is the step of the next scalars.
	points, due int
}

// newEventLog starts the log of a test trial, with what was logged up to the progress that it starts from.
func (a attempt) newEventLog(learner learn.Learner, start learn.Progress, resumed bool) (*eventLog, error) {
	if a.Purpose != Testing {
		return nil, nil
	}
	l, logged := &eventLog{out: a.out, learner: learner}, -1
	if resumed {
		l.records, logged = tfevents.UpTo(a.player.Store.Events(a.ID()), start.Steps)
	}
	if len(l.records) == 0 {
		l.records = tfevents.Header(time.Now())
	}
	for l.points < len(start.Curve) && start.Curve[l.points].Steps <= logged {
		l.points++
	}
	l.schedule(start.Steps)
	var err error
	if l.file, err = a.player.Store.CreateEvents(a.ID(), a.FileStem()); err != nil {
		return nil, err
	}
	return l, nil
}

// schedule sets when scalars are next due: every 1,000 steps, and later whenever
// the steps have grown by 0.5%. That is under 2,000 times in a billion steps.
func (l *eventLog) schedule(steps int) {
	for l.due <= steps {
		l.due += max(1000, l.due/200)
	}
}

// update logs the curve's new points and, if they are due, the learner's scalars.
func (l *eventLog) update(progress learn.Progress) error {
	if l == nil {
		return nil
	}
	evaluated := false
	for ; l.points < len(progress.Curve); l.points++ {
		point := progress.Curve[l.points]
		scalars := []tfevents.Scalar{
			{Tag: "eval/mean_score", Value: point.MeanScore}, {Tag: "eval/win_rate", Value: point.WinRate},
			{Tag: "train/episodes", Value: float64(point.Episodes)},
		}
		l.records = tfevents.Append(l.records, time.Now(), point.Steps, append(scalars, tagged("weights/", point.Weights)...))
		evaluated = point.Steps == progress.Steps && point.Steps > 0
	}
	if monitored, ok := l.learner.(learn.Monitored); ok && (evaluated || progress.Steps >= l.due) {
		l.records = tfevents.Append(l.records, time.Now(), progress.Steps, tagged("train/", monitored.Scalars()))
		l.schedule(progress.Steps)
	}
	if l.written == len(l.records) {
		return nil
	}
	fresh := l.records[l.written:]
	l.written = len(l.records)
	return l.file.Append(fresh)
}

func tagged(prefix string, weights []learn.Weight) (scalars []tfevents.Scalar) {
	for _, weight := range weights {
		scalars = append(scalars, tfevents.Scalar{Tag: prefix + weight.Name, Value: weight.Value})
	}
	return scalars
}

// save stores the log with the trial. Call it before each checkpoint.
func (l *eventLog) save() error {
	if l == nil || l.saved == len(l.records) {
		return nil
	}
	l.saved = len(l.records)
	return l.out.SaveEvents(l.records)
}

// close saves the log, whether or not the training went well.
func (l *eventLog) close() error {
	if l == nil {
		return nil
	}
	return cmp.Or(l.save(), l.file.Close())
}
