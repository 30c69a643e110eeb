// Package builtin has the table of pacrl's own agents. A new one gets a line in [Kinds] or [Teams].
package builtin

import (
	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/astar"
	"github.com/pacrl/pacrl/agents/external"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/agents/logic"
	"github.com/pacrl/pacrl/agents/mcts"
	"github.com/pacrl/pacrl/agents/minimax"
	"github.com/pacrl/pacrl/agents/pack"
	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/agents/uct"
	"github.com/pacrl/pacrl/catalogue"
	"github.com/pacrl/pacrl/learn/adaptive"
	"github.com/pacrl/pacrl/learn/alphazero"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/dqn"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/learn/pretrained"
	"github.com/pacrl/pacrl/learn/qlearn"
)

// Kinds returns the built-in kinds of agent.
func Kinds() []catalogue.Kind {
	return []catalogue.Kind{
		catalogue.Define("random", "picks any legal move", noOptions, newRandom),
		catalogue.Define("greedy", "pacBuzz as published: scores the corridors in sight and flees the first ghost seen", greedy.DefaultOptions, greedy.New),
		catalogue.Define("buzz", "greedy with memories: weighs all ghosts, notices traps and hunts", greedy.DefaultBuzzOptions, greedy.New),
		catalogue.Define("logic", "keeps the cells where each ghost could be, and plans paths that are proven safe", logic.DefaultOptions, logic.New),
		fullSight(catalogue.Define("astar", "takes the cheapest path to the nearest pellet, by cell costs that shun ghosts", astar.DefaultOptions, astar.New)),
		fullSight(catalogue.Define("minimax", "searches the game tree and expects the worst of the ghosts", minimax.DefaultOptions, minimax.NewMinimax)),
		fullSight(catalogue.Define("alphabeta", "plays as minimax does, with fewer nodes", minimax.DefaultOptions, minimax.NewAlphaBeta)),
		fullSight(catalogue.Define("expectimax", "searches the game tree and averages over the ghosts' true odds", minimax.DefaultOptions, minimax.NewExpectimax)),
		fullSight(catalogue.Define("deepening", "alpha-beta as deep as a node budget allows, with move ordering and transpositions", minimax.DefaultDeepeningOptions, minimax.NewDeepening)),
		reads(catalogue.Define("rulebased", "plays by the condition -> move rules of a YAML file", rulebased.DefaultOptions, rulebased.New), "file"),
		catalogue.Define("route", "follows the shortest walk that clears the board", route.DefaultOptions, route.New),
		checkStart(fullSight(catalogue.Define("mcts", "Monte Carlo tree search over corridors; saves power pellets for a hunt", mcts.DefaultOptions, mcts.New))),
		checkStart(catalogue.Define("pomcp", "mcts for limited sight, on worlds drawn from a belief", mcts.DefaultPOMCPOptions, mcts.NewPOMCP)),
		fullSight(catalogue.Define("uct", "UCT as published: random rollouts, and the game's own score", uct.DefaultOptions, uct.New)),
		catalogue.Define("po-uct", "POMCP as published: uct on histories, with a belief of particles", uct.DefaultPOOptions, uct.NewPO),
		fullSight(catalogue.Define("value-iteration", "solves a small game exactly and plays it best", mdp.DefaultOptions, mdp.New)),
		oneMaze(trains(2000, catalogue.Define("qlearning", "tabular Q-learning", qlearn.DefaultTabularOptions, qlearn.NewQLearning))),
		oneMaze(trains(2000, catalogue.Define("sarsa", "tabular SARSA", qlearn.DefaultTabularOptions, qlearn.NewSARSA))),
		trains(500, catalogue.Define("linear-q", "Q-learning with a linear function of features", qlearn.DefaultLinearOptions, qlearn.NewLinear)),
		trains(1000, catalogue.Define("adaptive", "tunes the corridor scorer from its deaths and clear times", adaptive.DefaultOptions, adaptive.New)),
		trainsSteps(ppo.DefaultSteps, catalogue.Define("ppo", "a neural network trained by Proximal Policy Optimization", ppo.DefaultOptions, ppo.New)),
		trainsSteps(dqn.DefaultSteps, catalogue.Define("dqn", "a neural network trained by double, n-step deep Q-learning", dqn.DefaultOptions, dqn.New)),
		inheritsNetwork(trainsSteps(alphazero.DefaultSteps, catalogue.Define("alphazero", "tree search guided by a network that learns from the search", alphazero.DefaultOptions, alphazero.New))),
		catalogue.Define("pretrained", "a network that comes trained, and plays any maze", noOptions, newPretrained),
		program("plays the moves of a program in any language"),
	}
}

// Teams returns the built-in kinds of ghost team.
func Teams() []catalogue.Kind {
	return []catalogue.Kind{
		catalogue.Define("random", "each ghost picks any legal move", noOptions, newRandom),
		shares(catalogue.Define("pack", "keeps a belief about Pac-Man's place, and cuts off his escapes together", pack.DefaultOptions, pack.New)),
		checkStart(shares(trainsSteps(ppo.DefaultTeamSteps, catalogue.Define("ppo", "one neural network for all the ghosts, trained by Proximal Policy Optimization", ppo.DefaultTeamOptions, ppo.NewTeam)))),
		program("each ghost plays the moves of a program in any language"),
	}
}

func program(summary string) catalogue.Kind {
	k := reads(catalogue.Define("external", summary, external.DefaultOptions, external.New), "script", "data")
	k.RunsCommand = true
	return k
}

func shares(k catalogue.Kind) catalogue.Kind {
	k.Sharing = agents.Sharing{Share: true}
	return k
}

func fullSight(k catalogue.Kind) catalogue.Kind {
	k.FullSight = true
	return k
}

func trains(episodes int, k catalogue.Kind) catalogue.Kind {
	k.TrainEpisodes = episodes
	return k
}

func trainsSteps(steps int, k catalogue.Kind) catalogue.Kind {
	k.TrainSteps = steps
	return k
}

// inheritsNetwork takes over the options that give a network's shape and the meaning of its values.
func inheritsNetwork(k catalogue.Kind) catalogue.Kind {
	k.Inherits = []string{"input", "hidden", "gamma", "death_cost", "clear_bonus", "step_weight", "patience"}
	return k
}

func oneMaze(k catalogue.Kind) catalogue.Kind {
	k.OneMaze = true
	return k
}

func checkStart(k catalogue.Kind) catalogue.Kind {
	k.CheckStart = true
	return k
}

func reads(k catalogue.Kind, keys ...string) catalogue.Kind {
	k.Files = keys
	return k
}

func noOptions() struct{} { return struct{}{} }

func newPretrained(struct{}) (*deep.Agent, error) { return pretrained.New() }

func newRandom(struct{}) (*agents.Random, error) { return &agents.Random{}, nil }
