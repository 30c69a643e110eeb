package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/mazes"
)

const (
	maxRun     = 10_000_000
	largest    = 1e100 // sums and ranges of such numbers cannot overflow
	maxReasons = 5     // distinct reasons for failure that a row keeps
)

// Episode is one finished test game. Runs with the same number are taken to
// have met the same seeds, whichever agent played them.
type Episode struct {
	Run, Episode int
	Score        int
	Won          bool
	TimedOut     bool
	Steps        int // Pac-Man's moves
	Ticks        int // game time
	Lives        int // left at the end
	Deaths       []Death
	Forfeit      bool // lost to a fault of the agent or won by one of the team, and so without a replay
}

// Death says where Pac-Man lost a life, and to which ghost.
type Death struct {
	Maze  int // index into Task.Mazes
	Cell  mazes.Cell
	Ghost int
}

// A Row gathers one agent's results on one task. Episodes may come in any order.
type Row struct {
	agent Agent
	order int // in the experiment, which picks the agent's colour
	task  *Task
	// With a team, task is a copy that is named after both, and maze is the name of the original.
	team    *Team
	maze    string
	bySteps bool // see Experiment.CurvesBySteps
	// trainsTeam marks the row of a team's curves, whose win rate is the catch rate and whose score is Pac-Man's.
	trainsTeam bool

	runs         []run // by number
	reasons      []string
	forfeits     int
	teamForfeits int    // those of them that were the team's fault
	firstForfeit string // its reason
	scores       histogram
	deaths       map[Death]int
	best, worst  Episode
	curves       map[int]*curveLog // by run
	onTraining   map[int]run       // by run
	weights      []*weightLog
	weightUnit   string
	moves        int64
	thinking     time.Duration
	teamSteps    int64
	teamThinking time.Duration

	bestReplay, worstReplay string
}

// run holds whole-number sums, which do not depend on the order of the games.
type run struct {
	games, wins, timeouts      int64
	score, steps, ticks, lives int64
	failed, unfinished         bool
}

func (r run) finished() bool     { return r.games > 0 && !r.failed }
func (r run) meanScore() float64 { return float64(r.score) / float64(r.games) }
func (r run) winRate() float64   { return float64(r.wins) / float64(r.games) }

// catches counts the games in which Pac-Man lost his last life. A time-out is no catch.
func (r run) catches() int64 { return r.games - r.wins - r.timeouts }
func (r run) won() int64     { return r.wins }

func (r *Row) teamName() string { return cmp.Or(r.team, &Team{}).Name }

// names returns the first fields of the row's lines in a CSV file, as [Results.nameColumns] heads them.
func (r *Row) names() []string {
	names := []string{escape.CSV(r.agent.Name), escape.CSV(r.maze)}
	if r.team != nil {
		names = append(names, escape.CSV(r.team.Name))
	}
	return names
}

func (r *run) add(other run) {
	r.games += other.games
	r.wins += other.wins
	r.timeouts += other.timeouts
	r.score += other.score
	r.steps += other.steps
	r.ticks += other.ticks
	r.lives += other.lives
}

// AddEpisode counts a game. It keeps no reference to e.Deaths.
func (r *Row) AddEpisode(e Episode) error {
	for _, d := range e.Deaths {
		onMap := d.Maze >= 0 && d.Maze < len(r.task.Mazes) && d.Cell >= 0 && int(d.Cell) < r.task.Mazes[d.Maze].Cells()
		if !onMap && r.task.Set == nil || d.Ghost < 0 || d.Ghost >= mazes.MaxGhosts {
			return r.errorf("run %d, episode %d: the task has no cell %d in a maze %d with a ghost %d", e.Run, e.Episode, d.Cell, d.Maze, d.Ghost)
		}
	}
	sums, err := r.run(e.Run)
	if err != nil {
		return err
	}
	sums.add(run{
		games: 1, wins: count(e.Won), timeouts: count(e.TimedOut),
		score: int64(e.Score), steps: int64(e.Steps), ticks: int64(e.Ticks), lives: int64(e.Lives),
	})
	for _, d := range e.Deaths {
		if r.deaths == nil {
			r.deaths = map[Death]int{}
		}
		r.deaths[d]++
	}

	e.Deaths = nil
	first := !r.hasWholeGame()
	if r.scores.add(e.Score, e.Won); e.Forfeit {
		r.forfeits, r.teamForfeits = r.forfeits+1, r.teamForfeits+int(count(e.Won))
		return nil
	}
	if first || cmp.Or(compareGames(e, r.best), compareNumbers(r.best, e)) > 0 {
		r.best = e
	}
	if first || cmp.Or(compareGames(e, r.worst), compareNumbers(e, r.worst)) < 0 {
		r.worst = e
	}
	return nil
}

