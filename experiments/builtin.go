package experiments

import (
	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/astar"
	"github.com/pacrl/pacrl/agents/external"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/agents/logic"
	"github.com/pacrl/pacrl/agents/mcts"
	"github.com/pacrl/pacrl/agents/minimax"
	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/learn/adaptive"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/learn/qlearn"
)

// builtinKinds is the one table from name to constructor.
func builtinKinds() []Kind {
	return []Kind{
		Define("random", "picks any legal move", noOptions, newRandom),
		Define("greedy", "pacBuzz as published: scores the corridors in sight and flees the first ghost seen", greedy.DefaultOptions, greedy.New),
		Define("buzz", "greedy with memories: weighs all ghosts, notices traps and hunts", greedy.DefaultBuzzOptions, greedy.New),
		Define("logic", "keeps the cells where each ghost could be, and plans paths that are proven safe", logic.DefaultOptions, logic.New),
		Define("astar", "takes the cheapest path to the nearest pellet, by cell costs that shun ghosts", astar.DefaultOptions, astar.New).seesAll(),
		Define("minimax", "searches the game tree and expects the worst of the ghosts", minimax.DefaultOptions, minimax.NewMinimax).seesAll(),
		Define("alphabeta", "plays as minimax does, with fewer nodes", minimax.DefaultOptions, minimax.NewAlphaBeta).seesAll(),
		Define("expectimax", "searches the game tree and averages over the ghosts' true odds", minimax.DefaultOptions, minimax.NewExpectimax).seesAll(),
		Define("deepening", "alpha-beta as deep as a node budget allows, with move ordering and transpositions", minimax.DefaultDeepeningOptions, minimax.NewDeepening).seesAll(),
		Define("rulebased", "plays by the condition -> move rules of a YAML file", rulebased.DefaultOptions, rulebased.New).reads("file"),
		Define("route", "follows the shortest walk that clears the board", route.DefaultOptions, route.New),
		Define("mcts", "Monte Carlo tree search over corridors; saves power pellets for a hunt", mcts.DefaultOptions, mcts.New).seesAll(),
		Define("pomcp", "mcts for limited sight, on worlds drawn from a belief", mcts.DefaultPOMCPOptions, mcts.NewPOMCP),
		Define("value-iteration", "solves a small game exactly and plays it best", mdp.DefaultOptions, mdp.New).seesAll(),
		Define("qlearning", "tabular Q-learning", qlearn.DefaultTabularOptions, qlearn.NewQLearning).trains(2000),
		Define("sarsa", "tabular SARSA", qlearn.DefaultTabularOptions, qlearn.NewSARSA).trains(2000),
		Define("linear-q", "Q-learning with a linear function of features", qlearn.DefaultLinearOptions, qlearn.NewLinear).trains(500),
		Define("adaptive", "tunes the corridor scorer from its deaths and clear times", adaptive.DefaultOptions, adaptive.New).trains(1000),
		Define("external", "plays the moves of a program in any language", external.DefaultOptions, external.New).reads("script", "data").runsCommand(),
	}
}

func (k Kind) seesAll() Kind {
	k.FullSight = true
	return k
}

func (k Kind) trains(episodes int) Kind {
	k.TrainEpisodes = episodes
	return k
}

func noOptions() struct{} { return struct{}{} }

func newRandom(struct{}) (*agents.Random, error) { return &agents.Random{}, nil }

func (k Kind) reads(keys ...string) Kind {
	k.Files = keys
	return k
}

func (k Kind) runsCommand() Kind {
	k.RunsCommand = true
	return k
}
