name: compare
description: Every family of agent on the classic maze under the default rules
mazes: [classic]
# Few games and small search budgets, to finish within a minute on two cores.
runs: 6
episodes: 10
agents:
  # These see only down the corridors, as the rules have it.
  - random
  - greedy
  - buzz
  - rulebased
  - logic
  - pretrained
  - {agent: pomcp, params: {simulations: 50}}
  # These plan on the whole board.
  - {agent: astar, sight: full}
  - {agent: alphabeta, sight: full}
  - {agent: expectimax, sight: full}
  - {agent: mcts, sight: full, params: {simulations: 50}}
  # These train afresh in each run, and see only down the corridors.
  - {agent: qlearning, train: &training {episodes: 500, eval_every: 50, eval_episodes: 10}}
  - {agent: linear-q, train: *training}
  - {agent: adaptive, train: *training}
