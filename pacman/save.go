package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/pacrl/pacrl/mazes"
)

const stateFormat = 1

// savedState is the stored form of a State. Cells are the maze's cell numbers.
type savedState struct {
	Format int    `json:"format"`
	Rules  string `json:"rules"`
	Maze   string `json:"maze"`
	Seed   uint64 `json:"seed,string"`

	Level     int          `json:"level"`
	Score     int          `json:"score"`
	Tick      int          `json:"tick"`
	Steps     int          `json:"steps"`
	Lives     int16        `json:"lives"`
	Outcome   Outcome      `json:"outcome"`
	Truncated bool         `json:"truncated"`
	Pacman    mazes.Cell   `json:"pacman"`
	Heading   mazes.Move   `json:"heading"`
	Items     []mazes.Cell `json:"items"`
	Ghosts    []savedGhost `json:"ghosts"`
	Events    savedEvents  `json:"events"`
	Clocks    savedClocks  `json:"clocks"`
}

// Save writes a state as versioned JSON, which [Env.Load] reads in any process.
func (e *Env) Save(s State) ([]byte, error) {
	if err := e.Check(&s); err != nil {
		return nil, err
	}
	saved := savedState{
		Format: stateFormat, Rules: e.model.rules.Name, Maze: s.Maze().String(), Seed: s.seed,
		Level: s.Level(), Score: s.score, Tick: s.tick, Steps: s.steps, Lives: s.lives,
		Outcome: s.outcome, Truncated: s.truncated, Pacman: s.pacman, Heading: s.heading,
		Events: savedEvents(s.events), Clocks: saveClocks(s.clocks),
	}
	for i := range s.Ghosts() {
		saved.Ghosts = append(saved.Ghosts, savedGhost(s.Ghost(i)))
	}
	for cell := range s.Items() {
		saved.Items = append(saved.Items, cell)
	}
	return json.Marshal(saved)
}

// Load reads a state that [Env.Save] wrote under the same rules and mazes.
func (e *Env) Load(data []byte) (State, error) {
	if e == nil || e.model.game == nil {
		return State{}, errZeroEnv
	}
	var saved savedState
	err := json.Unmarshal(data, &saved)
	if saved.Format != stateFormat && (err == nil || saved.Format != 0) {
		err = fmt.Errorf("it has format %d, and this version reads format %d", saved.Format, stateFormat)
	}
	var s State
	if err == nil {
		s, err = e.restore(&saved)
	}
	if err != nil {
		return State{}, fmt.Errorf("saved state: %w", err)
	}
	return s, nil
}

func (e *Env) restore(saved *savedState) (State, error) {
	if saved.Rules != e.model.rules.Name {
		return State{}, fmt.Errorf("it is for rules %q, not %q", saved.Rules, e.model.rules.Name)
	}
	if maze := e.model.Maze(saved.Level); maze == nil || maze.String() != saved.Maze {
		return State{}, errors.New("it is for another maze or level")
	}
	l := e.model.levels[saved.Level]
	s := State{seed: saved.Seed, truncated: saved.Truncated, World: World{
		level: l, score: saved.Score, tick: saved.Tick, steps: saved.Steps, lives: saved.Lives,
		outcome: saved.Outcome, events: Events(saved.Events), clocks: saved.Clocks.restored(),
	}}
	if len(saved.Ghosts) != l.ghostCount {
		return State{}, fmt.Errorf("it has %d ghosts, not %d", len(saved.Ghosts), l.ghostCount)
	}
	ghosts := make([]GhostState, len(saved.Ghosts))
	for i, g := range saved.Ghosts {
		ghosts[i] = GhostState(g)
	}
	err := l.furnish(&s.World, saved.Pacman, saved.Heading, saved.Items, ghosts)
	return s, err
}