func (r *Row) hasWholeGame() bool { return r.scores.games > r.forfeits }

// ExplainForfeit says why a game was forfeit. The row keeps the first reason that is not empty.
func (r *Row) ExplainForfeit(reason string) { r.firstForfeit = cmp.Or(r.firstForfeit, reason) }

func compareGames(a, b Episode) int {
	return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Lives, b.Lives), cmp.Compare(b.Ticks, a.Ticks))
}

func compareNumbers(a, b Episode) int {
	return cmp.Or(cmp.Compare(a.Run, b.Run), cmp.Compare(a.Episode, b.Episode))
}

// Fail marks a run as failed, any number of times; the reason may be empty.
// The run is left out of every estimate, and the row ranks below those with no
// failure.
func (r *Row) Fail(run int, reason string) error {
	sums, err := r.run(run)
	if err != nil {
		return err
	}
	sums.failed = true
	if at, known := slices.BinarySearch(r.reasons, reason); !known && reason != "" {
		r.reasons = slices.Insert(r.reasons, at, reason)
		r.reasons = r.reasons[:min(len(r.reasons), maxReasons)]
	}
	return nil
}

// MarkUnfinished says that a run is yet to end, so that its curve is not taken for one that stopped early.
func (r *Row) MarkUnfinished(run int) error {
	sums, err := r.run(run)
	if err == nil {
		sums.unfinished = true
	}
	return err
}

func (r *Row) unfinishedRuns() (n int) {
	for _, run := range r.runs {
		n += int(count(run.unfinished))
	}
	return n
}

// AddTime adds the time that the agent spent choosing a number of moves.
func (r *Row) AddTime(moves int, spent time.Duration) {
	r.moves += int64(moves)
	r.thinking += spent
}

// AddTeamTime adds the time that all of the team's ghosts spent during a number of Pac-Man's moves.
func (r *Row) AddTeamTime(moves int, spent time.Duration) {
	r.teamSteps += int64(moves)
	r.teamThinking += spent
}

// Extremes returns the best and the worst game so far, without their deaths:
// by score, then lives, then time, and the first of equals.
func (r *Row) Extremes() (best, worst Episode, ok bool) {
	return r.best, r.worst, r.hasWholeGame()
}

// LinkReplays gives the pages that show the [Row.Extremes], as paths with
// forward slashes relative to the report's folder. An empty path gives no link.
func (r *Row) LinkReplays(best, worst string) {
	r.bestReplay, r.worstReplay = best, worst
}

func (r *Row) run(number int) (*run, error) {
	if number < 0 || number > maxRun {
		return nil, r.errorf("run %d is outside 0 to %d", number, maxRun)
	}
	if missing := number + 1 - len(r.runs); missing > 0 {
		r.runs = append(r.runs, make([]run, missing)...)
	}
	return &r.runs[number], nil
}

// perRun returns a figure for each run that finished.
func (r *Row) perRun(figure func(run) float64) []float64 {
	figures := make([]float64, 0, len(r.runs))
	for _, run := range r.runs {
		if run.finished() {
			figures = append(figures, figure(run))
		}
	}
	return figures
}

// sumOfRuns adds up the runs that finished.
func sumOfRuns(rows ...*Row) (total run) {
	for _, row := range rows {
		for _, run := range row.runs {
			if run.finished() {
				total.add(run)
			}
		}
	}
	return total
}

func (r *Row) errorf(format string, args ...any) error {
	return fmt.Errorf("agent %q on %q: %s", r.agent.Name, r.task.Name, fmt.Sprintf(format, args...))
}

// plottable is false for NaN too.
func plottable(x float64) bool { return math.Abs(x) <= largest }

func count(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
