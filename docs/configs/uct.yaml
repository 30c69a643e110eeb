name: uct
description: From plain UCT to mcts, an addition at a time, at 100 simulations a move
mazes: [classic]
runs: 6
episodes: 10
agents:
  - {agent: uct, name: 1 uct, sight: full, params: {simulations: 100}}
  - {agent: uct, name: 2 rollouts, sight: full, params: {simulations: 100, rollout: preferred}}
  - {agent: uct, name: 3 death cost, sight: full, params: {simulations: 100, rollout: preferred, death_cost: 500}}
  - {agent: mcts, name: 4 corridors, sight: full, params: {simulations: 100, backup: mean, hunt_value: 0}}
  - {agent: mcts, name: 5 best backup, sight: full, params: {simulations: 100, hunt_value: 0}}
  - {agent: mcts, name: 6 hunts, sight: full, params: {simulations: 100, thrift: 0}}
  - {agent: mcts, name: 7 mcts, sight: full, params: {simulations: 100}}
  - {agent: po-uct, params: {simulations: 100}}
  - {agent: pomcp, params: {simulations: 100}}