// checkCounters refuses numbers that play could not have produced.
func (l *level) checkCounters(w *World) error {
	var c checker
	c.within("the outcome", int(Running), int(Lost), int(w.outcome))
	c.within("lives", int(bit(w.outcome != Lost)), MaxLives+1, int(w.lives))
	c.within("the ghost chain", 0, max(len(l.rules.Scores.Ghosts)-1, 0), int(w.chain))
	c.within("the power left", 0, l.frightTicks(), w.Power())
	c.within("a timer", 0, maxDuration, int(w.phaseTicks), int(w.fruitTicks), int(w.idleTicks))
	c.within("the phase", 0, len(l.pace.Schedule)-int(bit(w.phaseTicks > 0 || l.lockstep && w.phase > 0)), int(w.phase))
	c.within("the item eaten", int(mazes.Empty), int(mazes.PowerPellet), int(w.events.Ate))
	if w.events.Died {
		c.within("the killer", 0, mazes.MaxGhosts-1, int(w.events.Killer))
	}
	if w.events.Died && !w.events.Cleared { // or the cell may be one of the level before
		c.within("the cell of the death", 0, len(l.tiles)-1, int(w.events.DeathCell))
	}
	if l.lockstep {
		c.within("the time", 0, math.MaxInt/2, w.tick)
		if most := l.rules.Lockstep.MaxScore; most > 0 {
			c.within("the score", math.MinInt, most, w.score)
		}
	}
	if len(l.pace.Release) == 0 {
		c.within("the waiting ghosts", 0, 0, int(w.waiting))
	}
	if len(l.rules.House.ReleaseAfterDeath) == 0 && w.usesGlobal {
		return errors.New("these rules have no shared release count")
	}
	return c.err
}

type savedGhost struct {
	Cell      mazes.Cell  `json:"cell"`
	Memory    int32       `json:"memory"`
	Wait      int16       `json:"wait"`
	Scared    uint16      `json:"scared"`
	Status    GhostStatus `json:"status"`
	Reversing uint8       `json:"reversing"`
	Heading   mazes.Move  `json:"heading"`
	Between   bool        `json:"between"`
}

type savedEvents struct {
	DeathCell   mazes.Cell `json:"death_cell"`
	GhostsEaten uint16     `json:"ghosts_eaten"`
	Ate         mazes.Item `json:"ate"`
	AteFruit    bool       `json:"ate_fruit"`
	Cleared     bool       `json:"cleared"`
	Died        bool       `json:"died"`
	Killer      uint8      `json:"killer"`
}

type savedClocks struct {
	PowerTicks     int32  `json:"power_ticks"`
	PhaseTicks     int32  `json:"phase_ticks"`
	FruitTicks     int32  `json:"fruit_ticks"`
	IdleTicks      int32  `json:"idle_ticks"`
	Phase          uint8  `json:"phase"`
	Chain          uint8  `json:"chain"`
	ExtraLifeGiven bool   `json:"extra_life_given"`
	SpeedUps       uint8  `json:"speed_ups,omitempty"`
	Waiting        uint16 `json:"waiting"`
	Counted        uint8  `json:"counted"`
	Count          uint8  `json:"count"`
	Sharing        bool   `json:"sharing"`
	SharedCount    uint8  `json:"shared_count"`
	Regrouping     bool   `json:"regrouping"`
}

// The unkeyed literals below stop compiling when a clock is added and not stored.

func saveClocks(c clocks) savedClocks {
	return savedClocks{
		c.powerTicks, c.phaseTicks, c.fruitTicks, c.idleTicks, c.phase, c.chain, c.extraLifeGiven, c.speedUps,
		c.waiting, c.pastLimit, c.personalCount, c.usesGlobal, c.globalCount, c.afterDeath,
	}
}

func (c savedClocks) restored() clocks {
	return clocks{
		c.PowerTicks, c.PhaseTicks, c.FruitTicks, c.IdleTicks, c.Phase, c.Chain, c.ExtraLifeGiven, c.SpeedUps,
		house{c.Waiting, c.Counted, c.Count, c.Sharing, c.SharedCount, c.Regrouping},
	}
}
