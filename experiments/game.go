package experiments

import (
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/publish"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Game is one row of episodes.csv, ready to be played again:
//
//	end, err := agents.Play(ctx, game.Env, game.Agent, game.Seed, agents.Sticky(game.Sticky), agents.DriveTeam(game.Team))
type Game struct {
	// AgentName and MazeName are the row's, and Stored is how the game went. It
	// is nil if the game failed, or the folder no longer has its trial.
	AgentName, MazeName string
	Stored              *report.Episode

	Env *pacman.Env
	// Agent is as it was tested: trained, if it is a learner.
	Agent agents.Agent
	Seed  uint64
	// Sticky is the probability that a move repeats, which is 0 unless the task says.
	Sticky float64
	// Rules names the rules of Env, with the agent's sight, for a recording.
	Rules rules.Spec

	// TeamName is empty in a config without teams. Team is nil unless it drives the ghosts.
	TeamName string
	Team     *agents.Team

	sides *trial.Sides
}

// Close releases the agent and the team.
func (g *Game) Close() error { return g.sides.Close() }

// Game rebuilds a test game. Runs and episodes count from 0, as in episodes.csv.
// The name of the agent or the maze may be empty if there is only one.
func (f *Folder) Game(agent, maze string, run, episode int) (*Game, error) {
	return f.GameAgainst(agent, "", maze, run, episode)
}

// GameAgainst is [Folder.Game] for a config with teams. The team's name too may be empty if there is only one.
func (f *Folder) GameAgainst(agent, team, maze string, run, episode int) (*Game, error) {
	e := f.experiment
	series, err := f.series(agent, team, maze)
	if err != nil {
		return nil, err
	}
	a, task := series.Agent, series.Task
	if run < 0 || run >= e.File.Runs || episode < 0 || episode >= e.File.Episodes {
		return nil, fmt.Errorf("there is no run %d, episode %d: runs go from 0 to %d, and episodes from 0 to %d",
			run, episode, e.File.Runs-1, e.File.Episodes-1)
	}
	t := trial.Trial{Series: series, Run: run}
	games, err := t.Games()
	if err != nil {
		return nil, err
	}
	seed := t.EpisodeSeed(episode)
	game := &Game{AgentName: a.Entry.Name, MazeName: task.Name, TeamName: series.TeamName(), Env: games.Env(seed), Seed: seed, Sticky: task.Sticky, Rules: task.Spec}
	if a.Entry.Sight != nil {
		game.Rules.Sight = new(*a.Entry.Sight)
	}
	if stored := f.store.Game(t.ID(), episode); stored != nil {
		game.Stored = new(publish.Episode(run, stored))
	}
	if game.sides, err = f.publisher(RunOptions{}).Sides(t); err != nil {
		return nil, err
	}
	game.Agent, game.Team = game.sides.Agent, game.sides.Team
	return game, nil
}

// series finds an agent's test trials against a team on a maze.
func (f *Folder) series(agent, team, maze string) (*trial.Series, error) {
	e := f.experiment
	a, err := pick("agent", agent, e.Agents, func(a *config.Agent) string { return a.Entry.Name })
	if err != nil {
		return nil, err
	}
	task, err := pick("maze", maze, e.Tasks, func(t *config.Task) string { return t.Name })
	if err != nil {
		return nil, err
	}
	if len(e.Teams) > 0 {
		found, err := pick("team", team, e.Teams, func(t *config.Team) string { return t.Entry.Name })
		if err != nil {
			return nil, err
		}
		team = found.Entry.Name
	} else if team != "" {
		return nil, fmt.Errorf("there is no team %q: the config has no `teams`", team)
	}
	plan, err := f.plan()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(plan.Testing, func(s *trial.Series) bool {
		return s.Agent.Entry.Name == a.Entry.Name && s.Task.Name == task.Name && s.TeamName() == team
	})
	if i < 0 && slices.ContainsFunc(plan.Agents, func(tuned *config.Agent) bool { return tuned.Entry.Name == a.Entry.Name }) {
		return nil, fmt.Errorf("the sweep of %q is not finished", team)
	} else if i < 0 {
		return nil, fmt.Errorf("the sweep of %q is not finished", a.Entry.Name)
	}
	return plan.Testing[i], nil
}

func pick[T any](what, name string, all []T, nameOf func(T) string) (none T, err error) {
	names := make([]string, len(all))
	for i, one := range all {
		if names[i] = nameOf(one); names[i] == name || name == "" && len(all) == 1 {
			return one, nil
		}
	}
	if name == "" {
		return none, fmt.Errorf("say which %s: %q", what, names)
	}
	return none, suggest.Unknown(what, name, names)
}

// AgentSpec names one agent outside a config. Its paths are relative to the working directory.
type AgentSpec struct {
	Agent string
	// Params is YAML, as in "{depth: 3}". Empty means the defaults.
	Params string
	// Load is a trained agent's file, which a learner needs.
	Load string
	// Belief lets an agent that needs full sight play with less.
	Belief bool
}

// NewAgent returns an agent that is ready to play the model's game. If it is an
// io.Closer, close it after use.
func (c *Catalogue) NewAgent(spec AgentSpec, model pacman.Model) (agents.Agent, error) {
	params, err := strictyaml.Parse([]byte(spec.Params))
	if err != nil {
		return nil, fmt.Errorf("params: %w", err)
	}
	entry := config.AgentEntry{Agent: spec.Agent, Params: strictyaml.Fragment{Node: *params}, Load: spec.Load}
	if spec.Belief {
		if err := entry.Belief.Encode(true); err != nil {
			return nil, err
		}
	}
	return config.NewPlayer(&c.names, entry, model)
}
