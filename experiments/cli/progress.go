package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/pacrl/pacrl/experiments"
)

// showProgress sends notes and progress to w: a bar if that is a terminal, and otherwise lines.
func showProgress(w io.Writer, options *experiments.RunOptions) {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bar := &progressBar{terminal: file}
		options.Note, options.Progress, options.Watch = bar.note, bar.count, bar.watch
		return
	}
	lines := &progressLines{w: w, start: time.Now(), due: shortestPause}
	options.Note = func(note string) { fmt.Fprintln(w, note) }
	options.Progress, options.Watch = lines.count, lines.watch
}

// describeTrial says how far a trial is, the most telling figures first.
func describeTrial(s experiments.TrialStatus) string {
	if s.Steps == 0 || s.Games > 0 {
		return fmt.Sprintf("test games played: %d", s.Games)
	}
	text := fmt.Sprintf("%d steps (%d%%)", s.Steps, int(100*s.Share))
	if e := s.Evaluation; e != nil {
		text += fmt.Sprintf(", score %.1f, win rate %.0f%%", e.MeanScore, 100*e.WinRate)
	}
	return text
}

// The pause between progress lines is a fifth of the time so far, within these bounds.
const shortestPause, longestPause = 5 * time.Second, time.Minute

// progressLines writes progress for a log.
type progressLines struct {
	w           io.Writer
	start       time.Time
	due         time.Duration
	done, total int
}

func (l *progressLines) count(done, total int) { l.done, l.total = done, total }

func (l *progressLines) watch(running []experiments.TrialStatus) {
	const mostTrials = 4
	elapsed := time.Since(l.start).Round(time.Second)
	if elapsed < l.due {
		return
	}
	l.due = elapsed + min(max(elapsed/5, shortestPause), longestPause)
	fmt.Fprintf(l.w, "%v: %d of %d trials done, %d running\n", elapsed, l.done, l.total, len(running))
	for _, s := range running[:min(len(running), mostTrials)] {
		fmt.Fprintf(l.w, "  %s: %s\n", s.Trial, describeTrial(s))
	}
}

// barSteps divides a trial, so that the bar moves within it.
const barSteps = 1000

// progressBar draws a batch of trials, and how far the oldest running one is.
type progressBar struct {
	terminal    *os.File
	bar         *progressbar.ProgressBar
	done, total int
	detail      string
	position    int
	drawn       time.Time
}

func (b *progressBar) note(note string) {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
	fmt.Fprintln(b.terminal, note)
}

func (b *progressBar) count(done, total int) {
	if b.done, b.total = done, total; total == 0 {
		return
	}
	if done == 0 {
		b.position, b.detail = 0, ""
		b.bar = progressbar.NewOptions(total*barSteps, progressbar.OptionSetWriter(b.terminal), progressbar.OptionSetWidth(10),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	b.draw(done * barSteps)
}

func (b *progressBar) watch(running []experiments.TrialStatus) {
	if len(running) == 0 {
		return
	}
	position := b.done * barSteps
	for _, s := range running {
		position += int(s.Share * (barSteps - 1))
	}
	b.detail = fmt.Sprintf("; %s: %s", describeTrial(running[0]), running[0].Trial)
	b.draw(min(position, b.total*barSteps-1))
}

// draw keeps to one line, since the bar cannot redraw one that wrapped.
func (b *progressBar) draw(position int) {
	const barColumns = 38
	if b.position = max(b.position, position); b.done < b.total && time.Since(b.drawn) < 100*time.Millisecond {
		return
	}
	b.drawn = time.Now()
	text := fmt.Sprintf("%d/%d trials%s", b.done, b.total, b.detail)
	if columns, _, err := term.GetSize(int(b.terminal.Fd())); err == nil && columns > barColumns && twwidth.Width(text) > columns-barColumns {
		text = twwidth.Truncate(text, columns-barColumns, "…")
	}
	b.bar.Describe(text)
	_ = b.bar.Set(b.position)
}
